#include "input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "failure.hpp"

namespace cli {

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : quote(path)),
      file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  require_call(file_.number() >= 0 && fstat(file_.number(), &status_) == 0, name_, "open it");
  if (S_ISDIR(status_.st_mode)) throw Failure(name_, "is a directory");
}

std::optional<std::uint64_t> Input::size() const {
  if (!S_ISREG(status_.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(status_.st_size);
}

rf::Bytes Input::read(rf::MutableBytes room) {
  const ssize_t count = ::read(file_.number(), room.data(), room.size());
  require_call(count >= 0, name_, "read it");
  return room.first(static_cast<std::size_t>(count));
}

Buffer Input::read_up_to(std::size_t limit) {
  Buffer content;
  Buffer room(8192);
  while (content.size() <= limit) {
    const std::size_t wanted = std::min(room.size(), limit + 1 - content.size());
    const rf::Bytes piece = read(std::span(room).first(wanted));
    if (piece.empty()) break;
    content.insert(content.end(), piece.begin(), piece.end());
  }
  return content;
}

}  // namespace cli
