// The auxiliary algorithms of ML-KEM (FIPS 203, section 4). Each only describes its result, which a
// policy computes where it is used, fused with its neighbours: see docs/compose.md.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/schemes/ml_kem/parameters.hpp"

namespace ringfence::detail::ml_kem {

using namespace compose;

/// Equations 4.4 and 4.5.
inline constexpr HashFunction<sha3_kind<256>, 32> H;
inline constexpr HashFunction<shake256_kind, 32> J;
inline constexpr HashFunction<sha3_kind<512>, 64> G;

/// PRF (equation 4.3) for `Count` values of N, from this one on. η comes from the sampler.
template <size_t Count>
auto prf(const auto& s, size_t N) {
  return streams<Count, 1>(s, N);
}

/// ByteDecode_d (Algorithm 6), of one polynomial or of a vector.
template <int d>
auto byte_decode(auto&& B) {
  constexpr size_t count = decltype(view(B))::extent / (32 * size_t{d});
  if constexpr (count == 1) return packed<Verbatim<d>>(B);
  if constexpr (count != 1) return packed_vector<Verbatim<d>, count>(B);
}

/// ByteEncode_d (Algorithm 5) into B, of what the policy is told to `write` there.
template <int d>
auto byte_encode(auto&& B) {
  return byte_decode<d>(B);
}

/// Compress_d (equation 4.7).
template <int d>
auto compress(const auto& x) {
  return coded<Compressed<d>>(x);
}

/// Decompress_d (equation 4.8).
template <int d>
auto decompress(auto y) {
  return read_as<Compressed<d>>(y);
}

/// The matrix whose entry (i, j) is SampleNTT(ρ ‖ j ‖ i) (Algorithm 7).
template <size_t k>
auto sample_ntt(FixedBytes<32> rho) {
  return UniformMatrix<k, k, 12>{rho};
}

/// SamplePolyCBD_η (Algorithm 8), of each output of `prf`.
template <int eta>
auto sample_poly_cbd(auto B) {
  return sampled<Binomial<eta>>(B);
}

}  // namespace ringfence::detail::ml_kem
