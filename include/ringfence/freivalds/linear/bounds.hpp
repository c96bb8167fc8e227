// What follows from the bounds of a relation, for the compiler to work out.
#pragma once

#include <limits>

#include "ringfence/freivalds/relation.hpp"

namespace ringfence::detail::freivalds {

/// Whether a relation states every bound that it needs, and none that is negative.
constexpr bool has_bounds(const LinearRelation& relation) noexcept {
  return relation.entry_bits >= 1 && relation.input_bound >= 1 && relation.target_bound >= 0 &&
         relation.quotient_bound >= 0;
}

/// A number of bits, rounded down, and brought within 0 and the largest `int`.
constexpr int whole_bits(double bits) noexcept {
  return static_cast<int>(std::clamp<double>(bits, 0, (std::numeric_limits<int>::max)()));
}

/// log2(x) for x > 0, for the compiler to work out.
constexpr double log2_of(double x) noexcept {
  double result = 0;
  for (; x >= 2; x /= 2) ++result;
  for (; x < 1; x *= 2) --result;
  double bit = 1;
  for (int i = 0; i < 40; ++i) {
    bit /= 2;
    x *= x;
    if (x >= 2) {
      x /= 2;
      result += bit;
    }
  }
  return result;
}

/// log2 of E, the most that an entry of A·x - q·k - t can be, for a relation that `has_bounds`.
constexpr double error_magnitude_bits(const LinearRelation& relation) noexcept {
  double rest = static_cast<double>(relation.q) * static_cast<double>(relation.quotient_bound) +
                relation.target_bound + 1.0;
  for (size_t i = 0; i < relation.entry_bits && rest > 0x1p-64; ++i) rest /= 2;
  return static_cast<double>(relation.entry_bits) +
         log2_of(static_cast<double>(relation.columns) * relation.input_bound + rest);
}

/// ⌈bound·√n / 2⌉ + 1: the most that a quotient can be for centred entries and ‖x‖ <= bound.
/// Its arithmetic is signed, so that an overflow does not compile.
consteval i64 quotient_for_norm(i64 bound, i64 n) noexcept {
  i64 root = 0;  // ends as the largest whose square is below bound²·n/4
  for (i64 bit = i64{1} << 30; bit != 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= (bound * bound * n - 1) / 4) root += bit;
  }
  return root + 2;
}

}  // namespace ringfence::detail::freivalds
