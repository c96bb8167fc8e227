// X-Wing (draft-connolly-cfrg-xwing-kem), which HPKE also calls MLKEM768-X25519.
#pragma once

#include "ringfence/hybrid/kem.hpp"

namespace ringfence {
namespace detail::hybrid {

struct XWingRules {
  static constexpr size_t seed_size = 32;
  using SharedSecret = ringfence::SharedSecret;

  /// The first line of expandDecapsulationKey (section 5.2).
  static void expand(std::span<u8, 96> expanded, FixedBytes<seed_size> sk) noexcept {
    Shake256::hash(expanded, sk);
  }

  /// Combiner (section 5.3). A sponge writes the secret in place, where `Sha3_256` would return it.
  static void combine(std::span<u8, 32> ss, Bytes ss_M, Bytes ss_X, Bytes ct_X,
                      Bytes pk_X) noexcept {
    Sponge<sha3_kind<256>, Keccak<>> sha3_256;
    sha3_256.absorb(ss_M).absorb(ss_X).absorb(ct_X).absorb(pk_X).absorb(R"(\.//^\)").squeeze(ss);
  }
};

}  // namespace detail::hybrid

/// X-Wing on any ML-KEM-768. Its secret key is a seed of 32 bytes.
template <class MlKem>
using BasicXWing = HybridKem<detail::hybrid::XWingRules, MlKem>;

using XWing = BasicXWing<MlKem768>;

namespace checked {
using XWing = BasicXWing<checked::MlKem768>;
}  // namespace checked

namespace hardened {
using XWing = BasicXWing<hardened::MlKem768>;
}  // namespace hardened

}  // namespace ringfence
