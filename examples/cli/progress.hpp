// A line on a terminal that says how much of a long file has been read.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace cli {

/// Shows nothing unless standard error is a terminal and the work takes a while. It clears its
/// line in the end.
class Progress {
 public:
  Progress(const char* activity, std::optional<std::uint64_t> total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::uint64_t bytes);

 private:
  using Clock = std::chrono::steady_clock;

  const char* activity_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  Clock::time_point last_ = Clock::now();
  bool on_terminal_;
  int width_ = 0;
};

}  // namespace cli
