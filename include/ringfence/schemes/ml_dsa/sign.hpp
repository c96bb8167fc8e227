// ML-DSA signing (FIPS 204, sections 5.2, 5.4.1 and 6.2).
#pragma once

#include "ringfence/schemes/ml_dsa/message.hpp"

namespace ringfence::detail::ml_dsa {

/// What signing needs of its key. An ordinary key describes these, and a prepared key stores them.
template <class Matrix, class S1, class S2, class T0, class Seed, class Hash>
struct SigningKey {
  Matrix A_hat;
  S1 s1_hat;
  S2 s2_hat;
  T0 t0_hat;
  Seed K;
  Hash tr;
};

template <ParameterSet P, class Transformed>
using PreparedSk = SigningKey<StoredMatrix<Transformed, P.k, P.l>, StoredVector<Transformed, P.l>,
                              StoredVector<Transformed, P.k>, StoredVector<Transformed, P.k>,
                              ByteArray<32>, ByteArray<64>>;

/// Lines 1 to 5 of ML-DSA.Sign_internal. Most attempts end early, so the vectors are left lazy.
template <ParameterSet P>
auto signing_key(FixedBytes<P.sk_size> sk) {
  const auto [rho, K, tr, s1, s2, t0] = sk_decode<P>(sk);  // line 1
  return SigningKey{expand_a<P>(rho),                      // line 5
                    ntt_of(s1),                            // line 2
                    ntt_of(s2),                            // line 3
                    ntt_of(t0),                            // line 4
                    K,
                    tr};
}

template <ParameterSet P, class Transformed>
const auto& signing_key(const PreparedSk<P, Transformed>& key) {
  return key;
}

template <ParameterSet P, class Transformed>
void prepare(auto& ops, PreparedSk<P, Transformed>& out, FixedBytes<P.sk_size> sk) {
  const auto key = signing_key<P>(sk);
  ops.store(out.A_hat, key.A_hat);
  ops.store(out.s1_hat, key.s1_hat);
  ops.store(out.s2_hat, key.s2_hat);
  ops.store(out.t0_hat, key.t0_hat);
  ops.copy(out.K, key.K);
  ops.copy(out.tr, key.tr);
}

/// A sound key fails this often with probability below 2^-256 (Appendix C).
inline constexpr size_t max_attempts = 1000;

/// ML-DSA.Sign_internal (Algorithm 7). An attempt ends at the first entry that fails a test.
template <ParameterSet P, class Ops>
RINGFENCE_NOINLINE void sign_internal(Ops& ops, MutableBytes sigma, const auto& sk,
                                      const FormattedMessage& M_prime, const String<Ops, 32>& rnd) {
  const auto [sigma_c_tilde, sigma_z, sigma_h] = sig_encode<P>(sigma.first<P.sigma_size>());
  const auto& key = signing_key<P>(sk);  // lines 1 to 5
  const auto A_hat = ops.open(key.A_hat);
  const auto s1_hat = ops.open(key.s1_hat);
  const auto s2_hat = ops.open(key.s2_hat);
  const auto t0_hat = ops.open(key.t0_hat);
  const auto mu = representative(ops, key.tr, M_prime);     // line 6
  const auto rho_second = ops.hash(H<64>, key.K, rnd, mu);  // line 7
  auto masks = ops.sample_in_turn(expand_mask<P>(rho_second));

  for (size_t kappa = 0; kappa < max_attempts * P.l && !ops.failed(); kappa += P.l) {  // 8, 10, 31
    const auto y = masks.at(kappa);                                                    // line 11
    auto w = ops.inverse_ntt(matrix_product(A_hat, ops.cache(ntt_of(y))));             // line 12
    const auto w1 = high_bits<P>(w);                                                   // line 13
    const auto c_tilde = ops.hash(H<P.lambda / 4>, mu, w1_encode(ops, w1));            // line 15
    const auto c_hat = ops.ntt(sample_in_ball<P>(c_tilde));  // lines 16 and 17

    bool valid = true;
    for (size_t i = 0; valid && i < P.k; ++i) {
      w[i] -= ops.inverse_ntt(product(c_hat, s2_hat[i]));     // line 19; w is now w - ⟨⟨cs2⟩⟩
      const auto r0 = low_bits<P>(w[i]);                      // line 21
      valid = ops.passes(norm_below<P.gamma2 - P.beta>(r0));  // line 23
    }
    for (size_t j = 0; valid && j < P.l; ++j) {
      auto z = ops.inverse_ntt(product(c_hat, s1_hat[j]));   // line 18
      z += y[j];                                             // line 20
      valid = ops.passes(norm_below<P.gamma1 - P.beta>(z));  // line 23
      ops.write(sigma_z[j], z);                              // line 33
    }
    if (!valid) continue;

    Hints<P.k> h;
    for (size_t i = 0; valid && i < P.k; ++i) {
      const auto ct0 = ops.inverse_ntt(product(c_hat, t0_hat[i]));  // line 25
      ops.write(h[i], make_hint<P>(ct0, w[i]));                     // line 26
      valid = ops.passes(norm_below<P.gamma2>(ct0));                // line 28
    }
    if (!valid || !ops.passes(ones_at_most<P.omega>(h))) continue;  // line 28

    ops.copy(sigma_c_tilde, c_tilde);  // line 33
    ops.write(sigma_h, h);
    return;
  }
  ops.note(Status::invalid_key);
}

/// ML-DSA.Sign (Algorithm 2), or for a `Prehashed` message
/// HashML-DSA.Sign (Algorithm 4). For the deterministic variant, `random` gives zeros.
template <ParameterSet P, class Ops>
void sign(Ops& ops, MutableBytes sigma, const auto& sk, const auto& message, auto& random) {
  const auto& M_prime = format(ops, message);  // lines 1 to 3, and 10
  const auto& key = signing_key<P>(sk);
  ops.require(sigma.size() == P.sigma_size, Status::wrong_length);
  if (M_prime.tr != nullptr) ops.require_of_key(same(tr_of(M_prime, key.tr), key.tr));
  String<Ops, 32> rnd;
  ops.draw(rnd, random);                           // line 5
  if (ops.failed()) return;                        // lines 6 to 8
  sign_internal<P>(ops, sigma, sk, M_prime, rnd);  // line 11
}

}  // namespace ringfence::detail::ml_dsa
