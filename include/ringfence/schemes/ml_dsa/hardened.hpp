// What the two passes of hardened signing and verification do: see docs/hardened.md.
#pragma once

#include "ringfence/compose/hardened.hpp"
#include "ringfence/compose/policies/witnessed.hpp"
#include "ringfence/schemes/ml_dsa/sign.hpp"
#include "ringfence/schemes/ml_dsa/stream.hpp"
#include "ringfence/schemes/ml_dsa/verify.hpp"

namespace ringfence::detail::ml_dsa {

/// Fails unless `y` is ExpandMask(ρ″, κ) for the κ of some attempt. Its first bytes tell which.
template <ParameterSet P>
RINGFENCE_NOINLINE void require_mask(auto& ops, const auto& y, const auto& rho_second) {
  for (size_t kappa = 0; kappa < max_attempts * P.l; kappa += P.l) {
    const ByteArray<2> nonce{static_cast<u8>(kappa), static_cast<u8>(kappa >> 8)};
    if (!ops.passes(same(y.bytes.template first<32>(), ops.hash(H<32>, rho_second, nonce))))
      continue;
    const auto mask = ops.sample(expand_mask<P>(rho_second, kappa));
    for (size_t j = 0; j < P.l; ++j) ops.require_of_key(same(y[j].bytes, mask[j].bytes));
    return;
  }
  ops.note(Status::invalid_signature);
}

/// Fails unless the hints lead from A·z - c·t1·2^d, which is A·y - c·s2 + c·t0, to the high bits of
/// A·y, and the tests on both pass. It writes those bits to `w1`.
template <ParameterSet P>
RINGFENCE_NOINLINE void require_hints(auto& ops, const auto& w1, const auto& A_hat, const auto& key,
                                      const auto& y, const auto& c_hat, const auto& sigma_h) {
  const auto s2_hat = ops.open(key.s2_hat);
  const auto t0_hat = ops.open(key.t0_hat);
  const auto y_hat = ops.ntt(y);
  Hints<P.k> h;
  ops.read(h, sigma_h);
  for (size_t i = 0; i < P.k; ++i) {
    auto w = ops.inverse_ntt(dot(A_hat[i], y_hat));
    const auto high = w1_encode(ops, high_bits<P>(w));
    w -= ops.inverse_ntt(product(c_hat, s2_hat[i]));
    ops.require_of_key(norm_below<P.gamma2 - P.beta>(low_bits<P>(w)));
    const auto ct0 = ops.inverse_ntt(product(c_hat, t0_hat[i]));
    ops.require_of_key(norm_below<P.gamma2>(ct0));
    w += ct0;
    ops.write(w1[i], use_hint<P>(h[i], w));
    ops.require_of_key(same(w1[i].bytes, high));
  }
}

/// Verifies a signature with the secret key, and tests what only its signer can: that it hides a
/// mask of this seed, and that its attempt was rightly accepted. Then FIPS 204 would give it out.
///
/// It works from the signature alone. Nothing of the attempt is kept, and no signature is made.
template <ParameterSet P, class Ops>
RINGFENCE_NOINLINE void audit(Ops& ops, FixedBytes<P.sigma_size> sigma, const auto& sk,
                              FixedBytes<64> mu, const String<Ops, 32>& rnd) {
  using High = HighBits<q, P.gamma2>;
  const auto& key = signing_key<P>(sk);
  const auto A_hat = ops.open(key.A_hat);
  const auto s1_hat = ops.open(key.s1_hat);
  const auto [c_tilde, z, sigma_h] = sig_decode<P>(sigma);
  const auto c_hat = ops.ntt(sample_in_ball<P>(c_tilde));

  String<Ops, decltype(z.bytes)::extent> y_bytes;
  const auto y = packed_vector<BitPack<P.gamma1 - 1, P.gamma1>, P.l>(y_bytes);
  for (size_t j = 0; j < P.l; ++j) {
    auto entry = ops.decode(z[j]);
    ops.require_of_key(norm_below<P.gamma1 - P.beta>(entry));
    entry -= ops.inverse_ntt(product(c_hat, s1_hat[j]));
    ops.write(y[j], entry);
  }
  require_mask<P>(ops, y, ops.hash(H<64>, key.K, rnd, mu));

  String<Ops, P.k * encoded_size<High>> w1;
  require_hints<P>(ops, packed_vector<High, P.k>(w1), A_hat, key, y, c_hat, sigma_h);
  ops.require_of_key(same(c_tilde, ops.hash(H<P.lambda / 4>, mu, w1)));
}

/// Each pass's own μ. Both are known before the signature is written, perhaps over the message.
template <class Keccak>
class Representatives : public Plan {
 protected:
  using HashOps = HashingOps<HashUnit<Keccak, on_stack>>;

  /// `foreign` is the status for a stream that was started with another key.
  RINGFENCE_NOINLINE void hash(size_t pass, FixedBytes<64> tr, const auto& message,
                               Status foreign) {
    require_frame_below(this);
    (*own_)[pass].status = run<HashOps>([&](HashOps& ops) {
      const auto& M_prime = format(ops, message);
      ops.require(key_parts_agree(tr_of(M_prime, tr), tr), foreign);
      if (!ops.failed()) ops.copy((*own_)[pass].mu, representative(ops, tr, M_prime));
    });
  }

  FixedBytes<64> mu(size_t pass) const { return (*own_)[pass].mu; }
  Status status(size_t pass) const { return (*own_)[pass].status; }

 private:
  /// A status lies between the two, so no stray wipe can make both zero unseen.
  struct Own {
    ByteArray<64> mu{};
    Status status = Status::fault_detected;
  };
  Secret<std::array<Own, 2>> own_;
};

/// The plan of signing: sign, and audit the signature.
template <ParameterSet P, class Ops>
class Signing : public Representatives<typename Ops::Keccak> {
 public:
  void begin(size_t pass, const auto& sk, const auto& message, Bytes sigma,
             const auto& /*random*/) {
    this->hash(pass, signing_key<P>(material(sk)).tr, message,
               sigma.size() == P.sigma_size ? Status::invalid_key : Status::wrong_length);
  }

  RINGFENCE_NOINLINE Status first(const auto& sk, const auto& /*message*/, MutableBytes sigma,
                                  auto& random) {
    require_frame_below(this);
    return run<Ops>([&](Ops& ops) {
      ops.note(this->status(0));
      sign<P>(ops, sigma, material(sk), Given{this->mu(0)}, random);
    });
  }

  RINGFENCE_NOINLINE Status second(const auto& sk, const auto& /*message*/, Bytes sigma,
                                   auto& random) {
    require_frame_below(this);
    return run<Ops>([&](Ops& ops) {
      ops.note(this->status(1));
      ops.require(sigma.size() == P.sigma_size, Status::wrong_length);
      String<Ops, 32> rnd;
      ops.draw(rnd, random);
      if (!ops.failed()) audit<P>(ops, sigma.first<P.sigma_size>(), material(sk), this->mu(1), rnd);
    });
  }
};

/// The plan of verification. A fault that makes it refuse is harmless, so the matrix and tr are
/// computed once: no signature can be made for wrong ones without the secret key.
///
/// The first pass is a checked verification, and leaves a copy of w1. The second makes every test
/// again, from that and its own signature. It also confirms that the first worked from this
/// signature, and the term c·t1, without which anyone could sign.
template <ParameterSet P, class E, class Memory>
class Verification : public Representatives<typename KeccakOf<E>::Type> {
  using Base = Representatives<typename KeccakOf<E>::Type>;
  using Ops = TestifyingOps<std::conditional_t<Pipeline<E>::checked, E, CheckedNTT<E>>, Memory>;

 public:
  void begin(size_t pass, const auto& pk, const auto& message, Bytes sigma) {
    if (pass == 0) take_tr(verifying_key<P>(material(pk)).tr);
    this->hash(pass, *tr_, message,
               sigma.size() == P.sigma_size ? Status::invalid_signature : Status::wrong_length);
  }

  RINGFENCE_NOINLINE Status first(const auto& pk, const auto& /*message*/, Bytes sigma) {
    require_frame_below(this);
    if (this->status(0) != Status::ok) return this->status(0);
    return hear(0, [&](Ops& ops) {
      const auto& key = verifying_key<P>(material(pk));
      using Key = VerifyingKey<decltype((key.A_hat)), decltype((key.minus_t1_hat)), FixedBytes<64>>;
      verify<P>(ops, Key{key.A_hat, key.minus_t1_hat, *tr_}, Given{this->mu(0)}, sigma);
    });
  }

  RINGFENCE_NOINLINE Status second(const auto& pk, const auto& /*message*/, Bytes sigma) {
    require_frame_below(this);
    if (this->status(1) != Status::ok) return this->status(1);
    if (sigma.size() != P.sigma_size) return Status::wrong_length;
    return hear(1, [&](Ops& ops) {
      const auto [c_tilde, sigma_z, sigma_h] = sig_decode<P>(sigma.first<P.sigma_size>());
      const auto z = ops.decode(norm_below<P.gamma1 - P.beta>(sigma_z));
      const auto h = ops.decode(sigma_h);
      const auto mu = this->mu(1);
      const auto c_tilde_prime = ops.start_hash(H<P.lambda / 4>, mu, w1_);
      ops.testify(z);
      ops.testify(h);
      add_terms(ops, ops.ntt(sample_in_ball<P>(c_tilde)),
                verifying_key<P>(material(pk)).minus_t1_hat);
      ops.accept_if(z.is_small, ops.equal(c_tilde, c_tilde_prime), h.are_well_formed);
    });
  }

  u32 flaws() const {
    const auto& [first, second] = *testimonies_;
    return mismatch(first.signature, second.signature) | mismatch(first.terms, second.terms);
  }

 private:
  RINGFENCE_NOINLINE void take_tr(const auto& tr) {
    require_frame_below(this);
    typename Base::HashOps ops;
    if constexpr (requires { tr.key; }) ops.copy(*tr_, ops.hash(tr.function, tr.key));
    if constexpr (!requires { tr.key; }) ops.copy(*tr_, tr);
  }

  /// Adds up c·t1[i]. An ordinary key's rows are added first, which saves their transforms.
  void add_terms(Ops& ops, const auto& c_hat, const auto& t1_hat) {
    const auto add = [&](const auto& factor) {
      testimonies_->back().terms += ops.multiply(product(c_hat, factor)).tracked().checksum;
    };
    if constexpr (requires { t1_hat.x; }) {
      auto rows = ops.decode(t1_hat.x[0]);
      for (size_t i = 1; i < P.k; ++i) rows += t1_hat.x[i];
      add(ntt_of(rows));
    } else {
      for (const auto& row : t1_hat) add(row);
    }
  }

  RINGFENCE_INLINE Status hear(size_t pass, auto body) {
    examine<Ops>(body, (*testimonies_)[pass], w1_.view().data());
    const Findings& found = (*testimonies_)[pass].found;
    if (found.cause != 0) return static_cast<Status>(found.cause ^ static_cast<u32>(Status::ok));
    return found.records.front().total() == 0 ? Status::ok : Status::invalid_signature;
  }

  Secret<std::array<Testimony<typename Ops::Sum>, 2>> testimonies_;
  Secret<ByteArray<64>> tr_;
  String<Ops, P.k * encoded_size<HighBits<q, P.gamma2>>> w1_;
};

}  // namespace ringfence::detail::ml_dsa
