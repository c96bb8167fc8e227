// Files of test vectors: `name = value` lines, in records that blank lines separate.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "support/data.hpp"

namespace test {

Buffer from_hex(const std::string& text);
std::string hex(std::span<const std::uint8_t> bytes);

struct Record {
  const std::string& text(const std::string& name) const { return fields.at(name); }
  Buffer bytes(const std::string& name) const { return from_hex(text(name)); }

  std::map<std::string, std::string> fields;
};

bool have_vectors();

/// The records of `file` whose `field` is `value`. Throws if there is none.
std::vector<Record> records(const std::string& file, const std::string& field,
                            const std::string& value);

}  // namespace test
