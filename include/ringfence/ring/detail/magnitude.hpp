// Arithmetic on upper bounds, which cannot overflow.
#pragma once

#include "ringfence/core/detail/wide.hpp"

namespace ringfence::detail {

/// An upper bound on a magnitude. A result that does not fit 64 bits is `unbounded`, and so is all
/// that is computed from it: a bound that is too large exceeds every limit, and never wraps around.
class Magnitude {
  template <class T>
  static constexpr bool is_operand = std::integral<T> || std::same_as<T, Magnitude>;

 public:
  static constexpr u64 unbounded = ~u64{0};

  constexpr Magnitude(u64 value = 0) noexcept : value_(value) {}
  constexpr operator u64() const noexcept { return value_; }

  // Templates, so that they match better than the operators of `u64` do.
  template <class A, class B>
    requires is_operand<A> && is_operand<B>
  friend constexpr Magnitude operator+(A a, B b) noexcept {
    u64 sum = 0;
    return __builtin_add_overflow(static_cast<u64>(a), static_cast<u64>(b), &sum) ? unbounded : sum;
  }
  template <class A, class B>
    requires is_operand<A> && is_operand<B>
  friend constexpr Magnitude operator*(A a, B b) noexcept {
    const Wide128 product = multiply_wide(static_cast<u64>(a), static_cast<u64>(b));
    return product.high != 0 ? unbounded : product.low;
  }
  friend constexpr Magnitude operator>>(Magnitude a, int shift) noexcept {
    return a.value_ == unbounded ? unbounded : a.value_ >> shift;
  }

  /// The room that this leaves under `limit`, which is none if it is over.
  constexpr u64 room_under(u64 limit) const noexcept { return value_ < limit ? limit - value_ : 0; }

 private:
  u64 value_;
};

/// An upper bound on a·b / 2^shift, for 0 < shift < 128.
constexpr Magnitude scaled(Magnitude a, Magnitude b, int shift) noexcept {
  const Wide128 product = multiply_wide(a, b);
  const bool fits = a != Magnitude::unbounded && b != Magnitude::unbounded &&
                    (shift >= 64 || product.high >> shift == 0);
  return Magnitude(fits ? shift_right(product, shift) : Magnitude::unbounded) + 1;
}

}  // namespace ringfence::detail
