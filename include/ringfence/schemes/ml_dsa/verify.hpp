// ML-DSA verification (FIPS 204, section 6.3).
//
// An attacker chooses the signature and then needs only one skipped instruction, so no single step
// may be trusted. On a checked engine, every input of the arithmetic is decoded twice, once to be
// transformed and once for its checksum; the check covers the arithmetic; and all that follows it
// is done twice, into two records of flaws that must both be clean.
#pragma once

#include "ringfence/encode/hints.hpp"
#include "ringfence/encode/rounding.hpp"
#include "ringfence/schemes/ml_dsa/keygen.hpp"
#include "ringfence/schemes/ml_dsa/message.hpp"

namespace ringfence::detail::ml_dsa {

template <class Set, class Transformed>
struct VerifyingKey {
  Matrix<Set, Transformed> a;
  std::array<Transformed, Set::k> t1;  ///< times -2^d
  ByteArray<64> tr;
};

template <class Set, class E>
class Verifier : public Toolkit<E> {
  using Tools = Toolkit<E>;
  using Pk = typename Set::PublicFormat;
  using Sigma = typename Set::SignatureFormat;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  using Round = Rounding<MlDsaRing, Backend, Set::gamma2>;
  using PackZ = typename Tools::template Pack<typename Set::Z>;
  using Challenge = Ball<typename Tools::Poly, Set::tau>;
  using SignatureIn = FixedBytes<Sigma::size>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;
  static constexpr size_t copies = Tools::Steps::checked ? 2 : 1;

 public:
  using Tools::hashes;
  using Tools::steps;
  using Expanded = VerifyingKey<Set, Transformed>;

  /// Lines 1, 5 and 6 of Algorithm 8, and the transform of t1. The matrix is left in the queue.
  Ticket start_expanding(Expanded& key, FixedBytes<Pk::size> pk) {
    const Ticket tr = hashes.add(hash_job(shake256_kind, key.tr, pk));
    const Ticket matrix = hashes.add(matrix_job<MlDsaRing, Backend, 24>(key.a, Pk::rho(pk)));
    Scratch<Coefficients> f;
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<typename Set::T1>(key.t1[i], f->value, Pk::t1(pk), i);
      if constexpr (copies == 2) {
        // Without this term, or without its factor, anyone can forge.
        this->template decode<Plain<10>>(*f, part<encoded_size<Plain<10>>>(Pk::t1(pk), i));
        key.t1[i].checksum = f->checksum *= -(1 << Set::d);
      }
    }
    hashes.finish(tr);
    return matrix;
  }
  void finish_expanding(Expanded& key, Ticket matrix) {
    hashes.finish(matrix);
    this->adopt(key.a);
  }

  /// ML-DSA.Verify_internal (Algorithm 8). `complete_key` is called before the matrix is needed.
  Status verify(Bytes signature, Message& message, const Expanded& key, auto complete_key) {
    const SignatureIn sigma = signature.first<Sigma::size>();
    Scratch<Work> work;
    flaws_.fill(fold_to_32(signature.size() ^ Sigma::size));
    for (Challenge& c : work->challenges) c.placed = 0;

    const Ticket sampled =
        hashes.add(Challenge::job(work->challenges.data(), Sigma::commitment(sigma), copies));
    message.represent(work->mu, hashes, key.tr);
    hashes.finish(sampled);
    const u32 malformed = read_signature(*work, sigma);
    complete_key();
    recompute_commitment(*work, key);

    for (size_t i = 0; i < 2; ++i) {
      flaws_[i] |=
          difference(work->commitments[i % copies].data(), sigma.data(), Set::commitment_size);
      flaws_[i] |= static_cast<u32>(afresh(steps.status())) ^ static_cast<u32>(Status::ok);
    }
    if (steps.status() != Status::ok) return refusal(steps.status());
    if (malformed != 0) return Status::malformed_hint;
    return verdict<Status::invalid_signature>(flaws_[0], afresh(this)->flaws_[1]);
  }

 private:
  template <class T>
  using Copies = std::array<T, copies>;
  struct Work {
    std::array<Transformed, l + 1> z_and_c;
    Coefficients f;
    Copies<Challenge> challenges;
    Copies<HintRows<k>> hints;
    Copies<Mu> mu;
    Copies<ByteArray<k * Round::High::size>> w1;
    Copies<ByteArray<Set::commitment_size>> commitments;
  };

  /// Lines 2, 3 and 8, and the bound on z. Returns zero unless the hints are malformed.
  u32 read_signature(Work& work, SignatureIn sigma) {
    u32 malformed = 0;
    for (size_t i = 0; i < 2; ++i) {
      malformed = unpack_hints<Set::omega, k>(work.hints[i % copies], Sigma::hints(sigma));
      flaws_[i] |= malformed | static_cast<u32>(work.challenges[i % copies].placed ^ Set::tau);
    }
    for (size_t j = 0; j < l; ++j) {
      this->template decode_forward<typename Set::Z>(work.z_and_c[j], work.f.value, Sigma::z(sigma),
                                                     j);
      flaws_[0] |= Round::template too_large<Set::gamma1 - Set::beta>(work.f.value);
      if constexpr (copies == 2) {
        this->template decode<typename Set::Z>(work.f, part<PackZ::size>(Sigma::z(sigma), j));
        steps.adopt_as(work.z_and_c[j], work.f);
      }
      flaws_[1] |= Round::template too_large<Set::gamma1 - Set::beta>(*afresh(&work.f.value));
    }
    steps.forward(work.z_and_c[l], work.challenges[0].value);
    if constexpr (copies == 2) steps.take(work.z_and_c[l].checksum, work.challenges[1].value);
    return malformed;
  }

  /// Lines 9 to 12: w = A·z - c·t1·2^d, its high bits by the hints, and their hash.
  void recompute_commitment(Work& work, const Expanded& key) {
    size_t rows_done = 0;
    for (size_t i = 0; i < k; ++i) {
      std::array<const Transformed*, l + 1> row;
      for (size_t j = 0; j < l; ++j) row[j] = &key.a[i][j];
      row[l] = &key.t1[i];
      steps.dot(work.f, row, work.z_and_c);
      for (size_t copy = 0; copy < copies; ++copy) {
        Round::use_hints(part<Round::High::size>(work.w1[copy], i), work.f.value,
                         work.hints[copy][i]);
        rows_done = afresh(rows_done + 1);
      }
      this->release(work.f);
    }
    flaws_[0] |= static_cast<u32>(rows_done ^ (k * copies));
    this->release(work.z_and_c);
    this->release(key.a);
    this->release(key.t1);

    Copies<Ticket> tickets;
    for (size_t i = 0; i < copies; ++i) {
      ringfence::wipe(work.commitments[i]);
      tickets[i] = hashes.add(hash_job(shake256_kind, work.commitments[i], work.mu[i], work.w1[i]));
    }
    for (const Ticket ticket : tickets) hashes.finish(ticket);
  }

  std::array<u32, 2> flaws_{1, 1};
};

}  // namespace ringfence::detail::ml_dsa
