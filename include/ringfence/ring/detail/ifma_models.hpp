// The models of 64-bit lanes for sets that multiply 52-bit limbs, and the choice of a set's model.
//
// Such a product is unsigned, so each factor is first lifted by a multiple of q. A sum of products
// is exact, and is reduced once, by Montgomery's method.
#pragma once

#include "ringfence/ring/detail/models.hpp"

namespace ringfence::detail {

/// From here on, a transform in one limb has too little room, and a word no longer fits one.
inline constexpr u64 limb_transforms_below = u64{1} << 47;
inline constexpr u64 one_limb_below = u64{1} << 51;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): models are never used by a base
namespace model {

/// Sums of products for 2^30 <= q < 2^51, which is all that a checksum needs.
struct Sums52 : Base {
  using Word = i64;
  using Entry = i64;
  static constexpr int radix_bits = 52;
  static constexpr u64 limit = u64{1} << 62;
  using Base::Base;

  /// Adding 2q to every factor would leave the larger moduli too little room.
  static constexpr bool lifts_only_negatives(u64 modulus) noexcept { return modulus >> 49 != 0; }

  constexpr Magnitude reduced(Magnitude a) const noexcept { return q / 2 + 1 + scaled(a, 1, 50); }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    if (terms > 4096 || a >= 2 * q || b >= 2 * q) return Magnitude::unbounded;
    const auto lifted = [&](u64 x) { return 2 * q + (lifts_only_negatives(q) ? 0 : x); };
    return std::max<Magnitude>(q - 1, terms * scaled(lifted(a), lifted(b), 52));
  }

  double reciprocal = 1.0 / static_cast<double>(q);
};

/// The same with products by constants, for q < 2^47. Those take three multiplications and nothing
/// else: an odd factor times a positive word has a lower limb that is not zero, so the carry of
/// Montgomery's reduction is always 1.
struct Montgomery52 : Sums52 {
  static constexpr u64 limit = (u64{1} << 50) - limb_transforms_below;
  using Sums52::Sums52;

  /// A multiple of q, above `limit` and at most 2^50.
  static constexpr u64 lift(u64 modulus) noexcept { return (u64{1} << 50) / modulus * modulus; }

  constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) const noexcept {
    const u64 residue = modulus.multiply(w, u64{1} << radix_bits);
    const u64 factor = residue + ((residue % 2 - 1) & q);
    return {static_cast<i64>(factor), static_cast<i64>(0 - factor * inverse)};
  }
  constexpr Magnitude twiddled(Magnitude /*a*/) const noexcept { return q - 1; }
  constexpr Magnitude reduced(Magnitude a) const noexcept {
    return q / 2 + 1 + scaled(a + lift(q) + q, q, 53);
  }

  /// 2^52 / q, rounded.
  i64 reciprocal = static_cast<i64>(((u64{1} << 52) + q / 2) / q);
};

/// `Split64` for q >= 2^51, with sums of products in two limbs, and a rough reduction.
struct Sums104 : Split64 {
  static constexpr int radix_bits = 104;
  static constexpr bool is_rough = true;
  using Split64::Split64;

  constexpr Magnitude reduced(Magnitude a) const noexcept {
    return q / 2 + (u64{1} << 48) + scaled(a + (u64{1} << 48), 1, 14);
  }
  constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) const noexcept {
    return terms > 512 || a >= 2 * q || b >= 2 * q ? Magnitude::unbounded : q - 1;
  }

  static constexpr RoughReciprocal reciprocal_of(u64 modulus) noexcept {
    const int bits = 64 - std::countl_zero(modulus);
    return {static_cast<i16>(binary_fraction(1, modulus, bits + 14)), static_cast<i16>(bits - 34)};
  }
  RoughReciprocal rough = reciprocal_of(q);
};

}  // namespace model
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

/// The model of a set's vectors for moduli from `doubles_end` on.
template <class Isa>
using WidestModel = std::conditional_t<Isa::has_ifma, model::Sums104, model::Split64>;
template <class Isa>
inline constexpr u64 doubles_end = Isa::has_ifma ? one_limb_below : doubles_below;

/// The model of a set's 64-bit lanes for a q that the compiler knows, and that of its checksums.
template <class Isa, u64 q>
using WideModel =
    FixedModel<std::conditional_t<(q >= doubles_end<Isa>), WidestModel<Isa>,
                                  std::conditional_t<(Isa::has_ifma && q < limb_transforms_below),
                                                     model::Montgomery52, model::Double53>>,
               q>;
template <class Isa, u64 q>
using WideSumsModel = std::conditional_t<(Isa::has_ifma && q < one_limb_below),
                                         FixedModel<model::Sums52, q>, WideModel<Isa, q>>;

}  // namespace ringfence::detail
