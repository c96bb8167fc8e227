// K-PKE, the encryption scheme inside ML-KEM (FIPS 203, section 5).
#pragma once

#include "ringfence/schemes/ml_kem/auxiliary.hpp"

namespace ringfence::detail::ml_kem::k_pke {

/// K-PKE.KeyGen (Algorithm 13).
template <ParameterSet P>
RINGFENCE_NOINLINE void key_gen(auto& ops, auto ek_pke, auto dk_pke, FixedBytes<32> d) {
  const auto rho_sigma = ops.hash(G, d, ByteArray<1>{P.k});
  const auto [rho, sigma] = split<32, 32>(rho_sigma);                        // line 1
  const auto A_hat = ops.cache(sample_ntt<P.k>(rho));                        // lines 3 to 7
  const auto s = ops.sample(sample_poly_cbd<P.eta1>(prf<P.k>(sigma, 0)));    // lines 8 to 11
  const auto e = ops.sample(sample_poly_cbd<P.eta1>(prf<P.k>(sigma, P.k)));  // lines 12 to 15
  const auto s_hat = ops.ntt(s);                                             // line 16

  const auto [ek_t, ek_rho] = split<384 * P.k, 32>(ek_pke);
  for (size_t i = 0; i < P.k; ++i) {
    auto t_hat = ops.multiply(dot(A_hat[i], s_hat));  // line 18
    t_hat += ops.ntt(e[i]);                           // lines 17 and 18
    ops.write(byte_encode<12>(ek_t)[i], t_hat);       // line 19
  }
  ops.copy(ek_rho, rho);                      // line 19
  ops.write(byte_encode<12>(dk_pke), s_hat);  // line 20
}

/// What K-PKE.Encrypt needs of its key. A prepared key stores both.
template <class Vector, class Matrix>
struct EncryptionKey {
  Vector t_hat;
  Matrix A_hat_transposed;
};

/// Lines 2 to 8 of K-PKE.Encrypt, which depend on the key alone.
template <ParameterSet P>
auto encryption_key(FixedBytes<P.ek_size()> ek_pke) {
  const auto [ek_t, rho] = split<384 * P.k, 32>(ek_pke);      // line 3
  return EncryptionKey{in_ntt_domain(byte_decode<12>(ek_t)),  // line 2
                       transposed(sample_ntt<P.k>(rho))};     // lines 4 to 8
}

/// K-PKE.Encrypt (Algorithm 14), given the parts of an `EncryptionKey`.
template <ParameterSet P>
RINGFENCE_NOINLINE void encrypt(auto& ops, auto c, const auto& t_hat, const auto& A_hat_transposed,
                                auto m, auto r) {
  const auto y = ops.sample(sample_poly_cbd<P.eta1>(prf<P.k>(r, 0)));       // lines 9 to 12
  const auto e1 = ops.sample(sample_poly_cbd<P.eta2>(prf<P.k>(r, P.k)));    // lines 13 to 16
  const auto e2 = ops.sample(sample_poly_cbd<P.eta2>(prf<1>(r, 2 * P.k)));  // line 17
  const auto y_hat = ops.ntt(y);                                            // line 18

  const auto [c1, c2] = split<32 * P.du * P.k, 32 * P.dv>(c);  // line 24
  for (size_t i = 0; i < P.k; ++i) {
    auto u = ops.inverse_ntt(dot(A_hat_transposed[i], y_hat));  // line 19
    u += e1[i];
    ops.write(byte_encode<P.du>(c1)[i], compress<P.du>(u));  // line 22
  }
  const auto mu = decompress<1>(byte_decode<1>(m));  // line 20
  auto v = ops.inverse_ntt(dot(t_hat, y_hat));       // line 21
  v += e2[0];
  v += mu;
  ops.write(byte_encode<P.dv>(c2), compress<P.dv>(v));  // line 23
}

/// Line 5 of K-PKE.Decrypt, which depends on the key alone. A prepared key stores it.
template <ParameterSet P>
auto decryption_key(FixedBytes<384 * P.k> dk_pke) {
  return in_ntt_domain(byte_decode<12>(dk_pke));
}

/// K-PKE.Decrypt (Algorithm 15), given that.
template <ParameterSet P>
RINGFENCE_NOINLINE void decrypt(auto& ops, auto m, const auto& s_hat, FixedBytes<P.c_size()> c) {
  const auto [c1, c2] = split<32 * P.du * P.k, 32 * P.dv>(c);  // lines 1 and 2
  const auto u = decompress<P.du>(byte_decode<P.du>(c1));      // line 3
  const auto v = decompress<P.dv>(byte_decode<P.dv>(c2));      // line 4
  const auto u_hat = ops.ntt(u);                               // line 6
  auto w = ops.decode(v);
  w -= ops.inverse_ntt(dot(s_hat, u_hat));
  ops.write(byte_encode<1>(m), compress<1>(w));  // line 7
}

/// Fails unless K-PKE.KeyGen can have made these keys: s and e = t - A·s must both be small.
template <ParameterSet P>
RINGFENCE_NOINLINE void check_keys(auto& ops, FixedBytes<P.ek_size()> ek_pke,
                                   FixedBytes<384 * P.k> dk_pke) {
  const auto [ek_t, rho] = split<384 * P.k, 32>(ek_pke);
  const auto A_hat = ops.cache(sample_ntt<P.k>(rho));
  const auto s_hat = ops.decode(decryption_key<P>(dk_pke));
  for (size_t i = 0; i < P.k; ++i) {
    auto minus_e_hat = ops.multiply(dot(A_hat[i], s_hat));
    minus_e_hat -= in_ntt_domain(byte_decode<12>(ek_t))[i];
    ops.require_of_key(norm_below<P.eta1 + 1>(ops.inverse_ntt(minus_e_hat)));
    ops.require_of_key(norm_below<P.eta1 + 1>(ops.inverse_ntt(s_hat[i])));
  }
}

}  // namespace ringfence::detail::ml_kem::k_pke
