// The formats in which the tool writes a key.
#pragma once

#include <string>

#include "key.hpp"

namespace cli {

enum class Format { pem, der, raw, c };

/// `array_name` is used by `Format::c`, and must be a name that C and C++ allow.
Buffer encode_public_key(const Key& key, Format format, const std::string& array_name);

/// The key must have what the form needs. The raw format has no form `both`.
Buffer encode_secret_key(const Key& key, Format format, rf::der::Form form);

}  // namespace cli
