// The kinds of lazy arithmetic that kernels use, each with the bounds of its results.
//
// Values are signed and only congruent to their residues. A model states, for magnitudes a and b:
//   limit                   the most that any value may reach
//   twiddled(a)             the most that a value times a precomputed constant can be
//   reduced(a)              the most that a value can be after a reduction; always below q
//   folded(terms, a, b)     the most that a sum of products, divided by 2^radix_bits, can be
#pragma once

#include "ringfence/ring/detail/magnitude.hpp"
#include "ringfence/ring/zq.hpp"

namespace ringfence::detail {

/// The signed word of a spectrum. It has room for about 2q.
template <u64 q>
using LaneWord =
    std::conditional_t<(q >> 14) == 0, i16, std::conditional_t<(q >> 30) == 0, i32, i64>>;

/// No word of a `Spectrum` exceeds this between two calls.
template <u64 q>
inline constexpr u64 spectrum_bound = 2 * q - (q + 7) / 8;

/// A constant factor, with the second word that makes multiplying by it cheap.
template <class Entry>
struct Multiplier {
  Entry factor;
  Entry helper;
};

template <u64 q, int Bits>
inline constexpr Zq<q> radix = Zq<q>{2}.pow(unsigned{Bits});

template <u64 q>
inline constexpr u64 modulus_inverse = inverse_mod_2_64(q);

/// w·2^Bits / q, rounded, mod 2^Bits. The exact division is a product with q's inverse.
template <int Bits, u64 q>
constexpr u64 shoup_quotient(Zq<q> w) noexcept {
  return static_cast<u64>(-i64{(w * radix<q, Bits>).centered()}) * modulus_inverse<q>;
}

/// 16-bit words: Montgomery's multiplication and Barrett's reduction.
template <u64 q>
struct Montgomery16 {
  using Entry = i16;
  static constexpr int radix_bits = 16;
  static constexpr u64 limit = (1U << 15) - 1;
  static constexpr auto reciprocal = static_cast<i16>(((1U << 15) + q / 2) / q);

  static constexpr Multiplier<Entry> multiplier(Zq<q> w) noexcept {
    const i64 factor = (w * radix<q, 16>).centered();
    return {static_cast<i16>(factor),
            static_cast<i16>(static_cast<u64>(factor) * modulus_inverse<q>)};
  }
  static constexpr Magnitude twiddled(Magnitude a) noexcept { return folded(1, a, q / 2); }
  static constexpr Magnitude reduced(Magnitude a) noexcept {
    const i64 error = (1 << 15) - reciprocal * i64{q};
    return ((q << 14) + a * static_cast<u64>(error < 0 ? -error : error)) >> 15;
  }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return (terms * a * b + (q << 15)) >> 16;
  }
};

/// 32-bit words: Shoup's multiplication by constants, and Montgomery's for sums of products.
template <u64 q>
struct Shoup32 {
  using Entry = i32;
  static constexpr int radix_bits = 32;
  static constexpr u64 limit = (u64{1} << 31) - 1;
  /// Rounding the quotient costs two additions, and is done only where headroom is short.
  static constexpr bool rounds = q >= (1U << 25);
  static constexpr auto reciprocal = static_cast<i32>(((u64{1} << 32) + q / 2) / q);
  /// The power of two nearest to q. If it is near enough, a shift estimates quotients.
  static constexpr int shift = std::bit_width(q + q / 3) - 1;

  static constexpr Multiplier<Entry> multiplier(Zq<q> w) noexcept {
    return {static_cast<i32>(w.centered()), static_cast<i32>(shoup_quotient<32>(w))};
  }
  static constexpr Magnitude twiddled(Magnitude a) noexcept {
    return (rounds ? q / 2 : q) + scaled(a, q, 33);
  }
  static constexpr Magnitude reduced_by_shift(Magnitude a) noexcept {
    constexpr u64 power = u64{1} << shift;
    return power / 2 + ((a + power / 2) >> shift) * (power > q ? power - q : q - power);
  }
  static constexpr bool shift_suffices(Magnitude a) noexcept {
    return a + (u64{1} << shift) <= limit && reduced_by_shift(a) <= q - q / 4;
  }
  static constexpr Magnitude reduced(Magnitude a) noexcept {
    return shift_suffices(a) ? reduced_by_shift(a) : q / 2 + scaled(a, q, 33);
  }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return terms * scaled(a, b, 32) + q / 2 + 1;
  }
};

/// 64-bit words with a true wide product: as `Shoup32`, but each product is reduced by itself.
template <u64 q>
struct Shoup64 {
  using Entry = i64;
  static constexpr int radix_bits = 64;
  static constexpr u64 limit = (u64{1} << 63) - (u64{1} << 33);
  static constexpr bool rounds = true;

  static constexpr Multiplier<Entry> multiplier(Zq<q> w) noexcept {
    return {w.centered(), static_cast<i64>(shoup_quotient<64>(w))};
  }
  static constexpr Magnitude twiddled(Magnitude a) noexcept { return q / 2 + scaled(a, q, 65); }
  static constexpr Magnitude reduced(Magnitude a) noexcept { return twiddled(a); }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return terms * (scaled(a, b, 64) + q / 2 + 1);
  }
};

/// 64-bit vector lanes, for q >= 2^50. Quotients come from three signed 32-bit products; leaving
/// out the fourth costs q/4.
template <u64 q>
struct Split64 : Shoup64<q> {
  /// A reduction takes its quotient from the top 32 bits, times this, over 2^shift.
  static constexpr int shift = std::bit_width(q) - 3;
  static constexpr auto reciprocal = static_cast<i64>(binary_fraction(1, q, 32 + shift));

  /// The helper holds the quotient as two signed halves. If the upper one wraps around, the
  /// quotient is that of w - q.
  static constexpr Multiplier<i64> multiplier(Zq<q> w) noexcept {
    const u64 quotient = shoup_quotient<64>(w);
    const u64 high = (quotient + (u64{1} << 31)) & ~u64{0xFFFF'FFFF};
    const bool wraps = (~quotient & high) >> 63 != 0;
    return {w.centered() - (wraps ? i64{q} : 0), static_cast<i64>(high | (quotient & 0xFFFF'FFFF))};
  }
  static constexpr Magnitude twiddled(Magnitude a) noexcept {
    return q / 2 + q / 4 + 2 + scaled(a, q, 65);
  }
  static constexpr Magnitude reduced(Magnitude /*a*/) noexcept { return q / 2 + (q >> 15); }
};

/// Vector lanes of doubles, for 2^30 <= q < 2^50. A fused multiply-add recovers the rounding error
/// of a product exactly. Only the estimate of the quotient is inexact, and the bounds allow each
/// of its operations a whole unit in the last place, so they hold in every rounding mode.
template <u64 q>
struct Double53 {
  using Entry = double;
  static constexpr int radix_bits = 0;
  static constexpr u64 limit = u64{1} << 52;
  static constexpr double reciprocal = 1.0 / static_cast<double>(q);

  static constexpr Multiplier<Entry> multiplier(Zq<q> w) noexcept {
    return {static_cast<double>(w.centered()),
            static_cast<double>(static_cast<i64>(shoup_quotient<64>(w))) * 0x1p-64};
  }
  static constexpr Magnitude twiddled(Magnitude a) noexcept {
    return q / 2 + scaled(3 * a, q, 54) + scaled(a, q, 64);
  }
  static constexpr Magnitude reduced(Magnitude /*a*/) noexcept { return q / 2 + 4; }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return terms * (q / 2 + scaled(3 * a, b, 52));
  }
};

}  // namespace ringfence::detail
