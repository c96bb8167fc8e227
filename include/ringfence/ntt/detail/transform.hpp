// The transforms of a ring that is known at compile time, and the fused product that is made of
// them.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/ntt/detail/passes.hpp"
#include "ringfence/ntt/detail/tables.hpp"

namespace ringfence::detail {

/// Whether a product is *fused*: large rings gain most, and it is more code for firmware.
template <class Ring>
inline constexpr bool multiplies_fused =
    has_vectors && TransformOf<Ring>::exists && Ring::leaf_degree == 1 && Ring::n >= 1024 &&
    sizeof(LaneWord<Ring::q>) >= 4;

/// No caller sees the spectra of a fused product, so they can have a bit less room.
template <u64 q>
using FusedWord = std::conditional_t<(q >> 31) == 0, i32, i64>;

/// The model of Harvey's unsigned butterflies, for fused products whose q leaves signed words too
/// little room, or none: one of 29 to 31 bits, or of 62. Values are below twice `span`, which a
/// difference adds and a reduction takes off.
template <u64 Q>
struct Harvey : model::Base {
  using Word = FusedWord<Q>;
  using Entry = Word;
  static constexpr int radix_bits = sizeof(Word) == 4 ? 32 : model::Sums104::radix_bits;
  static constexpr u64 span = std::bit_width(Q) == 31 ? Q : 2 * Q;
  static constexpr u64 limit = 2 * span - 1;
  using Base::Base;

  static constexpr Multiplier<Entry> multiplier(const Modulus& modulus, u64 w) noexcept {
    const u64 fraction = modulus.divide({w, 0}).quotient;
    return {static_cast<Word>(w), static_cast<Word>(fraction >> (64 - 8 * sizeof(Word)))};
  }
  static constexpr Magnitude twiddled(Magnitude /*a*/) noexcept { return span - 1; }
  static constexpr Magnitude reduced(Magnitude a) noexcept { return (a < 2 * Q ? Q : span) - 1; }
  static constexpr Magnitude folded(Magnitude terms, Magnitude a, Magnitude b) noexcept {
    return terms > 1 || a >= span || b >= span ? Magnitude::unbounded : span - 1;
  }

  Word reciprocal = 0;  ///< it needs none
};

/// Room for the two spectra of a product, in one part in `Parts` of the stack's limit. The first is
/// in the memory of the result, if that can hold it.
template <class Ring, size_t Parts>
class ProductRoom {
  using Word = std::conditional_t<multiplies_fused<Ring>, FusedWord<Ring::q>, LaneWord<Ring::q>>;
  static constexpr bool in_place = sizeof(Word) == sizeof(Zq<Ring::q>);

 public:
  Word* first(typename Ring::Poly& out) {
    return in_place ? reinterpret_cast<Word*>(out.data()) : spectra_->back().data();
  }
  Word* second() { return spectra_->front().data(); }

 private:
  Scratch<std::array<std::array<Word, Ring::n>, in_place ? 1 : 2>, Parts> spectra_;
};

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/ntt/kernels/transform.inl"
#include "ringfence/arch/instantiate.inl"
#define RINGFENCE_KERNELS "ringfence/ntt/kernels/fused_product.inl"
#include "ringfence/arch/instantiate.inl"
