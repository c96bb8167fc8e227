// ML-KEM (FIPS 203). Its algorithms are in ml_kem/algorithms.hpp and ml_kem/k_pke.hpp.
#pragma once

#include "ringfence/compose/kem.hpp"
#include "ringfence/schemes/ml_kem/algorithms.hpp"
#include "ringfence/schemes/ml_kem/hardened.hpp"
#include "ringfence/symmetric/sha3.hpp"

namespace ringfence {

/// ML-KEM-512, -768 or -1024 on engine `E`: a `BasicKem` that also has prepared keys. With
/// `Hardened<E>` for its engine, it is hardened.
///
/// `generate` draws d and then z, `from_seed` takes the 64 bytes d ‖ z, and `encapsulate` draws m.
/// Only a seed lets `validate` vouch for z.
template <int Size, class E = NTT<MlKemRing>, class Memory = memory::Default>
class MlKem : public BasicKem<detail::ml_kem::AlgorithmsFor<Size, E, Memory>> {
  using Algorithms = detail::ml_kem::AlgorithmsFor<Size, E, Memory>;
  using Base = BasicKem<Algorithms>;
  using Ops = typename Algorithms::Ops;
  using Protection = typename Algorithms::Protection;
  static constexpr auto set = detail::ml_kem::parameter_set<Size>();
  template <class Work, class Plan>
  using WorkOr =
      std::conditional_t<detail::compose::LevelOf<E>::hardened, std::type_identity<Plan>, Work>;

 public:
  using typename Base::PublicKey;
  using typename Base::SecretKey;
  using typename Base::SharedSecret;
  using PreparedPublicKey =
      PreparedKey<detail::ml_kem::PreparedEk<typename Ops::Transformed, set.k>, false>;
  using PreparedSecretKey =
      PreparedKey<detail::ml_kem::PreparedDk<typename Ops::Transformed, set.k>, true>;

  RINGFENCE_INLINE static Status prepare(PreparedPublicKey& prepared, const PublicKey& pk) {
    return detail::compose::prepare_key<Algorithms, Protection>(prepared, pk);
  }
  RINGFENCE_INLINE static Status prepare(PreparedSecretKey& prepared, const SecretKey& sk) {
    return detail::compose::prepare_key<Algorithms, Protection>(prepared, sk);
  }

  template <class Key, RandomSource Random>
    requires std::same_as<Key, PublicKey> || std::same_as<Key, PreparedPublicKey>
  RINGFENCE_INLINE static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret,
                                             const Key& pk, Random&& random) {
    return encapsulating(ciphertext, Base::room_of(secret), pk, random);
  }

  /// An invalid ciphertext of the right length gives `ok` and a secret that its sender cannot know.
  template <class Key>
    requires std::same_as<Key, SecretKey> || std::same_as<Key, PreparedSecretKey>
  RINGFENCE_INLINE static Status decapsulate(SharedSecret& secret, ByteView ciphertext,
                                             const Key& sk) {
    return decapsulating(Base::room_of(secret), ciphertext, sk);
  }

 protected:
  // The same with a key of any kind, and the secret in any memory.
  using Base::decapsulating;
  using Base::encapsulating;

  RINGFENCE_INLINE static Status encapsulating(MutableBytes ciphertext,
                                               typename Base::SecretRoom secret, const auto& pk,
                                               auto& random) {
    using Work = WorkOr<typename Base::Encapsulate, detail::ml_kem::Encapsulation<Algorithms>>;
    return Base::encapsulating(ciphertext, secret, pk, random, Work{});
  }
  RINGFENCE_INLINE static Status decapsulating(typename Base::SecretRoom secret, Bytes ciphertext,
                                               const auto& sk) {
    using Work = WorkOr<typename Base::Decapsulate, detail::ml_kem::Decapsulation<set, Algorithms>>;
    return Base::decapsulating(secret, ciphertext, sk, Work{});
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

namespace hardened {
template <int Size, class E = NTT<MlKemRing>, class Memory = memory::Default>
using MlKem = ringfence::MlKem<Size, Hardened<E>, Memory>;
using MlKem512 = MlKem<512>;
using MlKem768 = MlKem<768>;
using MlKem1024 = MlKem<1024>;
}  // namespace hardened

}  // namespace ringfence
