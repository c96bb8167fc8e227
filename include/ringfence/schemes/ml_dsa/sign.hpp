// ML-DSA signing (FIPS 204, section 6.2).
#pragma once

#include "ringfence/encode/hints.hpp"
#include "ringfence/encode/rounding.hpp"
#include "ringfence/schemes/ml_dsa/keygen.hpp"
#include "ringfence/schemes/ml_dsa/message.hpp"

namespace ringfence::detail::ml_dsa {

/// The spectra of a secret key. Those of t0 are not kept: only the last attempt needs them.
template <class Set, class Transformed>
struct SigningKey {
  Matrix<Set, Transformed> a;
  std::array<Transformed, Set::l + Set::k> s;  ///< s1, then s2
};

template <class Set, class E>
class Signer : public Toolkit<E> {
  using Tools = Toolkit<E>;
  using Sk = typename Set::SecretFormat;
  using Sigma = typename Set::SignatureFormat;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  using Round = Rounding<MlDsaRing, Backend, Set::gamma2>;
  using PackZ = typename Tools::template Pack<typename Set::Z>;
  using Challenge = Ball<typename Tools::Poly, Set::tau>;
  using SignatureOut = std::span<u8, Sigma::size>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;

 public:
  using Tools::hashes;
  using Tools::steps;
  using Expanded = SigningKey<Set, Transformed>;

  /// Lines 1 to 5 of Algorithm 7, in two steps, so that other hashes can go in between.
  Ticket start_expanding(Expanded& key, FixedBytes<Sk::size> sk) {
    return hashes.add(matrix_job<MlDsaRing, Backend, 24>(key.a, Sk::rho(sk)));
  }
  void finish_expanding(Expanded& key, FixedBytes<Sk::size> sk, Ticket matrix) {
    SecretScratch<typename Tools::Poly> f;
    for (size_t i = 0; i < l + k; ++i) {
      this->template decode_forward<typename Set::S>(key.s[i], *f, Sk::s(sk), i);
    }
    hashes.finish(matrix);
    this->adopt(key.a);
  }

  /// ML-DSA.Sign_internal (Algorithm 7). `signing_key` is called as late as can be.
  Status sign(SignatureOut sigma, FixedBytes<Sk::size> sk, Message& message, Bytes rnd,
              auto signing_key) {
    SecretScratch<Work> work;
    message.represent(mu_, hashes, Sk::tr(sk));
    copy_bytes(work->key_and_rnd, Sk::key(sk));
    copy_bytes(part<32>(work->key_and_rnd, 1), rnd);
    hashes.run(hash_job(shake256_kind, work->seed, work->key_and_rnd, mu_[0]));

    // ExpandMask (Algorithm 34) for the next attempt shares lanes with this one's commitment.
    Ticket next_mask = hashes.add(stream_job<2>(work->masks[0], work->seed, 0));
    const Expanded& key = signing_key();
    bool accepted = false;
    for (size_t attempt = 0; !accepted && attempt < max_attempts; ++attempt) {
      const Mask& mask = work->masks[attempt % 2];
      hashes.finish(next_mask);
      next_mask =
          hashes.add(stream_job<2>(work->masks[1 - attempt % 2], work->seed, (attempt + 1) * l));
      commit(*work, key, mask);
      accepted = low_bits_pass(*work, key) && respond(sigma, *work, key, mask) &&
                 give_hints(sigma, *work, Sk::t0(sk));
      this->release(work->w);
      this->release(work->c);
      if (steps.status() != Status::ok) return refusal(steps.status());
    }
    copy_bytes(Sigma::commitment(sigma), work->commitment);
    this->release(key.a);
    this->release(key.s);
    return first_failure(steps.status(), accepted ? Status::ok : Status::invalid_key);
  }

 private:
  /// A sound key fails this often with probability below 2^-256 (FIPS 204, Appendix C).
  static constexpr size_t max_attempts = 1000;

  using Mask = std::array<ByteArray<PackZ::size>, l>;
  struct Work {
    std::array<Coefficients, k> w;
    std::array<Transformed, l> y;
    Transformed c;
    Coefficients product, term;
    Challenge challenge;
    std::array<Mask, 2> masks;
    ByteArray<k * Round::High::size> w1;
    ByteArray<Set::commitment_size> commitment;
    HintRows<k> hints;
    ByteArray<64> key_and_rnd, seed;
  };

  static bool passes(u32 flaws) {
    return declassify(flaws == 0, "whether an attempt is rejected is independent of the key");
  }

  /// Lines 11 to 17: w = A·y, the commitment hash and the challenge.
  void commit(Work& work, const Expanded& key, const Mask& mask) {
    for (size_t j = 0; j < l; ++j) {
      this->template decode_forward<typename Set::Z>(work.y[j], work.term.value, mask[j], 0);
    }
    for (size_t i = 0; i < k; ++i) {
      steps.dot(work.w[i], key.a[i], work.y);
      Round::High::encode(part<Round::High::size>(work.w1, i), work.w[i].value);
    }
    this->release(work.y);
    hashes.run(hash_job(shake256_kind, work.commitment, mu_[0], work.w1));
    hashes.run(Challenge::job(&work.challenge, work.commitment));
    steps.forward(work.c, work.challenge.value);
  }

  void times_challenge(Work& work, const Transformed& x) {
    steps.dot(work.product, std::array{&work.c}, std::array{&x});
  }

  /// Lines 19, 21 and 23: w becomes w - c·s2, whose low bits must be small.
  bool low_bits_pass(Work& work, const Expanded& key) {
    for (size_t i = 0; i < k; ++i) {
      times_challenge(work, key.s[l + i]);
      steps.subtract(work.w[i], work.product);
      if (!passes(Round::template low_bits_too_large<Set::gamma2 - Set::beta>(work.w[i].value))) {
        return false;
      }
    }
    return true;
  }

  /// Lines 18, 20 and 23: z = y + c·s1, which must be small.
  bool respond(SignatureOut sigma, Work& work, const Expanded& key, const Mask& mask) {
    for (size_t j = 0; j < l; ++j) {
      times_challenge(work, key.s[j]);
      PackZ::decode(work.term.value, mask[j]);
      steps.adopt_as(work.term, work.y[j]);
      steps.add(work.product, work.term);
      const u32 flaws = Round::template too_large<Set::gamma1 - Set::beta>(work.product.value);
      this->template encode<typename Set::Z>(Sigma::z(sigma), j, work.product);
      if (!passes(flaws)) return false;
    }
    return true;
  }

  /// Lines 25 to 28: c·t0 must be small, and need at most ω hints.
  bool give_hints(SignatureOut sigma, Work& work, Bytes t0) {
    Transformed& t0_hat = work.y[0];  // this attempt is done with y
    u32 flaws = 0;
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<typename Set::T0>(t0_hat, work.term.value, t0, i);
      times_challenge(work, t0_hat);
      flaws |= Round::template too_large<Set::gamma2>(work.product.value);
      Round::make_hints(work.hints[i], work.w[i].value, work.product.value);
      this->release(t0_hat);
      this->release(work.product);
    }
    if (!passes(flaws | ((u32{Set::omega} - count_hints(work.hints)) >> 31))) return false;
    pack_hints<Set::omega, k>(Sigma::hints(sigma), work.hints);
    return true;
  }

  std::array<Mu, 1> mu_{};
};

}  // namespace ringfence::detail::ml_dsa
