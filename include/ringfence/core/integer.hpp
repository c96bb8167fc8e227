// Integers of every type, the 128-bit ones too, as arguments.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence {

/// `std::integral` with the 128-bit types, which that has only under -std=gnu++20.
template <class T>
concept ExtendedIntegral = std::integral<T>
#ifdef __SIZEOF_INT128__
                           || std::same_as<T, __int128_t> || std::same_as<T, __uint128_t>
#endif
    ;

namespace detail {

template <ExtendedIntegral T>
inline constexpr bool has_sign = static_cast<T>(-1) < static_cast<T>(1);

}  // namespace detail

/// A parameter that takes a public integer whole, where one of a fixed type would drop its sign or
/// its top without a word. It holds it in two's complement.
struct AnyInteger {
  constexpr AnyInteger() noexcept = default;

  template <ExtendedIntegral T>
  constexpr AnyInteger(T x) noexcept : low(static_cast<std::uint64_t>(x)) {
    if constexpr (detail::has_sign<T>) negative = x < 0;
    if constexpr (sizeof(T) > 8) high = static_cast<std::uint64_t>(x >> 64);
    if constexpr (sizeof(T) <= 8) high = negative ? ~std::uint64_t{0} : 0;
  }

  /// From whatever else converts to one, such as an enumerator.
  template <class T>
    requires(!ExtendedIntegral<T> && std::convertible_to<const T&, std::uint64_t>)
  constexpr AnyInteger(const T& x) noexcept
      : AnyInteger(x < 0 ? AnyInteger(static_cast<std::int64_t>(x))
                         : AnyInteger(static_cast<std::uint64_t>(x))) {}

  /// The integer if it is from 0 to 2^64 - 1, and else the nearer of those.
  constexpr std::uint64_t clamped() const noexcept {
    return negative ? 0 : high != 0 ? ~std::uint64_t{0} : low;
  }

  /// Its residue in [0, modulus), without a division.
  constexpr std::uint64_t modulo(std::uint64_t modulus) const noexcept {
    if (high == 0 && low < modulus && !negative) return low;
    std::uint64_t rest = negative ? modulus - 1 : 0;
    for (int place = 127; place >= 0; --place) {
      const std::uint64_t more = rest + (((place < 64 ? low : high) >> (place & 63)) & 1);
      rest = more >= modulus - rest ? more - (modulus - rest) : rest + more;
    }
    return rest;
  }

  std::uint64_t low = 0;
  std::uint64_t high = 0;
  bool negative = false;
};

}  // namespace ringfence
