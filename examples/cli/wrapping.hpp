// Recognises the wrappings in which raw bytes often arrive, so that a message can name them.
#pragma once

#include <optional>
#include <string>

#include <ringfence/core/bytes.hpp>

namespace cli {

struct Wrapping {
  enum Kind { cms, pem, utf16, digits, text } kind;
  std::string name;    ///< such as "base64"
  std::string remedy;  ///< what to do about it
};

/// Judges by `start`, which need not be the whole file.
std::optional<Wrapping> wrapping_of(ringfence::Bytes start);

/// Whether all of it is printable ASCII or white space. Its time does not depend on the bytes.
bool is_text(ringfence::Bytes content);

/// A PEM label for a message. A long one may be a key, where the dashes between them were lost.
std::string quote_label(std::string_view label);

}  // namespace cli
