// Products of two 64-bit words, with or without a 128-bit type.
#pragma once

#include "ringfence/core/config.hpp"

namespace ringfence::detail {

struct Wide128 {
  u64 high;
  u64 low;
};

/// The product from four 32-bit ones, for targets that have no `__int128`.
RINGFENCE_INLINE constexpr Wide128 multiply_by_halves(u64 a, u64 b) noexcept {
  constexpr u64 half = 0xFFFF'FFFF;
  const u64 first = (a >> 32) * (b & half) + (((a & half) * (b & half)) >> 32);
  const u64 second = (a & half) * (b >> 32) + (first & half);
  return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
}

RINGFENCE_INLINE constexpr Wide128 multiply_wide(u64 a, u64 b) noexcept {
#ifdef __SIZEOF_INT128__
  return {static_cast<u64>((static_cast<__uint128_t>(a) * b) >> 64), a * b};
#else
  return multiply_by_halves(a, b);
#endif
}

/// The signed product, in two's complement.
RINGFENCE_INLINE constexpr Wide128 multiply_wide_signed(i64 a, i64 b) noexcept {
#ifdef __SIZEOF_INT128__
  const auto product = static_cast<__int128_t>(a) * b;
  return {static_cast<u64>(product >> 64), static_cast<u64>(product)};
#else
  const Wide128 product = multiply_by_halves(static_cast<u64>(a), static_cast<u64>(b));
  return {product.high - static_cast<u64>((a >> 63) & b) - static_cast<u64>((b >> 63) & a),
          product.low};
#endif
}

/// The low word of x / 2^shift, for 0 < shift < 128.
RINGFENCE_INLINE constexpr u64 shift_right(Wide128 x, int shift) noexcept {
  return shift < 64 ? (x.high << (64 - shift)) | (x.low >> shift) : x.high >> (shift - 64);
}

/// ⌊numerator·2^digits / denominator⌋ mod 2^64, for numerator < denominator <= 2^63. For public
/// constants only.
constexpr u64 binary_fraction(u64 numerator, u64 denominator, int digits = 64) noexcept {
  u64 quotient = 0;
  for (int i = 0; i < digits; ++i) {
    numerator *= 2;
    quotient = 2 * quotient + (numerator >= denominator ? 1 : 0);
    if (numerator >= denominator) numerator -= denominator;
  }
  return quotient;
}

/// The inverse of an odd number mod 2^64. Each of Newton's steps doubles the correct bits.
constexpr u64 inverse_mod_2_64(u64 odd) noexcept {
  u64 inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace ringfence::detail
