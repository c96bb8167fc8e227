// The calls on keys, which ML-KEM and ML-DSA share, with each key in its caller's buffer.
#pragma once

#include "ringfence/c/detail/arguments.hpp"
#include "ringfence/c/detail/screen.hpp"
#include "ringfence/compose/hardened.hpp"
#include "ringfence/compose/policies/hashing.hpp"

namespace ringfence::detail::c {

enum class Level : u8 { plain, checked, hardened };

constexpr const char* name_of(Level level) {
  return std::array{"plain", "checked", "hardened"}[static_cast<size_t>(level)];
}

template <Level L, class Ring>
using EngineAt =
    std::conditional_t<L == Level::hardened, Hardened<NTT<Ring>>,
                       std::conditional_t<L == Level::checked, CheckedNTT<NTT<Ring>>, NTT<Ring>>>;

/// `Algorithms` are as compose/detail/generation.hpp asks, and have `check_key(ops, sk)`.
template <class Scheme, class Algorithms, class Protection>
struct Keys {
  using Ops = typename Algorithms::Ops;
  using Public = KeyView<typename Scheme::PublicKey>;
  using Secret = KeyView<typename Scheme::SecretKey>;
  static constexpr size_t public_size = Scheme::PublicKey::size;
  static constexpr size_t secret_size = Scheme::SecretKey::size;
  static constexpr size_t seed_size = Scheme::SecretKey::seed_size;

  RINGFENCE_INLINE static Status generate(u8* pk, u8* sk, const Callback& random) {
    return screened({{pk, public_size}, {sk, secret_size}}, {}, [&]() RINGFENCE_STEP {
      return Protection::call(Generate{}, fills<public_size>(pk), fills<secret_size>(sk),
                              compose::draws(random));
    });
  }

  /// It draws as `generate` does, 32 bytes at a time.
  RINGFENCE_INLINE static Status generate_seed(u8* seed, const Callback& random) {
    const auto work = [](std::span<u8, seed_size> out, auto&& source) {
      for (size_t i = 0; i < seed_size / 32; ++i) {
        if (!source.fill(part<32>(out, i))) return Status::random_failure;
      }
      return Status::ok;
    };
    return screened({{seed, seed_size}}, {}, [&]() RINGFENCE_STEP {
      return Protection::call(work, fills<seed_size>(seed), compose::draws(random));
    });
  }

  RINGFENCE_INLINE static Status from_seed(u8* pk, u8* sk, Bytes seed) {
    return screened({{pk, public_size}, {sk, secret_size}}, {seed}, [&]() RINGFENCE_STEP {
      return Protection::call(FromSeed{}, fills<public_size>(pk), fills<secret_size>(sk),
                              compose::input<seed_size>(seed));
    });
  }

  RINGFENCE_INLINE static Status public_key(u8* pk, Bytes sk) {
    const auto work = [](std::span<u8, public_size> out, const Secret& key) {
      if constexpr (requires { typename Scheme::Ciphertext; }) {
        copy_bytes(out, Algorithms::SecretFormat::public_key(key.bytes()));
        return Status::ok;
      } else {
        return compose::run<Ops>([&](Ops& ops) { Algorithms::recover(ops, out, key.bytes()); });
      }
    };
    return screened({{pk, public_size}}, {sk}, [&]() RINGFENCE_STEP {
      return Protection::call(work, fills<public_size>(pk), reads(Secret{sk}));
    });
  }

  RINGFENCE_INLINE static Status validate(Bytes sk) {
    const auto work = [](const Secret& key) {
      return compose::run<Ops>([&](Ops& ops) { Algorithms::check_key(ops, key.bytes()); });
    };
    return screened({}, {sk},
                    [&]() RINGFENCE_STEP { return Protection::call(work, reads(Secret{sk})); });
  }

 private:
  struct Generate {
    static constexpr bool takes_repeats = true;

    Status operator()(auto pk, auto sk, auto&& random, compose::Repeats repeats = {}) const {
      return compose::run<Ops>([&](Ops& ops) {
        if (repeats.value) ops.repeat();
        compose::String<Ops, seed_size> seed;
        Algorithms::key_gen(ops, pk, sk, compose::view(seed), random);
      });
    }
  };

  struct FromSeed {
    static constexpr bool takes_repeats = true;

    Status operator()(auto pk, auto sk, auto seed, compose::Repeats repeats = {}) const {
      return compose::run<Ops>([&](Ops& ops) {
        if (repeats.value) ops.repeat();
        Algorithms::key_gen_internal(ops, pk, sk, seed);
      });
    }
  };
};

}  // namespace ringfence::detail::c
