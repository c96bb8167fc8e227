// Reads key files and certificates.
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

/// Unless this says otherwise, a file holds a key in PEM or DER.
struct KeySource {
  std::optional<std::string> raw;  ///< the algorithm whose bare bytes it holds
  bool is_certificate = false;
};

struct KeyFile {
  std::unique_ptr<Key> key;
  rf::der::Form form;  ///< in which the file holds it, if it is private
};

/// By its name in any letter case, with or without hyphens.
const rf::der::Algorithm& algorithm_named(const std::string& name);

KeyFile read_key(Input& file, const Need& need, const KeySource& source);

/// What the file holds: a few lines for each key, and nothing secret.
std::string describe_keys(Input& file, const KeySource& source);

/// Whether there is a private key of any algorithm in a file, even an encrypted or damaged one.
bool holds_secret_key(rf::Bytes content);

/// A raw seed is random bytes, so only its length gives it away.
bool may_be_raw_seed(rf::Bytes content);

}  // namespace cli
