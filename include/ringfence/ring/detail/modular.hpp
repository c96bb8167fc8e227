// Constant-time arithmetic on canonical residues, for a modulus known at compile time.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"
#include "ringfence/core/detail/wide.hpp"

namespace ringfence::detail {

template <u64 q>
struct Modular {
  /// A word in which 2q stays below the top bit.
  using Work = std::conditional_t<(q < (u64{1} << 30)), u32, u64>;

  /// x mod q, for x < 2q.
  RINGFENCE_INLINE static constexpr Work correct(Work x) noexcept {
    return x - Work{q} + (top_bit_mask<Work>(x - Work{q}) & Work{q});
  }

  /// x mod q, by Barrett's method. The estimate of the quotient is short by at most one.
  template <class T>
  RINGFENCE_INLINE static constexpr Work reduce(T x) noexcept {
    if constexpr (std::has_single_bit(q)) {
      return static_cast<Work>(x & (q - 1));
    } else if constexpr (sizeof(T) <= 4 && sizeof(Work) == 4) {
      constexpr u32 reciprocal = (u64{1} << 32) / q;
      return correct(x - static_cast<u32>((multiplicand(x) * reciprocal) >> 32) * u32{q});
    } else {
      constexpr u64 reciprocal = ~u64{0} / q;
      return correct(static_cast<Work>(x - multiplicand(multiply_wide(x, reciprocal).high) * q));
    }
  }

  /// a·b mod q, for a, b < q.
  RINGFENCE_INLINE static constexpr Work multiply(Work a, Work b) noexcept {
    if constexpr (q <= (u64{1} << 32) || std::has_single_bit(q)) {
      if (std::is_constant_evaluated()) return static_cast<Work>(u64{a} * b % q);
      using Product = std::conditional_t<(q <= (u64{1} << 16)), u32, u64>;
      return reduce(multiplicand<Product>(a) * b);
    } else {
#ifdef __SIZEOF_INT128__
      if (std::is_constant_evaluated()) return static_cast<u64>(__uint128_t{a} * b % q);
#endif
      // From the top bits + 2 bits of the product, the estimate is short by at most two.
      constexpr int bits = std::bit_width(q);
      constexpr u64 reciprocal = binary_fraction(1, q, bits + 62);
      const Wide128 product = multiply_wide(a, b);
      const u64 quotient = multiply_wide(shift_right(product, bits - 2), reciprocal).high;
      return correct(correct(product.low - multiplicand(quotient) * q));
    }
  }
};

/// The inverse of `a` mod an odd number below 2^62, or 0 if it has none. This is the binary
/// Euclidean algorithm, run for the most steps that any input of `bits` bits can need.
constexpr u64 invert_mod_odd(u64 a, u64 modulus, int bits) noexcept {
  // Invariants: a = u·input and b = v·input mod the modulus, and b is odd.
  u64 b = modulus;
  u64 u = 1;
  u64 v = 0;
  for (int step = 0; step < 2 * bits; ++step) {
    const u64 odd = top_bit_mask(a << 63);
    const u64 exchange = odd & top_bit_mask(a - b);
    const u64 ab = (a ^ b) & exchange;
    const u64 uv = (u ^ v) & exchange;
    b ^= ab;
    v ^= uv;
    a = ((a ^ ab) - (b & odd)) >> 1;
    u = (u ^ uv) - (v & odd);
    u += top_bit_mask(u) & modulus;
    u = (u + (top_bit_mask(u << 63) & modulus)) >> 1;
  }
  return v & zero_mask(b ^ 1);
}

}  // namespace ringfence::detail
