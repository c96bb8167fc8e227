// A file to read, or standard input.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

#include "buffer.hpp"

namespace cli {

inline bool same_file(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// An open file descriptor, or a negative number.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { (void)close(); }

  int number() const { return number_; }
  [[nodiscard]] bool close();

 private:
  int number_;
};

class Input {
 public:
  /// "-" is standard input.
  explicit Input(const std::string& path);

  /// For messages.
  const std::string& name() const { return name_; }
  const struct stat& status() const { return status_; }
  /// Known for regular files only.
  std::optional<std::uint64_t> size() const;

  /// Fills the start of `room`, and gives that part. It is empty at the end of the file.
  ringfence::Bytes read(ringfence::MutableBytes room);
  /// Everything, or `limit` + 1 bytes if there are more than `limit`.
  Buffer read_up_to(std::size_t limit);

 private:
  std::string name_;
  Descriptor file_;
  struct stat status_{};
};

}  // namespace cli
