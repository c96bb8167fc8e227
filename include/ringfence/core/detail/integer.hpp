// Integers of every type, the 128-bit ones too, as arguments.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

/// `std::integral` has the 128-bit types only under -std=gnu++20.
template <class T>
concept Integer = std::integral<T>
#ifdef __SIZEOF_INT128__
                  || std::same_as<T, __int128_t> || std::same_as<T, __uint128_t>
#endif
    ;

template <Integer T>
inline constexpr bool has_sign = static_cast<T>(-1) < static_cast<T>(1);

/// A parameter that takes a public integer whole, where one of a fixed type would drop its sign or
/// its top without a word. It holds it in two's complement.
struct AnyInteger {
  constexpr AnyInteger() noexcept = default;

  template <Integer T>
  constexpr AnyInteger(T x) noexcept : low(static_cast<u64>(x)) {
    if constexpr (has_sign<T>) negative = x < 0;
    if constexpr (sizeof(T) > 8) high = static_cast<u64>(x >> 64);
    if constexpr (sizeof(T) <= 8) high = negative ? ~u64{0} : 0;
  }

  /// From whatever else converts to one, such as an enumerator.
  template <class T>
    requires(!Integer<T> && std::convertible_to<const T&, u64>)
  constexpr AnyInteger(const T& x) noexcept
      : AnyInteger(x < 0 ? AnyInteger(static_cast<i64>(x)) : AnyInteger(static_cast<u64>(x))) {}

  /// The integer if it is from 0 to 2^64 - 1, and else the nearer of those.
  constexpr u64 clamped() const noexcept { return negative ? 0 : high != 0 ? ~u64{0} : low; }

  /// Its residue in [0, modulus), without a division.
  constexpr u64 modulo(u64 modulus) const noexcept {
    if (high == 0 && low < modulus && !negative) return low;
    u64 rest = negative ? modulus - 1 : 0;
    for (int place = 127; place >= 0; --place) {
      const u64 more = rest + (((place < 64 ? low : high) >> (place % 64)) & 1);
      rest = more >= modulus - rest ? more - (modulus - rest) : rest + more;
    }
    return rest;
  }

  u64 low = 0;
  u64 high = 0;
  bool negative = false;
};

}  // namespace ringfence::detail
