// K-PKE, the encryption scheme inside ML-KEM (FIPS 203, section 5).
#pragma once

#include "ringfence/compose/detail/operands.hpp"
#include "ringfence/schemes/ml_kem/parameters.hpp"

namespace ringfence::detail::ml_kem {

template <class Set, class E, class Memory>
class KPke : public OperandToolkit<E, Memory> {
  using Tools = OperandToolkit<E, Memory>;
  using Public = typename Set::PublicFormat;
  using Key = typename Set::Key;
  using Noise1 = typename Set::Noise1;
  using Noise2 = typename Set::Noise2;
  using typename Tools::Coefficients;
  using typename Tools::Room;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  static constexpr size_t k = Set::k;

  struct Work {
    typename Tools::template Vector<k> vector;
    std::array<Room, 2> rooms;
  };

 public:
  using Tools::hashes;
  using Tools::steps;
  using Matrix = typename Tools::template UniformMatrix<k, k, 12>;

  /// The vector that `bytes` encode, decoded an entry at a time.
  static auto encoded_vector(FixedBytes<Set::vector_size> bytes) {
    return [bytes](Transformed& out, Room& /*spare*/, size_t j) {
      Tools::template Pack<Key>::decode(out.value, part<encoded_size<Key>>(bytes, j));
    };
  }

  /// K-PKE.KeyGen (Algorithm 13).
  RINGFENCE_NOINLINE void generate(std::span<u8, Public::size> ek, MutableBytes dk,
                                   FixedBytes<32> d) {
    SecretScratch<ByteArray<64>> seeds;  // ρ ‖ σ
    const ByteArray<1> rank{k};
    hashes.run(hash_job(sha3_kind<512>, *seeds, d, rank));
    Matrix matrix(*this, part<32>(*seeds, 0));
    SecretScratch<std::array<ByteArray<encoded_size<Noise1>>, 2 * k>> noise;
    const Ticket sampled = hashes.add(stream_job<1>(*noise, part<32>(*seeds, 1), 0));
    const auto& a = matrix.rows();
    hashes.finish(sampled);

    SecretScratch<Work> work;
    SecretScratch<Transformed> e;
    auto& [s, rooms] = *work;
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<Noise1>(s[i], rooms[0].coefficients().value, (*noise)[i], 0);
    }
    for (size_t i = 0; i < k; ++i) {  // t = A·s + e
      this->template decode_forward<Noise1>(*e, rooms[0].coefficients().value, (*noise)[k + i], 0);
      Transformed& t = rooms[0].transformed();
      this->template dot<k>(t, a[i], s, rooms);
      steps.add(t, *e);
      this->template encode<Key>(ek, i, t);
    }
    this->retire(a);
    for (size_t i = 0; i < k; ++i) this->template encode<Key>(dk, i, s[i]);
    copy_bytes(Public::rho(ek), part<32>(*seeds, 0));
  }

  /// Whether `generate` can have made these keys: s and e = t - A·s must both be small.
  RINGFENCE_NOINLINE Status compare_keys(FixedBytes<Public::size> ek,
                                         FixedBytes<Set::vector_size> dk) {
    Matrix matrix(*this, Public::rho(ek));
    SecretScratch<Work> work;
    SecretScratch<Transformed> e;
    auto& [s, rooms] = *work;
    bool all_small = true;
    const auto test = [&](const Transformed& spectrum) {
      Coefficients& f = rooms[1].coefficients();
      steps.inverse(f, spectrum);
      all_small &= is_small<Set::eta1>(f.value);
      this->release(f);
    };
    for (size_t i = 0; i < k; ++i) {
      this->template decode<Key>(s[i], part<encoded_size<Key>>(dk, i));
      test(s[i]);
    }
    const auto& a = matrix.rows();
    for (size_t i = 0; i < k; ++i) {
      Transformed& product = rooms[0].transformed();
      this->template dot<k>(product, a[i], s, rooms);
      this->template decode<Key>(*e, part<encoded_size<Key>>(ek, i));
      steps.subtract(*e, product);
      test(*e);
    }
    this->retire(a);
    this->retire(s);
    return key_status(steps.status(), all_small);
  }

  /// K-PKE.Encrypt (Algorithm 14), given Aᵀ and t.
  RINGFENCE_NOINLINE void encrypt(std::span<u8, Set::ciphertext_size> c, auto& matrix,
                                  const auto& t, FixedBytes<32> m, FixedBytes<32> r) {
    struct Noise {
      std::array<ByteArray<encoded_size<Noise1>>, k> y;
      std::array<ByteArray<encoded_size<Noise2>>, k + 1> e;
    };
    SecretScratch<Noise> noise;
    const Ticket first = hashes.add(stream_job<1>(noise->y, r, 0));
    const Ticket second = hashes.add(stream_job<1>(noise->e, r, k));
    hashes.finish(first);
    hashes.finish(second);
    const auto& a_transposed = matrix.rows();

    SecretScratch<Work> work;
    auto& [y, rooms] = *work;
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<Noise1>(y[i], rooms[0].coefficients().value, noise->y[i], 0);
    }
    Coefficients& sum = rooms[1].coefficients();
    for (size_t i = 0; i < k; ++i) {  // u = Aᵀ·y + e1
      this->template dot<k>(sum, a_transposed[i], y, rooms);
      add_decoded<Noise2>(sum, noise->e[i], rooms[0]);
      this->template encode<typename Set::U>(c, i, sum);
    }
    this->template dot<k>(sum, t, y, rooms);  // v = tᵀ·y + e2 + μ
    add_decoded<Noise2>(sum, noise->e[k], rooms[0]);
    add_decoded<typename Set::Message>(sum, m, rooms[0]);
    this->template encode<typename Set::V>(c.subspan(Set::u_size), 0, sum);

    this->retire(y);
    this->retire(a_transposed);
    this->retire(t);
  }

  /// K-PKE.Decrypt (Algorithm 15).
  RINGFENCE_NOINLINE void decrypt(ByteArray<32>& m, const auto& s,
                                  FixedBytes<Set::ciphertext_size> c) {
    SecretScratch<Work> work;
    auto& [u, rooms] = *work;
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<typename Set::U>(u[i], rooms[0].coefficients().value, c, i);
    }
    Coefficients& mask = rooms[1].coefficients();
    this->template dot<k>(mask, s, u, rooms);
    Coefficients& w = rooms[0].coefficients();
    this->template decode<typename Set::V>(w, c.template subspan<Set::u_size>());
    steps.subtract(w, mask);
    this->template encode<typename Set::Message>(m, 0, w);

    this->retire(u);
    this->retire(s);
  }

 private:
  template <class Coding>
  void add_decoded(Coefficients& sum, FixedBytes<encoded_size<Coding>> bytes, Room& room) {
    Coefficients& term = room.coefficients();
    this->template decode<Coding>(term, bytes);
    steps.add(sum, term);
  }
};

}  // namespace ringfence::detail::ml_kem
