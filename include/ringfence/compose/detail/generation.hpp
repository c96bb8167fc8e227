// The front end of key generation, for every kind of scheme.
//
// `Algorithms` has a policy `Ops`, and `key_gen(ops, pk, sk, seed, random)`, which draws the seed
// and passes it to `key_gen_internal(ops, pk, sk, seed)`. The keys are spans of their encodings.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/compose/policies/hashing.hpp"

namespace ringfence::detail::compose {

template <class Algorithms>
struct Generate {
  static constexpr bool takes_repeats = true;

  Status operator()(auto& pk, auto& sk, auto& random, Repeats repeats = {}) const {
    sk.has_seed = 1;
    return run<typename Algorithms::Ops>([&](auto& ops) {
      if (repeats.value) ops.repeat();
      Algorithms::key_gen(ops, view(pk), view(sk.encoding), view(sk.seed), random);
    });
  }
};

template <class Algorithms>
struct FromSeed {
  static constexpr bool takes_repeats = true;

  Status operator()(auto& pk, auto& sk, Bytes seed, Repeats repeats = {}) const {
    copy_bytes(sk.seed, seed);
    sk.has_seed = 1;
    return run<typename Algorithms::Ops>([&](auto& ops) {
      if (repeats.value) ops.repeat();
      Algorithms::key_gen_internal(ops, view(pk), view(sk.encoding), view(sk.seed));
    });
  }
};

template <class Algorithms, class Protection>
RINGFENCE_INLINE Status generate_keys(auto& pk, auto& sk, auto& random) {
  return Protection::call(Generate<Algorithms>{}, makes(pk), makes(sk), draws(random));
}

/// The seed may be the key's own.
template <class Algorithms, class Protection>
RINGFENCE_INLINE Status keys_from_seed(auto& pk, auto& sk, Bytes seed) {
  return Protection::call(FromSeed<Algorithms>{}, makes(pk), makes(sk),
                          copied_to(view(std::as_const(KeyAccess::content(sk).seed)), seed));
}

/// Makes a prepared key, by `Algorithms::prepare_parts(ops, parts, encoding)`.
template <class Algorithms, class Protection>
RINGFENCE_INLINE Status prepare_key(auto& prepared, const auto& key) {
  const auto work = [](auto& parts, const auto& from) {
    // The tag covers padding too.
    if constexpr (std::is_trivially_copyable_v<std::remove_cvref_t<decltype(parts)>>) {
      wipe_in_pieces(&parts, sizeof parts);
    }
    return run<typename Algorithms::Ops>(
        [&](auto& ops) { Algorithms::prepare_parts(ops, parts, from.bytes()); });
  };
  return Protection::call(work, makes(prepared), reads(key));
}

}  // namespace ringfence::detail::compose
