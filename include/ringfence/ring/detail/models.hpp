// The kinds of lazy arithmetic that kernels use, each with the bounds of its results.
//
// Values are signed and only congruent to their residues. A model states, for magnitudes a and b:
//   limit                   the most that any value may reach
//   twiddled(a)             the most that a value times a precomputed constant can be
//   reduced(a)              the most that a value can be after a reduction; always below q
//   folded(terms, a, b)     the most that a sum of products, divided by 2^radix_bits, can be
//
// A model is a value, made from q. `FixedModel` turns one into a type whose members are constants.
// Kernels take either. All products but those with a constant need an odd q, as does all that
// `Montgomery16` multiplies.
#pragma once

#include "ringfence/ring/detail/magnitude.hpp"
#include "ringfence/ring/detail/modulus.hpp"
#include "ringfence/ring/zq.hpp"

namespace ringfence::detail {

/// The bytes of a spectrum's signed word, which has room for about 2q. 0 stands for 2^64.
constexpr size_t lane_bytes(u64 q) noexcept {
  return q == 0 || (q >> 30) != 0 ? 8 : (q >> 14) != 0 ? 4 : 2;
}
template <u64 q>
using LaneWord =
    std::conditional_t<(q >> 14) == 0, i16, std::conditional_t<(q >> 30) == 0, i32, i64>>;

/// No word of a `Spectrum` exceeds this between two calls.
constexpr u64 lazy_bound(u64 q) noexcept { return 2 * q - (q + 7) / 8; }
template <u64 q>
inline constexpr u64 spectrum_bound = lazy_bound(q);

/// From here on, 32-bit lanes reduce roughly, and a set's doubles may not hold a spectrum.
inline constexpr u64 rough_from = u64{1} << 25;
inline constexpr u64 doubles_below = u64{1} << 50;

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

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): models are never used by a base
namespace model {

/// w·2^64 / q, rounded.
RINGFENCE_INLINE constexpr u64 shoup_quotient(const Modulus& modulus, u64 w) noexcept {
  return modulus.divide({w, modulus.q() / 2}).quotient;
}

/// w, or w - q if the top bit of `sign` is set.
RINGFENCE_INLINE constexpr i64 signed_like(const Modulus& modulus, u64 w, u64 sign) noexcept {
  return static_cast<i64>(w - (top_bit_mask(sign) & modulus.q()));
}

/// 1/q in 15 bits, for a *rough* reduction. Its quotient is the product of `factor` and the upper
/// 16 bits of a word, over 2^shift.
struct RoughReciprocal {
  i16 factor;
  i16 shift;
};

/// What every model knows. By default it reduces without a shift, and not roughly.
struct Base {
  static constexpr bool rounds = true;
  static constexpr int shift = 0;
  static constexpr bool is_rough = false;
  static constexpr RoughReciprocal rough{};
  constexpr explicit Base(u64 modulus) noexcept : q(modulus), inverse(inverse_mod_2_64(modulus)) {}
  static constexpr bool shift_suffices(Magnitude /*a*/) noexcept { return false; }

  u64 q;
  u64 inverse;
};

/// 16-bit words: Montgomery's multiplication and Barrett's reduction.
struct Montgomery16 : Base {
  using Word = i16;
  using Entry = i16;
  static constexpr int radix_bits = 16;
  static constexpr u64 limit = (1U << 15) - 1;
  using Base::Base;

  constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) const noexcept {
    const i64 factor = modulus.centered(modulus.multiply(w, 1U << 16));
    return {static_cast<i16>(factor), static_cast<i16>(static_cast<u64>(factor) * inverse)};
  }
  constexpr Magnitude twiddled(Magnitude a) const noexcept { return folded(1, a, q / 2); }
  constexpr Magnitude reduced(Magnitude a) const noexcept {
    const i64 error = (1 << 15) - reciprocal * static_cast<i64>(q);
    return ((q << 14) + a * static_cast<u64>(error < 0 ? -error : error)) >> 15;
  }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return (terms * a * b + (q << 15)) >> 16;
  }

  i16 reciprocal = static_cast<i16>(((1U << 15) + q / 2) / q);
};

/// 32-bit words: Shoup's multiplication by constants, and Montgomery's for sums of products.
/// Rounding the quotient costs two additions, and is done only where headroom is short.
template <bool Rounds>
struct Shoup32 : Base {
  using Word = i32;
  using Entry = i32;
  static constexpr int radix_bits = 32;
  static constexpr u64 limit = (u64{1} << 31) - 1;
  static constexpr bool rounds = Rounds;
  using Base::Base;

  static constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) noexcept {
    const u64 quotient = modulus.divide({0, (w << 32) + modulus.q() / 2}).quotient;
    return {static_cast<i32>(signed_like(modulus, w, quotient << 32)), static_cast<i32>(quotient)};
  }
  constexpr Magnitude twiddled(Magnitude a) const noexcept {
    return (rounds ? q / 2 : q) + scaled(a, q, 33);
  }
  constexpr Magnitude reduced(Magnitude a) const noexcept { return q / 2 + scaled(a, q, 33); }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return terms * scaled(a, b, 32) + q / 2 + 1;
  }

  i32 reciprocal = static_cast<i32>(((u64{1} << 32) + q / 2) / q);
};

/// From `rough_from` on, reductions are frequent, and a rough one is both cheaper and tighter.
template <bool Rounds>
struct Rough32 : Shoup32<Rounds> {
  static constexpr bool is_rough = true;
  static constexpr int shift = 24;
  using Shoup32<Rounds>::Shoup32, Shoup32<Rounds>::q;

  constexpr Magnitude reduced(Magnitude a) const noexcept {
    return q / 2 + (1U << 16) + scaled(a, q, 16 + shift);
  }

  RoughReciprocal rough{static_cast<i16>((u64{1} << (16 + shift)) / q), shift};
};

/// For a smaller q that the compiler knows: if it is near enough to a power of two, a shift
/// estimates quotients.
template <u64 Q>
struct Shifting32 : Shoup32<false> {
  using Plain = Shoup32<false>;
  static constexpr int shift = std::bit_width(Q + Q / 3) - 1;
  using Plain::Plain;

  static constexpr Magnitude reduced_by_shift(Magnitude a) noexcept {
    constexpr u64 power = u64{1} << shift;
    return power / 2 + ((a + power / 2) >> shift) * (power > Q ? power - Q : Q - power);
  }
  static constexpr bool shift_suffices(Magnitude a) noexcept {
    return a + (u64{1} << shift) <= Plain::limit && reduced_by_shift(a) <= Q - Q / 4;
  }
  constexpr Magnitude reduced(Magnitude a) const noexcept {
    return shift_suffices(a) ? reduced_by_shift(a) : Plain::reduced(a);
  }
};

/// 64-bit words with a true wide product: as `Shoup32`, but each product is reduced by itself.
struct Shoup64 : Base {
  using Word = i64;
  using Entry = i64;
  static constexpr int radix_bits = 64;
  static constexpr u64 limit = (u64{1} << 63) - (u64{1} << 33);
  using Base::Base;

  static constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) noexcept {
    const u64 quotient = shoup_quotient(modulus, w);
    return {signed_like(modulus, w, quotient), static_cast<i64>(quotient)};
  }
  constexpr Magnitude twiddled(Magnitude a) const noexcept { return q / 2 + scaled(a, q, 65); }
  constexpr Magnitude reduced(Magnitude a) const noexcept { return twiddled(a); }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return terms * (scaled(a, b, 64) + q / 2 + 1);
  }

  /// 2^64 / q, rounded.
  i64 reciprocal = static_cast<i64>((0 - (q + 1) / 2) / q + 1);
};

/// 64-bit vector lanes, for q >= 2^50. Quotients come from three signed 32-bit products; leaving
/// out the fourth costs q/4. A sum of products is reduced once.
struct Split64 : Shoup64 {
  /// A reduction takes its quotient from the top 32 bits, times `reciprocal`, over 2^shift.
  static constexpr int shift = 48;
  constexpr explicit Split64(u64 modulus) noexcept : Shoup64(modulus) {
    reciprocal = static_cast<i64>(binary_fraction(1, q, 32 + shift));
  }

  /// The helper holds the quotient as two signed halves. If the upper one wraps around, the
  /// quotient is that of w - q.
  static constexpr Multiplier<i64> multiplier(const Modulus& modulus, u64 w) noexcept {
    const u64 quotient = shoup_quotient(modulus, w);
    const u64 high = (quotient + (u64{1} << 31)) & ~u64{0xFFFF'FFFF};
    return {signed_like(modulus, w, quotient | high),
            static_cast<i64>(high | (quotient & 0xFFFF'FFFF))};
  }
  constexpr Magnitude twiddled(Magnitude a) const noexcept {
    return q / 2 + q / 4 + 2 + scaled(a, q, 65);
  }
  constexpr Magnitude reduced(Magnitude /*a*/) const noexcept { return q / 2 + (q >> 15); }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return (terms >> 32) != 0 ? Magnitude(Magnitude::unbounded)
                              : terms * scaled(a, b, 64) + q / 2 + 2;
  }
};

/// Vector lanes of doubles, for q < 2^51. A fused multiply-add recovers the rounding error of a
/// product exactly. Only the estimate of the quotient is inexact, and the bounds allow each of its
/// operations a whole unit in the last place, so they hold in every rounding mode.
struct Double53 : Base {
  using Word = i64;
  using Entry = double;
  static constexpr int radix_bits = 0;
  static constexpr u64 limit = u64{1} << 53;
  using Base::Base;

  /// The helper is rounded as an integer, so that it is the nearest double in every mode.
  static constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) noexcept {
    const u64 quotient = (shoup_quotient(modulus, w) + 512) & ~u64{1023};
    return {static_cast<double>(signed_like(modulus, w, quotient)),
            static_cast<double>(static_cast<i64>(quotient)) * 0x1p-64};
  }
  constexpr Magnitude twiddled(Magnitude a) const noexcept {
    const u64 binade = a > limit ? u64{a} : std::bit_ceil(u64{a});
    return q / 2 + scaled(binade, q, 54) + scaled(a, q, 55) + scaled(a, q, 64);
  }
  constexpr Magnitude reduced(Magnitude /*a*/) const noexcept { return q / 2 + 5; }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return terms * (q / 2 + scaled(3 * a, b, 52));
  }

  double reciprocal = 1.0 / static_cast<double>(q);
};

}  // namespace model
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

template <u64 q>
inline constexpr Modulus fixed_modulus{q};

/// Model `M` of the modulus `Q`.
template <class M, u64 Q>
struct FixedModel {
  using Word = typename M::Word;
  using Entry = typename M::Entry;
  static constexpr M model{Q};
  static constexpr int radix_bits = M::radix_bits;
  static constexpr u64 limit = M::limit;
  static constexpr bool rounds = M::rounds;
  static constexpr int shift = M::shift;
  static constexpr bool is_rough = M::is_rough;
  static constexpr auto rough = model.rough;
  static constexpr u64 q = Q;
  static constexpr u64 inverse = model.inverse;
  static constexpr auto reciprocal = model.reciprocal;

  static constexpr Multiplier<Entry> multiplier(Zq<Q> w) noexcept {
    return model.multiplier(fixed_modulus<Q>, w.value());
  }
  static constexpr bool shift_suffices(Magnitude a) noexcept { return M::shift_suffices(a); }
  static constexpr Magnitude twiddled(Magnitude a) noexcept { return model.twiddled(a); }
  static constexpr Magnitude reduced(Magnitude a) noexcept { return model.reduced(a); }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return model.folded(terms, a, b);
  }
};

template <u64 q>
using Montgomery16 = FixedModel<model::Montgomery16, q>;
template <u64 q>
using Shoup32 = FixedModel<
    std::conditional_t<(q < rough_from), model::Shifting32<q>, model::Rough32<(q >> 29 != 0)>>, q>;
template <u64 q>
using Shoup64 = FixedModel<model::Shoup64, q>;
template <u64 q>
using Split64 = FixedModel<model::Split64, q>;
template <u64 q>
using Double53 = FixedModel<model::Double53, q>;

}  // namespace ringfence::detail
