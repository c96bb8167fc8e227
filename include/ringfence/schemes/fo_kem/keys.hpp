// The keys of `FoKem`. They depend only on the inner scheme's keys.
#pragma once

#include "ringfence/schemes/fo_kem/inner.hpp"

namespace ringfence::detail::fo {

template <class InnerPublic>
struct PublicFormat {
  static constexpr size_t size = InnerPublic::size;

  template <class Backend>
  static bool valid(Bytes pk) {
    return loads<Backend>(Temporary<InnerPublic>()->value, pk);
  }
};

template <class InnerPublic, class InnerSecret>
struct SecretFormat {
  static constexpr size_t size = InnerSecret::size + InnerPublic::size + 64;
  static constexpr size_t seed_size = 64;  ///< d ‖ z

  /// The inner secret key ‖ pk ‖ H(pk) ‖ z.
  static auto parts_of(auto sk) {
    return compose::split<InnerSecret::size, InnerPublic::size, 32, 32>(sk);
  }
  static Bytes public_key(FixedBytes<size> sk) { return parts_of(sk).second; }

  template <class Backend>
  static bool valid(FixedBytes<size> sk) {
    const auto [inner_sk, pk, h, z] = parts_of(sk);
    return loads<Backend>(Temporary<InnerSecret>()->value, inner_sk) &&
           PublicFormat<InnerPublic>::template valid<Backend>(pk) &&
           key_parts_agree(h, Sha3<256, Keccak<Backend>>::hash(pk));
  }
};

}  // namespace ringfence::detail::fo
