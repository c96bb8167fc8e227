// ML-DSA verification (FIPS 204, sections 5.3, 5.4.1 and 6.3). To return without `accept_if` is to
// return false.
//
// The inputs may be confidential, so all that comes from them is wiped (section 3.6.3), but for the
// matrix, which that section exempts.
#pragma once

#include "ringfence/schemes/ml_dsa/message.hpp"

namespace ringfence::detail::ml_dsa {

/// What verifying needs of its key. An ordinary key describes these, and a prepared key stores
/// them.
template <class Matrix, class Vector, class Hash>
struct VerifyingKey {
  Matrix A_hat;
  Vector minus_t1_hat;  ///< NTT(-t1·2^d)
  Hash tr;
};

template <ParameterSet P, class Transformed>
using PreparedPk = VerifyingKey<StoredMatrix<Transformed, P.k, P.l>, StoredVector<Transformed, P.k>,
                                ByteArray<64>>;

/// The lines of ML-DSA.Verify_internal that depend on the key alone.
template <ParameterSet P>
auto verifying_key(FixedBytes<P.pk_size> pk) {
  const auto [rho, t1] = pk_decode<P>(pk);           // line 1
  return VerifyingKey{expand_a<P>(rho),              // line 5
                      ntt_of(times<-(1 << d)>(t1)),  // line 9
                      key_hash(H<64>, pk)};          // line 6
}

template <ParameterSet P, class Matrix, class Vector, class Hash>
const auto& verifying_key(const VerifyingKey<Matrix, Vector, Hash>& key) {
  return key;
}

template <ParameterSet P, class Transformed>
void prepare(auto& ops, PreparedPk<P, Transformed>& out, FixedBytes<P.pk_size> pk) {
  const auto key = verifying_key<P>(pk);
  const auto tr = ops.open(key.tr);
  ops.store(out.A_hat, key.A_hat);
  ops.store(out.minus_t1_hat, key.minus_t1_hat);
  ops.copy(out.tr, tr);
}

/// ML-DSA.Verify_internal (Algorithm 8).
template <ParameterSet P>
RINGFENCE_NOINLINE void verify_internal(auto& ops, const auto& pk, const FormattedMessage& M_prime,
                                        Bytes sigma) {
  ops.require(sigma.size() == P.sigma_size, Status::wrong_length);  // section 3.6.2
  if (ops.failed()) return;
  const auto& key = verifying_key<P>(pk);  // lines 1, 5 and 6
  const auto tr = ops.open(key.tr);
  const auto A_hat = ops.open(key.A_hat);
  const auto minus_t1_hat = ops.open(key.minus_t1_hat);

  const auto [c_tilde, sigma_z, sigma_h] = sig_decode<P>(sigma.first<P.sigma_size>());  // line 2
  const auto z = ops.decode(norm_below<P.gamma1 - P.beta>(sigma_z));
  const auto h = ops.decode(sigma_h);                      // lines 3 and 4
  const auto mu = representative(ops, tr, M_prime);        // line 7
  const auto c_hat = ops.ntt(sample_in_ball<P>(c_tilde));  // line 8
  const auto z_hat = ops.cache(ntt_of(z));
  const auto w_approx = [&](size_t i) {  // line 9
    return ops.inverse_ntt(dot(A_hat[i], z_hat) + product(c_hat, minus_t1_hat[i]));
  };
  const auto w1 = w1_encode(ops, use_hint<P>(h, w_approx));            // line 10
  const auto c_tilde_prime = ops.start_hash(H<P.lambda / 4>, mu, w1);  // line 12

  ops.accept_if(z.is_small, ops.equal(ops.as_sampled(c_tilde), c_tilde_prime),  // line 13
                h.are_well_formed, h.were_applied, ops.equal(sigma.size(), P.sigma_size),
                ops.equal(tr_of(M_prime, view(tr)), tr));
}

/// ML-DSA.Verify (Algorithm 3), or for a `Prehashed` message
/// HashML-DSA.Verify (Algorithm 5).
template <ParameterSet P>
void verify(auto& ops, const auto& pk, const auto& message, Bytes sigma) {
  const auto& M_prime = format(ops, message);   // lines 1 to 5
  verify_internal<P>(ops, pk, M_prime, sigma);  // line 6
}

}  // namespace ringfence::detail::ml_dsa
