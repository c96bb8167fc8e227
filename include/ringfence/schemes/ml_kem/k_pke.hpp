// K-PKE, the encryption scheme inside ML-KEM (FIPS 203, section 5).
#pragma once

#include "ringfence/schemes/ml_kem/parameters.hpp"
#include "ringfence/schemes/toolkit.hpp"

namespace ringfence::detail::ml_kem {

/// An encryption key, ready for use.
template <class Transformed, size_t K>
struct EncryptionKey {
  std::array<std::array<Transformed, K>, K> a_transposed;
  std::array<Transformed, K> t;
};

template <class Set, class E>
class KPke : public Toolkit<E> {
  using Tools = Toolkit<E>;
  using Public = typename Set::PublicFormat;
  using Key = typename Set::Key;
  using Noise1 = typename Set::Noise1;
  using Noise2 = typename Set::Noise2;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Poly;
  using typename Tools::Transformed;
  static constexpr size_t k = Set::k;

 public:
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Ticket;
  using Vector = std::array<Transformed, k>;
  using Expanded = EncryptionKey<Transformed, k>;

  /// The output of PRF from which encryption samples y, and then e1 and e2.
  struct Coins {
    std::array<ByteArray<encoded_size<Noise1>>, k> y;
    std::array<ByteArray<encoded_size<Noise2>>, k + 1> e;
  };

  /// K-PKE.KeyGen (Algorithm 13).
  void generate(std::span<u8, Public::size> ek, MutableBytes dk, FixedBytes<32> d) {
    struct Work {
      ByteArray<64> seeds;
      std::array<ByteArray<encoded_size<Noise1>>, 2 * k> noise;
      Vector s;
      Transformed e, t;
      Poly f;
    };
    SecretScratch<Work> work;
    Scratch<std::array<Vector, k>> a;
    auto& [seeds, noise, s, e, t, f] = *work;

    const ByteArray<1> rank{k};
    hashes.run(hash_job(sha3_kind<512>, seeds, d, rank));
    const auto rho = part<32>(seeds, 0);
    const Ticket matrix = hashes.add(matrix_job<MlKemRing, Backend, 12>(*a, rho));
    const Ticket sampled = hashes.add(stream_job<1>(noise, part<32>(seeds, 1), 0));
    hashes.finish(matrix);
    hashes.finish(sampled);
    this->adopt(*a);

    for (size_t i = 0; i < k; ++i) this->template decode_forward<Noise1>(s[i], f, noise[i], 0);
    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<Noise1>(e, f, noise[k + i], 0);
      steps.dot(t, (*a)[i], s);
      steps.add(t, e);
      this->template encode<Key>(ek, i, t);
    }
    this->release(*a);
    for (size_t i = 0; i < k; ++i) this->template encode<Key>(dk, i, s[i]);
    copy_bytes(Public::rho(ek), rho);
  }

  /// Lines 2 to 8 of K-PKE.Encrypt, in two steps, so that other hashes can go in between.
  Ticket start_expanding(Expanded& key, FixedBytes<Public::size> ek) {
    return hashes.add(matrix_job<MlKemRing, Backend, 12>(key.a_transposed, Public::rho(ek), true));
  }
  void finish_expanding(Expanded& key, FixedBytes<Public::size> ek, Ticket matrix) {
    hashes.finish(matrix);
    this->adopt(key.a_transposed);
    decode_vector(key.t, Public::t(ek));
  }

  void decode_vector(Vector& out, FixedBytes<Set::vector_size> in) {
    for (size_t i = 0; i < k; ++i) {
      this->template decode<Key>(out[i], part<encoded_size<Key>>(in, i));
    }
  }

  /// The hashing of lines 9 to 17.
  void derive_coins(Coins& coins, FixedBytes<32> r) {
    const Ticket y = hashes.add(stream_job<1>(coins.y, r, 0));
    const Ticket e = hashes.add(stream_job<1>(coins.e, r, k));
    hashes.finish(y);
    hashes.finish(e);
  }

  /// The rest of K-PKE.Encrypt (Algorithm 14).
  void encrypt(std::span<u8, Set::ciphertext_size> c, const Expanded& key, FixedBytes<32> m,
               const Coins& coins) {
    struct Work {
      Vector y;
      Coefficients sum, term;
    };
    SecretScratch<Work> work;
    auto& [y, sum, term] = *work;

    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<Noise1>(y[i], term.value, coins.y[i], 0);
    }
    for (size_t i = 0; i < k; ++i) {  // u = Aᵀy + e1
      steps.dot(sum, key.a_transposed[i], y);
      this->template decode<Noise2>(term, coins.e[i]);
      steps.add(sum, term);
      this->template encode<typename Set::U>(c, i, sum);
    }
    steps.dot(sum, key.t, y);  // v = tᵀy + e2 + μ
    this->template decode<Noise2>(term, coins.e[k]);
    steps.add(sum, term);
    this->template decode<typename Set::Message>(term, m);
    steps.add(sum, term);
    this->template encode<typename Set::V>(c.subspan(Set::u_size), 0, sum);

    this->release(y);
    this->release(key.a_transposed);
    this->release(key.t);
  }

  /// K-PKE.Decrypt (Algorithm 15).
  void decrypt(ByteArray<32>& m, const Vector& s, FixedBytes<Set::ciphertext_size> c) {
    Scratch<Vector> u;
    SecretScratch<std::array<Coefficients, 2>> work;
    auto& [w, mask] = *work;

    for (size_t i = 0; i < k; ++i) {
      this->template decode_forward<typename Set::U>((*u)[i], w.value, c, i);
    }
    steps.dot(mask, s, *u);
    this->template decode<typename Set::V>(w, c.template subspan<Set::u_size>());
    steps.subtract(w, mask);
    this->template encode<typename Set::Message>(m, 0, w);

    this->release(*u);
    this->release(s);
  }
};

}  // namespace ringfence::detail::ml_kem
