// Products of more than 32 bits. Each one that can see a secret is made here.
#pragma once

#include "ringfence/core/detail/barrier.hpp"

namespace ringfence::detail {

/// Whether the time of a long multiply may depend on its operands. Thumb-1 has no such instruction,
/// and the compiler's routine branches on a carry. The Cortex-M3's instructions end early.
#if defined(__arm__) && !defined(__ARM_FEATURE_DSP)
inline constexpr bool long_multiply_leaks = true;
#else
inline constexpr bool long_multiply_leaks = thumb1;
#endif

/// The product from four of 16 by 16 bits. No sum here overflows, so there is no carry to branch
/// on, and the compiler cannot tell that the halves belong together.
RINGFENCE_INLINE constexpr u64 multiply_32_by_halves(u32 a, u32 b) noexcept {
  const u32 a_low = opaque(a & 0xFFFF);
  const u32 b_low = opaque(b & 0xFFFF);
  const u32 first = (a >> 16) * b_low + ((a_low * b_low) >> 16);
  const u32 second = a_low * (b >> 16) + (first & 0xFFFF);
  const u32 high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
  return u64{high} << 32 | opaque(a * b);
}

/// a·b mod 2^64, with no instruction whose product has more than 32 bits.
RINGFENCE_INLINE constexpr u64 multiply_narrowly(u64 a, u64 b) noexcept {
  // The upper word of x times the lower word of y. Were that word known to be a sign, the product
  // could become a branch.
  const auto cross = [](u64 x, u64 y) __attribute__((always_inline)) {
    const auto upper = static_cast<u32>(x >> 32);
    return (__builtin_constant_p(upper) != 0 ? upper : opaque(upper)) * static_cast<u32>(y);
  };
  const u64 low = multiply_32_by_halves(static_cast<u32>(a), static_cast<u32>(b));
  return low + (u64{cross(a, b) + cross(b, a)} << 32);
}

template <class T>
struct NarrowMultiplicand {
  RINGFENCE_INLINE constexpr T operator*(std::integral auto b) const noexcept {
    // With std::is_constant_evaluated, a debug build would keep this product in its image.
    if (__builtin_is_constant_evaluated()) return a * static_cast<T>(b);
    return static_cast<T>(multiply_narrowly(static_cast<u64>(a), static_cast<u64>(b)));
  }
  T a;
};

/// `multiplicand<T>(a) * b` is `T(a) * b`, in a time that depends on neither. Where the long
/// multiply is safe, it is that very expression.
template <std::integral T = u64>
RINGFENCE_INLINE constexpr auto multiplicand(std::integral auto a) noexcept {
  if constexpr (long_multiply_leaks && sizeof(T) == 8) {
    return NarrowMultiplicand<T>{static_cast<T>(a)};
  } else {
    return static_cast<T>(a);
  }
}

struct Wide128 {
  u64 high;
  u64 low;
};

/// The product from four 32-bit ones, for targets that have no `__int128`.
RINGFENCE_INLINE constexpr Wide128 multiply_by_halves(u64 a, u64 b) noexcept {
  constexpr u64 half = 0xFFFF'FFFF;
  const u64 first =
      multiplicand(a >> 32) * (b & half) + ((multiplicand(a & half) * (b & half)) >> 32);
  const u64 second = multiplicand(a & half) * (b >> 32) + (first & half);
  return {multiplicand(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), multiplicand(a) * b};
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
  const i64 a_sign = opaque_on_thumb1(opaque_on_thumb1(a) >> 63);
  const i64 b_sign = opaque_on_thumb1(opaque_on_thumb1(b) >> 63);
  return {product.high - static_cast<u64>(a_sign & b) - static_cast<u64>(b_sign & a), product.low};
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
  for (int i = 0; i < 5; ++i) inverse = multiplicand(inverse) * (2 - multiplicand(odd) * inverse);
  return inverse;
}

}  // namespace ringfence::detail
