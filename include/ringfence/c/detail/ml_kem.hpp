// ML-KEM on raw keys.
#pragma once

#include "ringfence/c/detail/keys.hpp"
#include "ringfence/schemes/ml_kem.hpp"

namespace ringfence::detail::c {

template <int Size, Level L>
class Kem : MlKem<Size, EngineAt<L, MlKemRing>> {
  using Algorithms = ml_kem::AlgorithmsFor<Size, EngineAt<L, MlKemRing>, memory::Default>;

 public:
  using Scheme = MlKem<Size, EngineAt<L, MlKemRing>>;
  using Keys = c::Keys<Scheme, Algorithms, typename Algorithms::Protection>;
  static constexpr size_t ciphertext_size = Algorithms::ciphertext_size;

  RINGFENCE_INLINE static Status encapsulate(u8* ciphertext, u8* secret, Bytes pk,
                                             const Callback& random) {
    const MutableBytes c(ciphertext, ciphertext_size);
    const typename Scheme::SecretRoom K(secret, SharedSecret::size);
    return screened({c, K}, {pk}, [&]() RINGFENCE_STEP {
      return Scheme::encapsulating(c, K, typename Keys::Public{pk}, random);
    });
  }

  RINGFENCE_INLINE static Status decapsulate(u8* secret, Bytes ciphertext, Bytes sk) {
    const typename Scheme::SecretRoom K(secret, SharedSecret::size);
    const typename Keys::Secret key{sk};
    return screened({K}, {ciphertext, sk},
                    [&]() RINGFENCE_STEP { return Scheme::decapsulating(K, ciphertext, key); });
  }
};

}  // namespace ringfence::detail::c
