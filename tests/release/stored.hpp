// A file of stored data: some fields, one after another.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "expect.hpp"

namespace stored {

using Buffer = std::vector<std::uint8_t>;

class File {
 public:
  explicit File(const std::string& name);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  /// Every field must have been read.
  ~File();

  /// The next stored field, which must equal what this build `made`.
  std::span<const std::uint8_t> next(std::span<const std::uint8_t> made);
  /// The same, where only the lengths must be equal.
  std::span<const std::uint8_t> next_like(std::span<const std::uint8_t> made);

 private:
  std::string path_;
  Buffer bytes_;
  std::size_t used_ = 0;
  bool is_new_;
};

/// Each program defines this.
void open_all();

}  // namespace stored
