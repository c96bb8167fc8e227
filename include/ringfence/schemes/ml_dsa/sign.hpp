// ML-DSA signing (FIPS 204, section 6.2).
#pragma once

#include "ringfence/compose/detail/operands.hpp"
#include "ringfence/encode/detail/hints.hpp"
#include "ringfence/encode/detail/rounding.hpp"
#include "ringfence/schemes/ml_dsa/message.hpp"
#include "ringfence/schemes/ml_dsa/parameters.hpp"

namespace ringfence::detail::ml_dsa {

template <class Set, class Transformed>
struct PreparedSecret {
  std::array<std::array<Transformed, Set::l>, Set::k> a;
  std::array<Transformed, Set::l + Set::k> s;  ///< s1, then s2
  std::array<Transformed, Set::k> t0;
  ByteArray<Set::SecretFormat::size> encoding;
};

template <class Set, class E, class Memory>
class Signer : public OperandToolkit<E, Memory> {
  using Tools = OperandToolkit<E, Memory>;
  using Sk = typename Set::SecretFormat;
  using Sigma = typename Set::SignatureFormat;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Room;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  using Round = Rounding<MlDsaRing, Backend, Set::gamma2>;
  using PackZ = typename Tools::template Pack<typename Set::Z>;
  using Challenge = Ball<typename Tools::Poly, Set::tau>;
  using SignatureOut = std::span<u8, Sigma::size>;
  using Prepared = PreparedSecret<Set, Transformed>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;

 public:
  /// Lines 1 to 5 of Algorithm 7, once for many signatures.
  Status prepare(Prepared& key, FixedBytes<Sk::size> sk) {
    SecretScratch<Room> spare;
    hashes.run(matrix_job<MlDsaRing, Backend, 24>(key.a, Sk::rho(sk)));
    this->adopt(key.a);
    this->release(Tools::cached(key.s, transform_of<typename Set::S>(Sk::s(sk)), *spare));
    this->release(Tools::cached(key.t0, transform_of<typename Set::T0>(Sk::t0(sk)), *spare));
    copy_bytes(key.encoding, sk);
    return steps.status();
  }

  Status sign(SignatureOut sigma, const Prepared& key, const Message& message, Bytes rnd) {
    auto matrix = Tools::prepared(key.a);
    return sign_internal(sigma, key.encoding, message, rnd, matrix, key.s, key.t0);
  }

  /// Most attempts end early, so an ordinary key's vectors are transformed only as they are needed.
  Status sign(SignatureOut sigma, FixedBytes<Sk::size> sk, const Message& message, Bytes rnd) {
    typename Tools::template UniformMatrix<k, l, 24> matrix(*this, Sk::rho(sk));
    return sign_internal(sigma, sk, message, rnd, matrix, transform_of<typename Set::S>(Sk::s(sk)),
                         transform_of<typename Set::T0>(Sk::t0(sk)));
  }

 private:
  /// A sound key fails this often with probability below 2^-256 (FIPS 204, Appendix C).
  static constexpr size_t max_attempts = 1000;
  /// With two masks, the next attempt's shares lanes with this one's commitment hash.
  static constexpr size_t mask_count = Tools::holds ? 2 : 1;

  using Mask = std::array<ByteArray<PackZ::size>, l>;
  struct Work {
    std::array<Coefficients, k> w;
    typename Tools::template Cache<l> y;
    std::array<Room, 3> rooms;  ///< after the commitment: c, a product, and its other factor
    std::array<Mask, mask_count> masks;
    ByteArray<k * Round::High::size> w1;
    ByteArray<Set::commitment_size> commitment;
    HintRows<k> hints;
    std::array<Mu, 1> mu;
    ByteArray<64> key_and_rnd, seed;
  };

  /// The lazy vector of the transforms of the polynomials that `bytes` encode.
  template <class Coding>
  auto transform_of(Bytes bytes) {
    return [this, bytes](Transformed& out, Room& spare, size_t j) {
      this->template decode_forward<Coding>(out, spare.coefficients().value, bytes, j);
    };
  }

  /// ML-DSA.Sign_internal (Algorithm 7).
  Status sign_internal(SignatureOut sigma, FixedBytes<Sk::size> sk, const Message& message,
                       Bytes rnd, auto& matrix, const auto& s, const auto& t0) {
    SecretScratch<Work> work;
    message.represent(work->mu, hashes, Sk::tr(sk));
    copy_bytes(work->key_and_rnd, Sk::key(sk));
    copy_bytes(part<32>(work->key_and_rnd, 1), rnd);
    hashes.run(hash_job(shake256_kind, work->seed, work->key_and_rnd, work->mu[0]));

    const auto expand_mask = [&](size_t attempt) {  // Algorithm 34
      return hashes.add(stream_job<2>(work->masks[attempt % mask_count], work->seed, attempt * l));
    };
    Ticket next_mask = expand_mask(0);
    const auto& a = matrix.rows();
    bool accepted = false;
    for (size_t attempt = 0; !accepted && attempt < max_attempts; ++attempt) {
      const Bytes y(work->masks[attempt % mask_count][0].data(), sizeof(Mask));
      hashes.finish(next_mask);
      if constexpr (mask_count > 1) next_mask = expand_mask(attempt + 1);
      commit(*work, a, y);
      accepted =
          low_bits_pass(*work, s) && respond(sigma, *work, s, y) && give_hints(sigma, *work, t0);
      this->release(work->w);
      this->release(work->rooms[0].transformed());
      if (steps.status() != Status::ok) return refusal(steps.status());
      if constexpr (mask_count == 1) next_mask = expand_mask(attempt + 1);
    }
    copy_bytes(Sigma::commitment(sigma), work->commitment);
    this->retire(a);
    this->retire(s);
    this->retire(t0);
    return first_failure(steps.status(), accepted ? Status::ok : Status::invalid_key);
  }

  static bool passes(u32 flaws) {
    return declassify(flaws == 0, "whether an attempt is rejected is independent of the key");
  }

  /// Lines 11 to 17: w = A·y, the commitment hash and the challenge.
  void commit(Work& work, const auto& a, Bytes mask) {
    const auto transform = transform_of<typename Set::Z>(mask);
    const auto& y = Tools::cached(work.y, transform, work.rooms[0]);
    for (size_t i = 0; i < k; ++i) {
      this->template dot<l>(work.w[i], a[i], y, work.rooms);
      Round::High::encode(part<Round::High::size>(work.w1, i), work.w[i].value);
    }
    this->retire(y);
    hashes.run(hash_job(shake256_kind, work.commitment, work.mu[0], work.w1));
    auto& challenge = work.rooms[1].template as<Challenge>();
    hashes.run(Challenge::job(&challenge, work.commitment));
    steps.forward(work.rooms[0].transformed(), challenge.value);
  }

  /// c times entry j of a vector.
  Coefficients& times_challenge(Work& work, const auto& vector, size_t j) {
    auto& rooms = work.rooms;
    this->with_entry(vector, j, rooms[2], rooms[1], [&](const Transformed& entry) {
      steps.dot(rooms[1].coefficients(), std::array{&rooms[0].transformed()}, std::array{&entry});
    });
    return rooms[1].coefficients();
  }

  /// Lines 19, 21 and 23: w becomes w - c·s2, whose low bits must be small.
  bool low_bits_pass(Work& work, const auto& s) {
    for (size_t i = 0; i < k; ++i) {
      steps.subtract(work.w[i], times_challenge(work, s, l + i));
      if (!passes(Round::template low_bits_too_large<Set::gamma2 - Set::beta>(work.w[i].value))) {
        return false;
      }
    }
    return true;
  }

  /// Lines 18, 20 and 23: z = y + c·s1, which must be small.
  bool respond(SignatureOut sigma, Work& work, const auto& s, Bytes mask) {
    for (size_t j = 0; j < l; ++j) {
      Coefficients& z = times_challenge(work, s, j);
      Coefficients& y = work.rooms[2].coefficients();
      this->template decode<typename Set::Z>(y, part<PackZ::size>(mask, j));
      steps.add(z, y);
      const u32 flaws = Round::template too_large<Set::gamma1 - Set::beta>(z.value);
      this->template encode<typename Set::Z>(Sigma::z(sigma), j, z);
      if (!passes(flaws)) return false;
    }
    return true;
  }

  /// Lines 25 to 28: c·t0 must be small, and need at most ω hints.
  bool give_hints(SignatureOut sigma, Work& work, const auto& t0) {
    u32 flaws = 0;
    for (size_t i = 0; i < k; ++i) {
      const Coefficients& product = times_challenge(work, t0, i);
      flaws |= Round::template too_large<Set::gamma2>(product.value);
      Round::make_hints(work.hints[i], work.w[i].value, product.value);
      this->release(product);
    }
    if (!passes(flaws | ((u32{Set::omega} - count_hints(work.hints)) >> 31))) return false;
    declassify(std::span(work.hints), "the hints of an accepted attempt are part of the signature");
    pack_hints<Set::omega, k>(Sigma::hints(sigma), work.hints);
    return true;
  }
};

}  // namespace ringfence::detail::ml_dsa
