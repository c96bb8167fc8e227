// The sums of sums_m4.hpp for leaves of degree 3.
#pragma once

#include "ringfence/check/kernels/sums_m4.hpp"
#include "ringfence/ntt/kernels/triples_m4.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

template <u64 q>
RINGFENCE_INLINE void write_totals(Zq<q>* out, const i64 (&sums)[3]) {
  RINGFENCE_UNROLL
  for (size_t k = 0; k < 3; ++k) out[k] = reduce_total<q>(sums[k]);
}

template <TripleRing Ring, size_t Point, bool Ranged, class T>
RINGFENCE_VERDICT u32 weighted_sums(Isa /*isa*/, Zq<Ring::q>* out, const T* values) {
  using Term = Summand<Ring, T>;
  const auto* table = weights<Ring, Point, Term::weighing, 1, 0>();
  const u32 zeroed = reads_as_zero(table, Ring::leaves);
  const Word32* x = registers_of(values);
  const Word32* w = registers_of(table);
  RangeTest<Term, sizeof(T)> range;
  i64 sums[3]{};
  for (const Word32* volatile end = x + Ring::n / 2; x < end;
       x = opaque(x + 24), w = opaque(w + 8)) {
    RINGFENCE_UNROLL
    for (size_t pair = 0; pair < 8; ++pair) {
      const u32 factors = read(w + pair);
      const u32 words[3] = {read(x + 3 * pair), read(x + 3 * pair + 1), read(x + 3 * pair + 2)};
      add_half_product<false, false>(sums[0], words[0], factors);
      add_half_product<true, false>(sums[1], words[0], factors);
      add_half_product<false, false>(sums[2], words[1], factors);
      add_half_product<true, true>(sums[0], words[1], factors);
      add_half_product<false, true>(sums[1], words[2], factors);
      add_half_product<true, true>(sums[2], words[2], factors);
      if constexpr (Ranged) {
        RINGFENCE_UNROLL
        for (const u32 word : words) range.include(word);
      }
    }
  }
  const u32 anomalies = zeroed | (Ranged ? range.violated() : 0);
  write_totals(out, sums);
  return anomalies;
}

/// The five coefficients of a leaf's product as plain polynomials, each times its weight.
template <bool Second>
RINGFENCE_INLINE void add_leaf_product(i64 (&sums)[3], const Triple<Second>& a,
                                       const Triple<Second>& b, const volatile i16* low,
                                       const volatile i16* high) {
  const auto weight = static_cast<u32>(*low);
  add_product(sums[0], a.template times<0, 0>(b), weight);
  add_product(sums[1], a.template times<0, 1>(b, a.template times<1, 0>(b)), weight);
  add_product(sums[2],
              a.template times<0, 2>(b, a.template times<1, 1>(b, a.template times<2, 0>(b))),
              weight);
  const auto wrapped = static_cast<u32>(*high);
  add_product(sums[0], a.template times<1, 2>(b, a.template times<2, 1>(b)), wrapped);
  add_product(sums[1], a.template times<2, 2>(b), wrapped);
}

template <TripleRing Ring, size_t Point, size_t Terms>
  requires(Terms == 1)
RINGFENCE_VERDICT u32 product_sums(Isa /*isa*/, Zq<Ring::q>* out, std::array<const i16*, Terms> a,
                                   std::array<const i16*, Terms> b) {
  const i16* low = weights<Ring, Point, Weighing::spectrum, 1, 0>();
  const i16* high = weights<Ring, Point, Weighing::wrapped, 1, 0>();
  const u32 anomalies = reads_as_zero(low, Ring::leaves) | reads_as_zero(high, Ring::leaves);
  i64 sums[3]{};
  for (const i16* end = low + Ring::leaves; low < end; low = opaque(low + 2), high += 2) {
    const Word32* x = registers_of(a[0]);
    const Word32* y = registers_of(b[0]);
    add_leaf_product(sums, Triple<false>(x), Triple<false>(y), low, high);
    add_leaf_product(sums, Triple<true>(x), Triple<true>(y), low + 1, high + 1);
    m4::advance(a, 6);
    m4::advance(b, 6);
  }
  write_totals(out, sums);
  return anomalies;
}

}  // namespace ringfence::detail::m4
#endif
