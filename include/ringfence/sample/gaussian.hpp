// The discrete Gaussian, from a table that the compiler works out in integers.
#pragma once

#include "ringfence/sample/distributions.hpp"

namespace ringfence {
namespace detail {

/// exp(-x) for x <= 1/2, both as multiples of 2^-64, by Taylor's series.
constexpr u64 exp_minus(u64 x) noexcept {
  u64 sum = 0;  // 1 wraps around to this
  u64 term = x;
  for (u64 i = 1; term != 0; ++i, term = multiply_wide(term, x).high / i) {
    sum = i % 2 != 0 ? sum - term : sum + term;
  }
  return sum;
}

/// Entry k is 2^63 times the probability that |x| <= k, for σ = Numerator/Denominator. Beyond the
/// table's end, at 9σ, lies less than 2^-60.
template <u64 Numerator, u64 Denominator>
inline constexpr auto gaussian_table = [] {
  constexpr auto size = static_cast<size_t>(9 * Numerator / Denominator + 1);
  constexpr auto headroom = static_cast<int>(std::bit_width(3 * Numerator / Denominator)) + 1;
  const auto product = [](u64 a, u64 b) { return multiply_wide(a, b).high; };
  // With b = exp(-1/2σ²), the weight of k + 1 is that of k times b^(2k + 1).
  u64 step = exp_minus(binary_fraction(Denominator * Denominator, 8 * Numerator * Numerator));
  step = product(product(step, step), product(step, step));
  const u64 b_squared = product(step, step);

  std::array<u64, size> table{};
  u64 weight = ~u64{0};
  u64 total = weight >> headroom;
  for (u64& entry : table) {
    entry = total;
    weight = product(weight, step);
    step = product(step, b_squared);
    total += weight >> (headroom - 1);
  }
  for (u64& entry : table) entry = entry < total ? binary_fraction(entry, total) / 2 : u64{1} << 63;
  return table;
}();

}  // namespace detail

namespace sample {

/// x with probability proportional to exp(-x²/2σ²), for σ = Numerator/Denominator, each to within
/// 2^-50. Every sample reads the whole table of 9σ entries, so it takes constant time.
template <std::uint32_t Numerator, std::uint32_t Denominator = 1, OfResidues T, RandomSource Random>
Status gaussian(T& out, Random&& random) {
  static_assert(Denominator >= 1 && Denominator <= (1U << 20) && Numerator <= 64 * Denominator &&
                    2 * Numerator >= Denominator,
                "The Gaussian's table needs a sigma from 1/2 to 64, with a denominator of at most "
                "2^20.");
  constexpr std::size_t size = detail::gaussian_table<Numerator, Denominator>.size();
  return detail::sample_each<size>(out, random, [](auto& numbers) {
    const std::uint64_t bits = numbers.template next<8>();
    std::uint64_t magnitude = size;
    for (const std::uint64_t entry : detail::gaussian_table<Numerator, Denominator>) {
      magnitude -= detail::opaque((bits >> 1) - entry) >> 63;
    }
    return detail::with_sign(magnitude, bits & 1);
  });
}

}  // namespace sample
}  // namespace ringfence
