#include "progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace cli {

Progress::Progress(const char* activity, std::optional<std::uint64_t> total)
    : activity_(activity), total_(total.value_or(0)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

void Progress::advance(std::uint64_t bytes) {
  done_ += bytes;
  if (!on_terminal_ || Clock::now() - last_ < std::chrono::milliseconds(100)) return;
  last_ = Clock::now();
  std::string line = fmt::format("{}: {} MB", activity_, done_ >> 20);
  if (total_ > 0 && done_ <= total_) {
    line += fmt::format(" of {} MB ({}%)", total_ >> 20, 100 * done_ / total_);
  }
  std::fprintf(stderr, "\r%-*s", width_, line.c_str());
  width_ = std::max(width_, static_cast<int>(line.size()));
}

}  // namespace cli
