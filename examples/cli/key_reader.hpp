// Reads key files, and explains those that will not do.
#pragma once

#include <ringfence/interop/key_finder.hpp>

#include "input.hpp"
#include "key.hpp"

namespace cli {

/// What a command needs of a key.
struct Need {
  const char* command;
  rf::der::Algorithms algorithms;
  rf::der::KeyKind kind;
  bool other_kind_will_do;
};

/// By its name in any letter case, with or without hyphens.
const rf::der::Algorithm& algorithm_named(const std::string& name);

/// The file is PEM or DER, or if `raw` names an algorithm, that algorithm's bare bytes.
std::unique_ptr<Key> read_key(Input& file, const Need& need, const std::optional<std::string>& raw);

/// What the file holds: a few lines for each key, and nothing secret.
std::string describe_keys(Input& file, const std::optional<std::string>& raw);

/// Whether there is a private key of any algorithm in a file, even an encrypted or damaged one.
bool holds_secret_key(rf::Bytes content);

}  // namespace cli
