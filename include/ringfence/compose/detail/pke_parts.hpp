// What `BasicPke` makes of its `Set` and its `Core`.
#pragma once

#include "ringfence/compose/detail/generation.hpp"

namespace ringfence::detail::pke {

template <class T>
inline constexpr u32 message_modulus_of = 256;
template <class T>
  requires requires { T::message_modulus; }
inline constexpr u32 message_modulus_of<T> = T::message_modulus;

/// The optional tests of a set, all in one form. One that it lacks always passes.
template <class Set, class Backend>
struct Tests {
// No template can take the name of a member.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RINGFENCE_OPTIONAL_TEST(name)                                 \
  static bool name([[maybe_unused]] Bytes bytes) {                    \
    if constexpr (requires { Set::template name<Backend>(bytes); }) { \
      return Set::template name<Backend>(bytes);                      \
    } else if constexpr (requires { Set::name(bytes); }) {            \
      return Set::name(bytes);                                        \
    } else {                                                          \
      return true;                                                    \
    }                                                                 \
  }
  RINGFENCE_OPTIONAL_TEST(valid_public)
  RINGFENCE_OPTIONAL_TEST(valid_secret)
  RINGFENCE_OPTIONAL_TEST(valid_ciphertext)
#undef RINGFENCE_OPTIONAL_TEST
  // NOLINTEND(bugprone-macro-parentheses)
};

template <class Set>
struct PublicFormat {
  static constexpr size_t size = Set::public_size;
  template <class Backend>
  static bool valid(Bytes pk) {
    return Tests<Set, Backend>::valid_public(pk);
  }
};

template <class Set>
struct SecretFormat {
  static constexpr size_t size = Set::secret_size;
  static constexpr size_t seed_size = Set::seed_size;
  template <class Backend>
  static bool valid(Bytes sk) {
    return Tests<Set, Backend>::valid_secret(sk);
  }
};

/// A core's key generation, as generation.hpp takes it. The seed is drawn in parts of 32 bytes.
template <class Core>
struct Generation {
  using Ops = compose::HashingOps<compose::EmptyUnit>;

  static void key_gen_internal(Ops& ops, auto pk, auto sk, Bytes seed) {
    Core core;
    ops.note(core.generate(pk, sk, seed));
  }

  static void key_gen(Ops& ops, auto pk, auto sk, auto seed, auto& random) {
    for (size_t i = 0; i < seed.size() / 32; ++i) ops.draw(part<32>(seed, i), random);
    if (ops.failed()) return;
    key_gen_internal(ops, pk, sk, seed);
  }
};

/// The core of a scheme that is written on a policy. `Algorithms` has that as `Ops`, a `Set`, and
///
///     key_gen(ops, pk, sk, seed)
///     encrypt(ops, ciphertext, message, pk, coins)
///     decrypt(ops, message, ciphertext, sk)
///
/// which get spans whose lengths are part of their types.
template <class Algorithms>
class CoreOf {
  using Ops = typename Algorithms::Ops;
  using Set = typename Algorithms::Set;

 public:
  using Backend = typename Ops::Backend;
  using Keccak = typename Ops::Keccak;

  static Status generate(MutableBytes pk, MutableBytes sk, Bytes seed) {
    return compose::run<Ops>([&](Ops& ops) {
      Algorithms::key_gen(ops, pk.first<Set::public_size>(), sk.first<Set::secret_size>(),
                          seed.first<Set::seed_size>());
    });
  }

  static Status encrypt(MutableBytes ciphertext, Bytes message, Bytes pk, FixedBytes<32> coins) {
    return compose::run<Ops>([&](Ops& ops) {
      Algorithms::encrypt(ops, ciphertext.first<Set::ciphertext_size>(),
                          message.first<Set::message_size>(), pk.first<Set::public_size>(), coins);
    });
  }

  static Status decrypt(MutableBytes message, Bytes ciphertext, Bytes sk) {
    return compose::run<Ops>([&](Ops& ops) {
      Algorithms::decrypt(ops, message.first<Set::message_size>(),
                          ciphertext.first<Set::ciphertext_size>(), sk.first<Set::secret_size>());
    });
  }
};

}  // namespace ringfence::detail::pke
