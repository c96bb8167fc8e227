// Arithmetic mod a number that is itself secret. Nothing here divides, or branches on it.
#pragma once

#include "ringfence/core/detail/wide.hpp"
#include "ringfence/core/wipe.hpp"

namespace ringfence::detail::freivalds {

/// All ones if a < b, for numbers below 2^63.
RINGFENCE_INLINE u64 less_mask(u64 a, u64 b) noexcept { return top_bit_mask(a - b); }

/// x mod `modulus`, for a signed x in [-modulus, modulus).
RINGFENCE_INLINE u64 lift(u64 x, u64 modulus) noexcept { return x + (top_bit_mask(x) & modulus); }

/// A uniform fraction of 128 bits, from which small uniform numbers are taken one after another.
struct Fraction {
  static constexpr size_t size = 16;
  explicit Fraction(FixedBytes<size> bytes) noexcept
      : high(load64<std::endian::little>(&bytes[8])), low(load64<std::endian::little>(&bytes[0])) {}

  /// Multiplies by `limit`, and removes and returns the whole part.
  u64 take_below(u64 limit) noexcept {
    const Wide128 lower = multiply_wide(low, limit);
    const Wide128 upper = multiply_wide(high, limit);
    low = lower.low;
    high = upper.low + lower.high;
    return upper.high + ((upper.low & ~high) >> 63);  // the carry, as lower.high < limit < 2^63
  }

  u64 high;
  u64 low;
};

/// An odd modulus ω from 3 to 2^62, with Montgomery's reduction by R = 2^64. It wipes itself.
class SecretModulus {
 public:
  explicit SecretModulus(u64 value) noexcept : value_(value), inverse_(inverse_mod_2_64(value)) {}
  SecretModulus(const SecretModulus&) = delete;
  SecretModulus& operator=(const SecretModulus&) = delete;
  ~SecretModulus() { wipe_bytes(this, sizeof *this); }

  RINGFENCE_INLINE u64 add(u64 a, u64 b) const noexcept { return lift(a + b - value_, value_); }
  RINGFENCE_INLINE u64 subtract(u64 a, u64 b) const noexcept { return lift(a - b, value_); }

  /// x/R, for a signed x with |x| < ωR.
  RINGFENCE_INLINE u64 reduce(Wide128 x) const noexcept {
    return subtract(lift(x.high, value_),
                    multiply_wide(multiplicand(x.low) * inverse_, value_).high);
  }

  /// a·b/R, for a < ω.
  RINGFENCE_INLINE u64 multiply(u64 a, i64 b) const noexcept {
    return reduce(multiply_wide_signed(static_cast<i64>(a), b));
  }

  u64 power_of_two(int exponent) const noexcept {
    u64 power = 1;
    for (int i = 0; i < exponent; ++i) power = add(power, power);
    return power;
  }

  /// All ones if ω is a strong probable prime to a base that is given times R. After step i the
  /// power is base^((ω - 1) >> i), so one walk down the exponent meets all that the test looks at.
  u64 passes_miller_rabin(u64 base, u64 one) const noexcept {
    const u64 exponent = value_ - 1;
    u64 power = one;
    u64 passed = 0;
    for (int i = 61; i >= 1; --i) {
      const u64 bit = top_bit_mask(exponent << (63 - i));
      const u64 rest_is_zero = zero_mask(exponent << (64 - i));
      power = multiply(power, static_cast<i64>(power));
      power = multiply(power, static_cast<i64>(one ^ (bit & (one ^ base))));
      passed |= rest_is_zero & ((bit & zero_mask(power ^ one)) | zero_mask(add(power, one)));
    }
    return passed;
  }

 private:
  u64 value_;
  u64 inverse_;
};

/// As `is_prime`, for an odd number from 39 to 2^62. Its time is the same for all primes.
inline bool is_secret_prime(u64 number) noexcept {
  const SecretModulus modulus(number);
  const u64 one = modulus.power_of_two(64);
  u64 base = 0;
  int reached = 0;
  for (const int prime : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    for (; reached < prime; ++reached) base = modulus.add(base, one);
    if (declassify(modulus.passes_miller_rabin(base, one) == 0, "a composite is thrown away")) {
      return false;
    }
  }
  return true;
}

}  // namespace ringfence::detail::freivalds
