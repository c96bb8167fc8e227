// ML-DSA verification (FIPS 204, section 6.3).
//
// An attacker chooses the signature and then needs only one skipped instruction, so no single step
// may be trusted. On a checked engine, every input of the arithmetic is decoded twice, once to be
// transformed and once for its checksum; the check covers the arithmetic; and all that follows it
// is done twice, into two records of flaws that must both be clean.
//
// The inputs may be confidential, so all that comes from them is wiped (section 3.6.3), but for the
// matrix, which that section exempts.
#pragma once

#include "ringfence/compose/detail/operands.hpp"
#include "ringfence/encode/detail/hints.hpp"
#include "ringfence/encode/detail/rounding.hpp"
#include "ringfence/schemes/ml_dsa/findings.hpp"
#include "ringfence/schemes/ml_dsa/message.hpp"
#include "ringfence/schemes/ml_dsa/parameters.hpp"

namespace ringfence::detail::ml_dsa {

template <class Set, class Transformed>
struct PreparedPublic {
  std::array<std::array<Transformed, Set::l>, Set::k> a;
  std::array<Transformed, Set::k> t1;  ///< times -2^d
  ByteArray<64> tr;
};

template <class Set, class E, class Memory>
class Verifier : public OperandToolkit<E, Memory> {
  using Tools = OperandToolkit<E, Memory>;
  using Pk = typename Set::PublicFormat;
  using Sigma = typename Set::SignatureFormat;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Poly;
  using typename Tools::Room;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  using Sum = typename Tools::Steps::Sum;
  using Round = Rounding<MlDsaRing, Backend, Set::gamma2>;
  using Challenge = Ball<Poly, Set::tau>;
  using SignatureIn = FixedBytes<Sigma::size>;
  using Found = Findings<Set>;
  using Prepared = PreparedPublic<Set, Transformed>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;
  static constexpr size_t copies = Tools::Steps::checked ? 2 : 1;

 public:
  /// Lines 1, 5 and 6 of Algorithm 8, and the transform of t1, once for many signatures.
  Status prepare(Prepared& key, FixedBytes<Pk::size> pk) {
    const Ticket tr = hashes.add(hash_job(shake256_kind, key.tr, pk));
    hashes.run(matrix_job<MlDsaRing, Backend, 24>(key.a, Pk::rho(pk)));
    hashes.finish(tr);
    this->adopt(key.a);
    SecretScratch<Room> spare;
    this->release(Tools::cached(key.t1, scaled_t1(pk), *spare));
    return steps.status();
  }

  void examine(Found& found, Bytes signature, const Message& message, const Prepared& key) {
    auto matrix = Tools::prepared(key.a);
    verify_internal(found, signature, message, key.tr, matrix, key.t1);
  }

  void examine(Found& found, Bytes signature, const Message& message, FixedBytes<Pk::size> pk) {
    SecretScratch<ByteArray<64>> tr;
    const Ticket hashed = hashes.add(hash_job(shake256_kind, *tr, pk));
    typename Tools::template UniformMatrix<k, l, 24> matrix(*this, Pk::rho(pk));
    hashes.finish(hashed);
    verify_internal(found, signature, message, *tr, matrix, scaled_t1(pk));
  }

 private:
  template <class T>
  using Copies = std::array<T, copies>;
  struct Work {
    typename Tools::template Cache<l> z;
    Transformed c;
    std::array<Room, 3> rooms;
    std::array<Sum, l> z_sums;
    Copies<HintRows<k>> hints;
    Copies<Mu> mu;
    Copies<ByteArray<k * Round::High::size>> w1;
    Copies<ByteArray<Set::commitment_size>> commitments;
  };

  template <class Coding>
  static void decode_part(Poly& out, Bytes in, size_t index) {
    Tools::template Pack<Coding>::decode(out, part<encoded_size<Coding>>(in, index));
  }

  /// The lazy vector of the transforms of -t1·2^d. Without that term or its factor, anyone can
  /// forge, so its checksum is that of t1 as it stands, scaled.
  auto scaled_t1(FixedBytes<Pk::size> pk) {
    return [this, pk](Transformed& out, Room& spare, size_t i) {
      Poly& f = spare.coefficients().value;
      Secret<Sum> sum;
      if constexpr (copies == 2) {
        decode_part<Verbatim<10>>(f, Pk::t1(pk), i);
        steps.take(*sum, f);
        *sum *= -(1 << Set::d);
      }
      decode_part<typename Set::T1>(f, Pk::t1(pk), i);
      steps.forward(out, f, *sum);
    };
  }

  /// ML-DSA.Verify_internal (Algorithm 8).
  void verify_internal(Found& found, Bytes signature, const Message& message, FixedBytes<64> tr,
                       auto& matrix, const auto& t1) {
    const SignatureIn sigma = signature.first<Sigma::size>();
    SecretScratch<Work> work;
    derive_challenge(found, *work, sigma, message, tr);
    const u32 malformed = read_signature(found, *work, sigma);
    recompute_commitment(found, *work, sigma, matrix.rows(), t1);

    for (size_t i = 0; i < 2; ++i) {
      auto& record = found.records[i];
      record.add(fold_to_32(signature.size() ^ Sigma::size));
      record.add(message.foreign_to(tr));
      record.add(
          difference(work->commitments[i % copies].data(), sigma.data(), Set::commitment_size));
      record.add(Found::flaws_of(afresh(steps.status())));
    }
    found.note(steps.status());
    if (malformed != 0) found.note(Status::malformed_hint);
  }

  /// Lines 7 and 8: μ and c.
  void derive_challenge(Found& found, Work& work, SignatureIn sigma, const Message& message,
                        FixedBytes<64> tr) {
    const std::array balls{&work.rooms[0].template as<Challenge>(),
                           &work.rooms[copies - 1].template as<Challenge>()};
    for (Challenge* ball : balls) ball->placed = 0;
    const Ticket sampled =
        hashes.add(Challenge::job(balls[0], Sigma::commitment(sigma), copies, sizeof(Room)));
    message.represent(work.mu, hashes, tr);
    hashes.finish(sampled);
    for (size_t i = 0; i < 2; ++i) {
      found.records[i].add(static_cast<u32>(balls[i]->placed ^ Set::tau));
    }
    Secret<Sum> sum;
    steps.take(*sum, balls[1]->value);
    steps.forward(work.c, balls[0]->value, *sum);
  }

  /// Lines 2 and 3, and the bound on z. Returns zero unless the hints are malformed.
  u32 read_signature(Found& found, Work& work, SignatureIn sigma) {
    u32 malformed = 0;
    for (size_t i = 0; i < 2; ++i) {
      malformed = unpack_hints<Set::omega, k>(work.hints[i % copies], Sigma::hints(sigma));
      found.records[i].add(malformed);
    }
    Poly& z = work.rooms[0].coefficients().value;
    for (size_t j = 0; j < l; ++j) {
      decode_part<typename Set::Z>(z, Sigma::z(sigma), j);
      steps.take(work.z_sums[j], z);
      for (size_t i = 0; i < 2; ++i) {
        found.records[i].add(Round::template too_large<Set::gamma1 - Set::beta>(*afresh(&z)));
      }
    }
    return malformed;
  }

  /// Lines 9 to 12: w = A·z - c·t1·2^d, its high bits by the hints, and their hash.
  void recompute_commitment(Found& found, Work& work, SignatureIn sigma, const auto& a,
                            const auto& t1) {
    const auto transform = [&](Transformed& out, Room& spare, size_t j) {
      Poly& f = spare.coefficients().value;
      decode_part<typename Set::Z>(f, Sigma::z(sigma), j);
      steps.forward(out, f, work.z_sums[j]);
    };
    const auto& z = Tools::cached(work.z, transform, work.rooms[0]);
    for (size_t i = 0; i < k; ++i) {
      Coefficients& w = work.rooms[1].coefficients();
      this->template dot<l>(w, a[i], z, work.rooms, work.c, t1, i);
      for (size_t copy = 0; copy < 2; ++copy) {
        if (copy < copies) {
          Round::use_hints(part<Round::High::size>(work.w1[copy], i), w.value, work.hints[copy][i]);
        }
        found.records[copy].add(0);
      }
      this->release(w);
    }
    this->release(work.c);
    this->retire(z);
    this->retire(a);
    this->retire(t1);

    Copies<Ticket> tickets;
    for (size_t i = 0; i < copies; ++i) {
      ringfence::wipe(work.commitments[i]);
      tickets[i] = hashes.add(hash_job(shake256_kind, work.commitments[i], work.mu[i], work.w1[i]));
    }
    for (const Ticket ticket : tickets) hashes.finish(ticket);
  }
};

}  // namespace ringfence::detail::ml_dsa
