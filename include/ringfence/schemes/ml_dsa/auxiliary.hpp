// The auxiliary functions of ML-DSA (FIPS 204, section 7). Each only describes its result, which a
// policy computes where it is used, fused with its neighbours: see docs/compose.md.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/schemes/ml_dsa/parameters.hpp"

namespace ringfence::detail::ml_dsa {

using namespace compose;

/// H(·, Size) of section 3.7.
template <size_t Size>
inline constexpr HashFunction<shake256_kind, Size> H;

// Section 7.1. Bytes that are given a coding can be both read and written.

/// SimpleBitPack and SimpleBitUnpack (Algorithms 16 and 18), for coefficients in [0, b].
template <u32 b>
using SimpleBitPack = Verbatim<std::bit_width(b)>;

/// BitPack and BitUnpack (Algorithms 17 and 19), for coefficients in [-a, b].
template <i32 a, i32 b>
using BitPack = Offset<a, b>;

/// HintBitPack and HintBitUnpack (Algorithms 20 and 21).
template <ParameterSet P, class View>
auto hint_bit_pack(View y) {
  return PackedHints<P.omega, P.k, View>{y};
}

// Section 7.2. Decoding gives the parts to read, and encoding gives the same parts to write.

/// pkDecode (Algorithm 23): ρ and t1.
template <ParameterSet P>
auto pk_decode(auto pk) {
  using T1 = SimpleBitPack<(1 << (std::bit_width(u32{q - 1}) - d)) - 1>;
  const auto [rho, z] = split<32, P.k * encoded_size<T1>>(pk);
  return Several{rho, packed_vector<T1, P.k>(z)};
}

/// pkEncode (Algorithm 22).
template <ParameterSet P>
auto pk_encode(std::span<u8, P.pk_size> pk) {
  return pk_decode<P>(pk);
}

/// skDecode (Algorithm 25): ρ, K, tr, s1, s2 and t0.
template <ParameterSet P>
auto sk_decode(auto sk) {
  using S = BitPack<P.eta, P.eta>;
  using T0 = BitPack<(1 << (d - 1)) - 1, 1 << (d - 1)>;
  const auto [rho, K, tr, y, z, w] =
      split<32, 32, 64, P.l * encoded_size<S>, P.k * encoded_size<S>, P.k * encoded_size<T0>>(sk);
  return Several{
      rho, K, tr, packed_vector<S, P.l>(y), packed_vector<S, P.k>(z), packed_vector<T0, P.k>(w)};
}

/// skEncode (Algorithm 24).
template <ParameterSet P>
auto sk_encode(std::span<u8, P.sk_size> sk) {
  return sk_decode<P>(sk);
}

/// sigDecode (Algorithm 27): c̃, z and h.
template <ParameterSet P>
auto sig_decode(auto sigma) {
  using Z = BitPack<P.gamma1 - 1, P.gamma1>;
  const auto [c_tilde, x, y] = split<P.lambda / 4, P.l * encoded_size<Z>, P.omega + P.k>(sigma);
  return Several{c_tilde, packed_vector<Z, P.l>(x), hint_bit_pack<P>(y)};
}

/// sigEncode (Algorithm 26).
template <ParameterSet P>
auto sig_encode(std::span<u8, P.sigma_size> sigma) {
  return sig_decode<P>(sigma);
}

/// w1Encode (Algorithm 28), of `high_bits` or `use_hint`.
RINGFENCE_INLINE auto w1_encode(auto& ops, const auto& w1) { return ops.encode(w1); }

// Section 7.3.

/// SampleInBall (Algorithm 29).
template <ParameterSet P>
auto sample_in_ball(const auto& rho) {
  return InBall<P.tau, P.lambda / 4>{view(rho)};
}

/// ExpandA (Algorithm 32), by RejNTTPoly (Algorithm 30).
template <ParameterSet P>
auto expand_a(FixedBytes<32> rho) {
  return UniformMatrix<P.k, P.l, 24>{rho};
}

/// ExpandS (Algorithm 33), by RejBoundedPoly (Algorithm 31): s1, and then s2.
template <ParameterSet P>
auto expand_s(FixedBytes<64> rho) {
  return BoundedVector<P.eta, P.l + P.k>{rho};
}

/// ExpandMask (Algorithm 34).
template <ParameterSet P>
auto expand_mask(const auto& rho, size_t mu = 0) {
  return sampled<BitPack<P.gamma1 - 1, P.gamma1>>(streams<P.l, 2>(rho, mu));
}

// Section 7.4.

/// Power2Round (Algorithm 35): r1 and r0.
auto power2round(const auto& r) {
  return Several{coded<UpperPart<std::bit_width(u32{q - 1}) - d, d>>(r), coded<LowerPart<d>>(r)};
}

/// HighBits (Algorithm 37).
template <ParameterSet P>
auto high_bits(const auto& r) {
  return coded<HighBits<q, P.gamma2>>(r);
}

/// LowBits (Algorithm 38).
template <ParameterSet P, class R>
auto low_bits(const R& r) {
  return LowPart<P.gamma2, R>{r};
}

/// MakeHint(-z, r + z) (Algorithm 39), which is MakeHint(z, r).
template <ParameterSet P, class Z, class R>
auto make_hint(const Z& z, const R& r) {
  return Carries<P.gamma2, R, Z>{r, z};
}

/// UseHint (Algorithm 40), for the vector whose entries are `r(i)`.
template <ParameterSet P, class AllHints, class Row>
auto use_hint(const AllHints& h, const Row& r) {
  return Hinted<P.gamma2, AllHints, Row>{h, r};
}

/// The same for one polynomial.
template <ParameterSet P, class R>
auto use_hint(const ByteArray<32>& h, const R& r) {
  return HintedEntry<P.gamma2, R>{h, r};
}

}  // namespace ringfence::detail::ml_dsa
