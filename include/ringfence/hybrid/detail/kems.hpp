// The KEMs that HPKE takes (draft-ietf-hpke-pq), told apart by the types of their keys.
#pragma once

#include "ringfence/hybrid/x_wing.hpp"

namespace ringfence::detail::hybrid {

template <class Kem, class Plain>
concept HasKeysOf = std::same_as<typename Kem::PublicKey, typename Plain::PublicKey> &&
                    std::same_as<typename Kem::SecretKey, typename Plain::SecretKey>;

/// The KEM's number, or zero if it has none.
template <class Kem>
inline constexpr u16 kem_id = HasKeysOf<Kem, XWing>       ? 0x647A
                              : HasKeysOf<Kem, MlKem768>  ? 0x0041
                              : HasKeysOf<Kem, MlKem1024> ? 0x0042
                                                          : 0;

template <class Key, class Kem>
concept KeyOf =
    std::same_as<Key, typename Kem::PublicKey> || std::same_as<Key, typename Kem::SecretKey> ||
    std::same_as<Key, typename Kem::PreparedPublicKey> ||
    std::same_as<Key, typename Kem::PreparedSecretKey>;

template <class Key, class Kem, class... Others>
constexpr auto first_with_key() {
  if constexpr (KeyOf<Key, Kem>) {
    return std::type_identity<Kem>{};
  } else {
    static_assert(sizeof...(Others) > 0,
                  "HPKE does not take this key: use one of XWing, MlKem768 or MlKem1024.");
    return first_with_key<Key, Others...>();
  }
}

/// The plain KEM of a key, unless only the checked one takes it, as is so for its prepared keys.
template <class Key>
using KemOf = typename decltype(first_with_key<Key, XWing, MlKem768, MlKem1024, checked::XWing,
                                               checked::MlKem768, checked::MlKem1024>())::type;

}  // namespace ringfence::detail::hybrid
