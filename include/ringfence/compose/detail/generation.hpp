// The front end of key generation, for every kind of scheme.
//
// `Algorithms` has a policy `Ops`, and `key_gen(ops, pk, sk, seed, random)`, which draws the seed
// and passes it to `key_gen_internal(ops, pk, sk, seed)`. The keys are spans of their encodings.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/compose/policies/hashing.hpp"

namespace ringfence::detail::compose {

template <class Algorithms>
Status generate_keys(auto& pk, auto& sk, auto& random) {
  auto& secret = KeyAccess::content(sk);
  secret.has_seed = true;
  const Status status = run<typename Algorithms::Ops>([&](auto& ops) {
    Algorithms::key_gen(ops, view(KeyAccess::content(pk)), view(secret.encoding), view(secret.seed),
                        random);
  });
  return KeyAccess::conclude(status, pk, sk);
}

/// The seed may be the key's own.
template <class Algorithms>
Status keys_from_seed(auto& pk, auto& sk, Bytes seed) {
  auto& secret = KeyAccess::content(sk);
  if (seed.size() != secret.seed.size()) return KeyAccess::conclude(Status::wrong_length, pk, sk);
  copy_bytes(secret.seed, seed);
  secret.has_seed = true;
  const Status status = run<typename Algorithms::Ops>([&](auto& ops) {
    Algorithms::key_gen_internal(ops, view(KeyAccess::content(pk)), view(secret.encoding),
                                 view(secret.seed));
  });
  return KeyAccess::conclude(status, pk, sk);
}

/// What the algorithms take of a key: an ordinary key's encoding, or a prepared key's parts.
decltype(auto) material(auto& key) {
  if constexpr (requires { key.bytes(); }) {
    return key.bytes();
  } else {
    return KeyAccess::content(key);
  }
}

/// Makes a key from another that must be set. `fill(ops, content)` writes it.
template <class Ops>
Status derive_key(auto& key, const auto& from, auto fill) {
  if (!from.is_set()) return KeyAccess::conclude(Status::key_not_set, key);
  return KeyAccess::conclude(run<Ops>([&](Ops& ops) { fill(ops, KeyAccess::content(key)); }), key);
}

}  // namespace ringfence::detail::compose
