// Claims about the size of a polynomial, which a policy tests in constant time, and ML-DSA's hints.
#pragma once

#include "ringfence/compose/vocabulary/packing.hpp"
#include "ringfence/encode/detail/hints.hpp"
#include "ringfence/encode/detail/rounding.hpp"

namespace ringfence::detail::compose {

/// ‖x‖∞ < `Bound`.
template <i32 Bound, class T>
struct NormBelow {
  const T& x;
};

template <i32 Bound, class T>
auto norm_below(const T& x) {
  return NormBelow<Bound, T>{x};
}

/// The remainders of x mod 2·`Gamma2`, centred. Only their norm can be taken.
template <i32 Gamma2, class T>
struct LowPart {
  const T& x;
};

/// One bit for each coefficient of `K` polynomials.
template <size_t K>
class Hints {
 public:
  ByteArray<32>& operator[](size_t i) noexcept { return (*rows_)[i]; }
  HintRows<K>& rows() noexcept { return *rows_; }
  const HintRows<K>& rows() const noexcept { return *rows_; }

 private:
  SecretScratch<HintRows<K>> rows_;
};

/// At most `Omega` hints are set.
template <size_t Omega, size_t K>
struct OnesAtMost {
  const Hints<K>& hints;
};

template <size_t Omega, size_t K>
auto ones_at_most(const Hints<K>& hints) {
  return OnesAtMost<Omega, K>{hints};
}

/// Bytes that list at most `Omega` hints by their positions.
template <size_t Omega, size_t K, class View>
struct PackedHints {
  View bytes;
};

/// Where the high bits of r and of r + z differ.
template <i32 Gamma2, class R, class Z>
struct Carries {
  const R& r;
  const Z& z;
};

/// The high bits of a vector, corrected by hints. `row(i)` gives its entry i as a value.
template <i32 Gamma2, class AllHints, class Row>
struct Hinted {
  const AllHints& hints;
  const Row& row;
};

/// The same for one polynomial.
template <i32 Gamma2, class R>
struct HintedEntry {
  const ByteArray<32>& hints;
  const R& r;
};

// How a unit does these things. `flaws_in` is zero if a claim holds.

template <class Unit, i32 Gamma2>
using RoundingOf = Rounding<typename Unit::Ring, typename Unit::Backend, Gamma2>;

template <class Unit, i32 Bound, Held T>
u32 flaws_in(Unit& /*unit*/, const NormBelow<Bound, T>& claim) {
  return norm_flaws<Bound, typename Unit::Backend>(tracked(claim.x).value);
}

template <class Unit, i32 Bound, i32 Gamma2, class T>
u32 flaws_in(Unit& /*unit*/, const NormBelow<Bound, LowPart<Gamma2, T>>& claim) {
  return RoundingOf<Unit, Gamma2>::template low_bits_too_large<Bound>(tracked(claim.x.x).value);
}

template <size_t Omega, size_t K>
u32 flaws_in(auto& /*unit*/, const OnesAtMost<Omega, K>& claim) {
  return (u32{Omega} - count_hints(claim.hints.rows())) >> 31;
}

template <class Unit, i32 Gamma2, class R, class Z>
void put(Unit& /*unit*/, ByteArray<32>& out, const Carries<Gamma2, R, Z>& in) {
  RoundingOf<Unit, Gamma2>::make_hints(out, tracked(in.r).value, tracked(in.z).value);
}

template <class Unit, class Coding, class View, i32 Gamma2, class R>
void put(Unit& /*unit*/, const Packed<Coding, View>& out, const HintedEntry<Gamma2, R>& in) {
  RoundingOf<Unit, Gamma2>::use_hints(out.bytes, tracked(in.r).value, in.hints);
}

template <size_t Omega, size_t K, class View>
void put(auto& /*unit*/, const PackedHints<Omega, K, View>& out, const Hints<K>& hints) {
  declassify(std::span(hints.rows()), "the hints of an accepted attempt are part of the signature");
  pack_hints<Omega, K>(out.bytes, hints.rows());
}

}  // namespace ringfence::detail::compose
