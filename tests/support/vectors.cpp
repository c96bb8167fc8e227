#include "support/vectors.hpp"

#include <charconv>
#include <fstream>
#include <stdexcept>

namespace test {

Buffer from_hex(const std::string& text) {
  Buffer bytes(text.size() / 2);  // "-" is the empty string
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* digits = &text[2 * i];
    if (std::from_chars(digits, digits + 2, bytes[i], 16).ptr != digits + 2) {
      throw std::runtime_error("not hexadecimal: " + text);
    }
  }
  return bytes;
}

std::string hex(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text += "0123456789abcdef"[byte / 16];
    text += "0123456789abcdef"[byte % 16];
  }
  return text;
}

bool have_vectors() { return sizeof(VECTORS_FOLDER) > 1; }

std::vector<Record> records(const std::string& file, const std::string& field,
                            const std::string& value) {
  const std::string path = VECTORS_FOLDER "/" + file;
  std::ifstream in(path);
  std::vector<Record> found;
  for (std::string line; in;) {
    Record record;
    while (std::getline(in, line) && line.size() > 1) {
      const std::size_t equals = line.find(" = ");
      if (line[0] != '#') record.fields[line.substr(0, equals)] = line.substr(equals + 3);
    }
    if (record.fields[field] == value) found.push_back(std::move(record));
  }
  if (found.empty()) throw std::runtime_error(path + " is missing or has no record for " + value);
  return found;
}

}  // namespace test
