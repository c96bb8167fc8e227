// Welch's t-test between a fixed and a random class of traces, accumulated as they arrive.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace leakage {

inline constexpr float threshold = 4.5F;
/// A point is at most 32, so the sum of its squares over this many traces fits 32 bits.
inline constexpr std::size_t most_traces = 4'000'000;

class TTest {
 public:
  void add(bool fixed, std::span<const std::uint8_t> trace);

  /// t for each point. It is NaN where every trace of both classes has the same value.
  std::vector<float> values() const;

 private:
  struct Class {
    std::size_t traces = 0;
    std::vector<std::uint32_t> sums;
    std::vector<std::uint32_t> squares;
  };
  std::array<Class, 2> classes_;
};

/// What two independent runs agree on: the t nearer to zero if their signs match, and else zero.
/// A leak is a point where this passes the threshold.
float confirmed(float first, float second);

}  // namespace leakage
