// Integers mod q.
#pragma once

#include "ringfence/core/integer.hpp"
#include "ringfence/core/wipe.hpp"
#include "ringfence/ring/detail/modular.hpp"

namespace ringfence {
namespace detail {

inline constexpr u64 largest_modulus = (u64{1} << 62) - 1;

constexpr bool is_modulus(u64 q) noexcept { return q >= 2 && q <= largest_modulus; }

}  // namespace detail

/// A residue mod `Q`, always in [0, Q). Every operation takes the same time for every value.
template <std::uint64_t Q>
class Zq {
  static_assert(detail::is_modulus(Q), "The modulus q must be at least 2 and below 2^62.");
  // Clamped, so that no second error follows that one.
  using Modular = detail::Modular<std::clamp<std::uint64_t>(Q, 2, detail::largest_modulus)>;
  using Work = typename Modular::Work;

 public:
  /// The smallest unsigned word that holds every residue.
  using Word =
      std::conditional_t<(Q <= 1 << 8), std::uint8_t,
                         std::conditional_t<(Q <= 1 << 16), std::uint16_t,
                                            std::conditional_t<(Q <= std::uint64_t{1} << 32),
                                                               std::uint32_t, std::uint64_t>>>;
  static constexpr std::uint64_t q = Q;

  constexpr Zq() noexcept = default;

  /// Reduces any integer of up to 64 bits, negative ones too.
  template <std::integral T>
    requires(sizeof(T) <= 8)
  constexpr Zq(T integer) noexcept {
    using Bits = std::conditional_t<(sizeof(T) <= 4), std::uint32_t, std::uint64_t>;
    const auto bits = static_cast<Bits>(+integer);
    if constexpr (std::is_signed_v<T>) {
      // A negative x is -1 - ~x, and q - 1 - r is q + ~r.
      const Bits negative = detail::top_bit_mask(bits);
      const Work mask = Work{0} - static_cast<Work>(negative & 1);
      value_ = static_cast<Word>((Modular::reduce(bits ^ negative) ^ mask) + (mask & Work{Q}));
    } else {
      value_ = static_cast<Word>(Modular::reduce(bits));
    }
  }

  /// The same for 128 bits.
  template <ExtendedIntegral T>
    requires(sizeof(T) == 16)
  constexpr Zq(T integer) noexcept {
    using Upper = std::conditional_t<detail::has_sign<T>, std::int64_t, std::uint64_t>;
    const Zq two_to_64 = Zq(~std::uint64_t{0}) + 1;
    *this = two_to_64 * static_cast<Upper>(integer >> 64) + static_cast<std::uint64_t>(integer);
  }

  /// Takes a value that is already in [0, q), without reducing it.
  static constexpr Zq from_canonical(std::uint64_t value) noexcept {
    return Zq(Canonical{}, static_cast<Word>(value));
  }

  /// The representative in [0, q).
  constexpr Word value() const noexcept { return value_; }

  /// The representative in (-q/2, q/2].
  constexpr std::conditional_t<(Q < 1 << 30), std::int32_t, std::int64_t> centered()
      const noexcept {
    const Work above_half = detail::top_bit_mask<Work>(Work{Q / 2} - value_);
    return static_cast<std::make_signed_t<Work>>(value_ - (above_half & Work{Q}));
  }

  friend constexpr Zq operator+(Zq a, Zq b) noexcept {
    return from_canonical(Modular::correct(Work{a.value_} + b.value_));
  }
  friend constexpr Zq operator-(Zq a, Zq b) noexcept {
    return from_canonical(Modular::correct(Work{Q} + a.value_ - b.value_));
  }
  friend constexpr Zq operator*(Zq a, Zq b) noexcept {
    return from_canonical(Modular::multiply(a.value_, b.value_));
  }
  friend constexpr bool operator==(Zq a, Zq b) noexcept {
    // A 32-bit core could branch between the two halves of a long word.
    if constexpr (sizeof(Word) > sizeof(std::size_t)) {
      return detail::fold_to_32(a.value_ ^ b.value_) == 0;
    }
    return a.value_ == b.value_;
  }

  constexpr Zq operator-() const noexcept { return Zq{} - *this; }
  constexpr Zq& operator+=(Zq other) noexcept { return *this = *this + other; }
  constexpr Zq& operator-=(Zq other) noexcept { return *this = *this - other; }
  constexpr Zq& operator*=(Zq other) noexcept { return *this = *this * other; }

  /// This value to a power, with 0^0 = 1. A negative exponent gives a power of `inverse()`.
  /// The time depends on the exponent's type only.
  template <ExtendedIntegral T>
  constexpr Zq pow(T exponent) const noexcept {
    auto bits = +exponent;
    Zq base = *this;
    Zq result = from_canonical(1);
    if constexpr (detail::has_sign<T>) {
      // A negative e is -1 - ~e, so the power is that of the inverse to ~e, and one more.
      const auto sign = bits >> (8 * sizeof bits - 1);
      const std::uint64_t negative = detail::opaque(static_cast<std::uint64_t>(sign));
      base = choose(negative, inverse(), base);
      result = choose(negative, base, result);
      bits ^= sign;
    }
    for (std::size_t i = 0; i < 8 * sizeof(T); ++i, bits >>= 1, base *= base) {
      if (std::is_constant_evaluated() && bits == 0) break;
      const auto odd = detail::top_bit_mask(static_cast<std::uint64_t>(bits) << 63);
      result = choose(odd, result * base, result);
    }
    return result;
  }

  /// The inverse, for a prime or a composite q, or zero if there is none.
  constexpr Zq inverse() const noexcept {
    // Invert mod the odd part of q and mod its power of two, and join the two.
    constexpr std::uint64_t even = Q & (~Q + 1);
    constexpr std::uint64_t odd = Q / even;
    constexpr std::uint64_t odd_inverse = detail::inverse_mod_2_64(odd);
    std::uint64_t result = 0;
    if constexpr (odd > 1) result = detail::invert_mod_odd(value_, odd, std::bit_width(Q));
    const std::uint64_t gap = detail::inverse_mod_2_64(value_) - result;
    result += detail::multiplicand(odd) * ((detail::multiplicand(gap) * odd_inverse) & (even - 1));
    const Zq candidate = from_canonical(result);
    const std::uint64_t product = (candidate * *this).value_;
    return choose(detail::zero_mask(product ^ 1), candidate, Zq{});
  }

 private:
  struct Canonical {};
  constexpr Zq(Canonical /*tag*/, Word value) noexcept : value_(value) {}

  static constexpr Zq choose(std::uint64_t mask, Zq chosen, Zq fallback) noexcept {
    return from_canonical((mask & chosen.value_) | (~mask & fallback.value_));
  }

  Word value_ = 0;
};

/// As `a.inverse()`, with `Status::not_invertible` if there is none.
template <std::uint64_t Q>
constexpr Status invert(Zq<Q>& inverse, std::type_identity_t<Zq<Q>> a) noexcept {
  inverse = a.inverse();
  constexpr auto ok = static_cast<std::uint32_t>(Status::ok);
  constexpr auto failure = static_cast<std::uint32_t>(Status::not_invertible);
  const std::uint32_t none = detail::zero_mask(detail::fold_to_32(inverse.value()));
  return static_cast<Status>(ok ^ (none & (ok ^ failure)));
}

}  // namespace ringfence
