// ML-KEM (FIPS 203).
#pragma once

#include "ringfence/compose/detail/implicit_rejection.hpp"
#include "ringfence/schemes/ml_kem/k_pke.hpp"

namespace ringfence {
namespace detail::ml_kem {

template <class Transformed, size_t K>
struct PreparedPublic {
  std::array<std::array<Transformed, K>, K> a_transposed;
  std::array<Transformed, K> t;
  ByteArray<32> h;
};

template <class Transformed, size_t K>
struct PreparedSecret {
  PreparedPublic<Transformed, K> ek;
  std::array<Transformed, K> s;
  ByteArray<32> z;
};

}  // namespace detail::ml_kem

/// ML-KEM-512, -768 or -1024 on engine `E`. After a failure, a call's outputs are wiped.
template <int Size, class E = NTT<MlKemRing>, class Memory = memory::Default>
class MlKem {
  static_assert(std::same_as<typename E::Params, MlKemRing>,
                "ML-KEM needs an engine whose Params is MlKemRing.");
  using Set = detail::ml_kem::Parameters<Size>;
  using Pke = detail::ml_kem::KPke<Set, E, Memory>;
  using Dk = typename Set::SecretFormat;
  using Transformed = typename detail::Pipeline<E>::Transformed;
  using Access = detail::KeyAccess;
  using Hash = detail::ByteArray<32>;

 public:
  using PublicKey = BasicPublicKey<typename Set::PublicFormat>;
  using SecretKey = BasicSecretKey<Dk>;
  using PreparedPublicKey = PreparedKey<detail::ml_kem::PreparedPublic<Transformed, Set::k>, false>;
  using PreparedSecretKey = PreparedKey<detail::ml_kem::PreparedSecret<Transformed, Set::k>, true>;
  using Ciphertext = std::array<std::uint8_t, Set::ciphertext_size>;
  using SharedSecret = ringfence::SharedSecret;

  /// ML-KEM.KeyGen (Algorithm 19). Draws d, then z.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::generate_from_seed<MlKem>(pk, sk, random);
  }

  /// ML-KEM.KeyGen_internal (Algorithm 16), from the 64 bytes d ‖ z.
  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    using namespace detail;
    const Status seeded = set_seed(sk, seed);
    if (seeded != Status::ok) return Access::conclude(refusal(seeded), pk, sk);
    const std::span ek = Access::content(pk);
    const std::span dk = Access::content(sk).encoding;
    Pke pke;
    pke.generate(ek, Dk::s(dk), part<32>(sk.seed(), 0));
    copy_bytes(Dk::ek(dk), ek);
    pke.hashes.run(hash_job(sha3_kind<256>, Dk::h(dk), ek));
    copy_bytes(Dk::z(dk), part<32>(sk.seed(), 1));
    return Access::conclude(pke.steps.status(), pk, sk);
  }

  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    detail::copy_bytes(Access::content(pk), Dk::ek(sk.bytes()));
    return Access::conclude(sk.is_set() ? Status::ok : Status::key_not_set, pk);
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree. Only a seed can vouch for z.
  static Status validate(const SecretKey& sk) {
    return detail::validate_key<MlKem, typename detail::BackendOf<E>::Type>(
        sk, [&] { return Pke().compare_keys(Dk::ek(sk.bytes()), Dk::s(sk.bytes())); });
  }

  static Status prepare(PreparedPublicKey& prepared, const PublicKey& pk) {
    if (!pk.is_set()) return Access::conclude(Status::key_not_set, prepared);
    auto& key = Access::content(prepared);
    Pke pke;
    const auto h = pke.hashes.add(detail::hash_job(detail::sha3_kind<256>, key.h, pk.bytes()));
    expand(pke, key, pk.bytes());
    pke.hashes.finish(h);
    return Access::conclude(pke.steps.status(), prepared);
  }

  static Status prepare(PreparedSecretKey& prepared, const SecretKey& sk) {
    if (!sk.is_set()) return Access::conclude(Status::key_not_set, prepared);
    auto& key = Access::content(prepared);
    Pke pke;
    expand(pke, key.ek, Dk::ek(sk.bytes()));
    decode_vector(pke, key.s, Dk::s(sk.bytes()));
    detail::copy_bytes(key.ek.h, Dk::h(sk.bytes()));
    detail::copy_bytes(key.z, Dk::z(sk.bytes()));
    return Access::conclude(pke.steps.status(), prepared);
  }

  /// ML-KEM.Encaps (Algorithm 20), with an ordinary or a prepared key. Draws m.
  template <class Key, RandomSource Random>
    requires std::same_as<Key, PublicKey> || std::same_as<Key, PreparedPublicKey>
  static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret, const Key& pk,
                            Random&& random) {
    detail::SecretScratch<Hash> m;
    Status status = detail::usable(pk, ciphertext, Set::ciphertext_size);
    if (status == Status::ok) status = draw(*m, random);
    if (status == Status::ok) {
      status = encapsulate_internal(ciphertext.first<Set::ciphertext_size>(), secret, pk, *m);
    }
    return wipe_unless_ok(status, ciphertext, secret);
  }

  /// ML-KEM.Decaps (Algorithm 21), with an ordinary or a prepared key. An invalid ciphertext of
  /// the right length gives `ok` and a secret that its sender cannot know.
  template <class Key>
    requires std::same_as<Key, SecretKey> || std::same_as<Key, PreparedSecretKey>
  static Status decapsulate(SharedSecret& secret, ByteView ciphertext, const Key& sk) {
    Status status = detail::usable(sk, ciphertext, Set::ciphertext_size);
    if (status == Status::ok) {
      status = decapsulate_internal(secret, ciphertext.first<Set::ciphertext_size>(), sk);
    }
    return wipe_unless_ok(status, secret);
  }

 private:
  using CiphertextOut = std::span<std::uint8_t, Set::ciphertext_size>;
  using CiphertextIn = detail::FixedBytes<Set::ciphertext_size>;
  using Ek = typename Set::PublicFormat;

  static void decode_vector(Pke& pke, std::array<Transformed, Set::k>& out, Bytes in) {
    using Key = typename Set::Key;
    for (std::size_t i = 0; i < Set::k; ++i) {
      pke.template decode<Key>(out[i], detail::part<detail::encoded_size<Key>>(in, i));
    }
    pke.release(out);
  }

  static void expand(Pke& pke, auto& key, detail::FixedBytes<Ek::size> ek) {
    pke.hashes.run(detail::matrix_job<MlKemRing, typename Pke::Backend, 12>(key.a_transposed,
                                                                            Ek::rho(ek), true));
    pke.adopt(key.a_transposed);
    decode_vector(pke, key.t, Ek::t(ek));
  }

  /// (K, r) = G(m ‖ h) and c = K-PKE.Encrypt(ek, m, r), which both algorithms below need.
  static void derive_and_encrypt(Pke& pke, CiphertextOut c, Hash& key, const Hash& m, Bytes h,
                                 auto& matrix, const auto& t) {
    using namespace detail;
    SecretScratch<ByteArray<64>> key_and_r;
    pke.hashes.run(hash_job(sha3_kind<512>, *key_and_r, m, h));
    copy_bytes(key, part<32>(*key_and_r, 0));
    pke.encrypt(c, matrix, t, m, part<32>(*key_and_r, 1));
  }

  /// ML-KEM.Encaps_internal (Algorithm 17).
  template <class Key>
  static Status encapsulate_internal(CiphertextOut c, SharedSecret& secret, const Key& pk,
                                     const Hash& m) {
    Pke pke;
    if constexpr (std::same_as<Key, PublicKey>) {
      detail::SecretScratch<Hash> h;
      const auto hashed = pke.hashes.add(detail::hash_job(detail::sha3_kind<256>, *h, pk.bytes()));
      typename Pke::Matrix matrix(pke, Ek::rho(pk.bytes()), true);
      pke.hashes.finish(hashed);
      derive_and_encrypt(pke, c, Access::secret(secret), m, *h, matrix,
                         Pke::encoded_vector(Ek::t(pk.bytes())));
    } else {
      const auto& key = Access::content(pk);
      auto matrix = Pke::prepared(key.a_transposed);
      derive_and_encrypt(pke, c, Access::secret(secret), m, key.h, matrix, key.t);
    }
    return pke.steps.status();
  }

  /// ML-KEM.Decaps_internal (Algorithm 18).
  template <class Key>
  static Status decapsulate_internal(SharedSecret& secret, CiphertextIn c, const Key& sk) {
    using namespace detail;
    struct Work {
      Hash m, accepted, rejected;
      Ciphertext again;
    };
    SecretScratch<Work> work;
    auto& [m, accepted, rejected, again] = *work;
    Pke pke;
    std::size_t rejection = 0;
    if constexpr (std::same_as<Key, SecretKey>) {
      const auto dk = sk.bytes();
      rejection = pke.hashes.add(hash_job(shake256_kind, rejected, Dk::z(dk), c));
      typename Pke::Matrix matrix(pke, Ek::rho(Dk::ek(dk)), true);
      pke.decrypt(m, Pke::encoded_vector(Dk::s(dk)), c);
      derive_and_encrypt(pke, again, accepted, m, Dk::h(dk), matrix,
                         Pke::encoded_vector(Ek::t(Dk::ek(dk))));
    } else {
      const auto& key = Access::content(sk);
      rejection = pke.hashes.add(hash_job(shake256_kind, rejected, key.z, c));
      auto matrix = Pke::prepared(key.ek.a_transposed);
      pke.decrypt(m, key.s, c);
      derive_and_encrypt(pke, again, accepted, m, key.ek.h, matrix, key.ek.t);
    }
    pke.hashes.finish(rejection);
    select_key<Set::ciphertext_size>(Access::secret(secret), accepted, rejected, c.data(),
                                     again.data());
    return pke.steps.status();
  }
};

using MlKem512 = MlKem<512>;
using MlKem768 = MlKem<768>;
using MlKem1024 = MlKem<1024>;

namespace checked {
using MlKem512 = MlKem<512, CheckedNTT<NTT<MlKemRing>>>;
using MlKem768 = MlKem<768, CheckedNTT<NTT<MlKemRing>>>;
using MlKem1024 = MlKem<1024, CheckedNTT<NTT<MlKemRing>>>;
}  // namespace checked

}  // namespace ringfence
