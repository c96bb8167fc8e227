// How a program tells count.py what to count.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

/// count.py finds these two by name in QEMU's trace.
extern "C" [[gnu::noinline]] inline void count_start() { asm volatile("nop" : : : "memory"); }
extern "C" [[gnu::noinline]] inline void count_stop() { asm volatile("nop; nop" : : : "memory"); }

namespace bench {

/// Counts one call of `operation`, which returns whether it succeeded. Calls with the same row and
/// column are averaged.
void count(const char* row, const char* column, auto operation) {
  count_start();
  const bool succeeded = operation();
  count_stop();
  if (!succeeded) {
    std::fprintf(stderr, "%s failed: %s\n", row, column);
    std::exit(1);
  }
  std::printf("%s|%s\n", row, column);
}

/// Fixed bytes in place of random ones, so that every run makes the same attempts.
struct Coins {
  bool fill(std::span<std::uint8_t> out) {
    for (std::size_t i = 0; i + 8 <= out.size(); i += 8) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      std::memcpy(&out[i], &state, 8);
    }
    return true;
  }
  std::uint64_t state = 0;
};

/// Rejection sampling takes a varying number of steps, so each count is a mean over so many keys.
inline constexpr int keys = 16;

}  // namespace bench
