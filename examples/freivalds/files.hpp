// What the signer and the verifier share: the scheme, and their files, which are all binary.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <system_error>
#include <vector>

#include <ringfence/freivalds/verifier.hpp>

namespace rf = ringfence;

/// Or rf::Gpv<1152>, or rf::Cocyclic<1280>.
using Sig = rf::FiatShamir<1088>;

using Buffer = std::vector<std::uint8_t>;
using Arguments = std::vector<std::string>;

inline void require(rf::Status status, const std::string& path) {
  if (status != rf::Status::ok) throw std::runtime_error(path + ": " + to_string(status));
}

/// It has no buffer, in which a secret could stay.
class File {
 public:
  /// Opens a file to read.
  explicit File(const std::string& path) : path_(path), number_(open(path.c_str(), O_RDONLY)) {
    require_call(number_ >= 0);
  }
  /// Makes a file that did not exist, and removes it again unless `keep` is called.
  File(const std::string& path, mode_t mode)
      : path_(path), number_(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode)), remove_(true) {
    require_call(number_ >= 0);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    close(number_);
    if (remove_) unlink(path_.c_str());
  }

  /// Fills `room` as far as the file goes, and says how far that is.
  std::size_t read(rf::MutableBytes room) const {
    std::size_t filled = 0;
    for (ssize_t count = 1; count > 0 && filled < room.size();) {
      count = ::read(number_, &room[filled], room.size() - filled);
      require_call(count >= 0);
      filled += static_cast<std::size_t>(count);
    }
    return filled;
  }

  void write(rf::Bytes bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(number_, bytes.data(), bytes.size());
      require_call(count >= 0);
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    require_call(fsync(number_) == 0);
  }
  void keep() { remove_ = false; }

 private:
  void require_call(bool succeeded) const {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), path_);
  }

  std::string path_;
  int number_;
  bool remove_ = false;
};

inline constexpr mode_t for_all = 0666;
inline constexpr mode_t for_owner = 0600;

/// The whole file, or `limit` + 1 bytes of a longer one.
inline Buffer read_up_to(const std::string& path, std::size_t limit) {
  const File file(path);
  Buffer bytes;
  std::size_t filled = 0;
  while (filled == bytes.size() && filled <= limit) {
    bytes.resize(std::min<std::size_t>(2 * filled + 65'536, limit + 1));
    filled += file.read(std::span(bytes).subspan(filled));
  }
  bytes.resize(filled);
  return bytes;
}

inline Buffer read_message(const std::string& path) {
  constexpr std::size_t limit = std::size_t{64} << 20;
  Buffer message = read_up_to(path, limit);
  if (message.size() > limit) throw std::runtime_error(path + ": a message has at most 64 MB here");
  return message;
}

/// Loads a secret key or a compressed one.
template <class Key>
void load_secret(Key& key, const std::string& path) {
  rf::Secret<std::array<std::uint8_t, Key::size + 1>> bytes;
  require(key.load(std::span(*bytes).first(File(path).read(*bytes))), path);
}

inline void print_digest(rf::Bytes digest) {
  std::printf("The public key's digest starts with ");
  for (const std::uint8_t byte : digest.first(32)) std::printf("%02x", byte);
  std::printf("\n");
}

/// `command` gives the exit status, or a negative number if it does not know the arguments.
inline int run(int (*command)(const Arguments&), const Arguments& arguments, const char* usage) {
  try {
    const int status = command(arguments);
    if (status >= 0) return status;
    std::fputs(usage, stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 2;
}
