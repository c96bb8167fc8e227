// Schemes that are compiled once, and that tests and fuzzers only link.
//
// Each class here has the types and calls of the scheme that it wraps, but only declares the calls.
// definitions.hpp has their bodies, and the sources beside it list the schemes that are compiled.
// The linker names a scheme that is used and not listed.
#pragma once

#include <ringfence/compose/keys.hpp>
#include <ringfence/core/random.hpp>

#include "support/data.hpp"

namespace ringfence {
struct Deterministic;
}

namespace compiled {

using rf::ByteView;
using rf::MutableBytes;
using rf::SharedSecret;

/// Any random source, by reference, or for signing `rf::deterministic`.
class Coins {
 public:
  template <class Random>
    requires rf::RandomSource<Random> && (!std::same_as<std::remove_cvref_t<Random>, Coins>)
  Coins(Random&& random)
      : source_(const_cast<std::remove_cvref_t<Random>*>(&random)),
        fill_([](void* source, MutableBytes out) -> bool {
          return static_cast<std::remove_reference_t<Random>*>(source)->fill(out);
        }) {}
  Coins(const rf::Deterministic& /*none*/) {}

  bool deterministic() const { return fill_ == nullptr; }
  bool fill(MutableBytes out) const { return fill_(source_, out); }

 private:
  void* source_ = nullptr;
  bool (*fill_)(void*, MutableBytes) = nullptr;
};

/// What every scheme has.
template <class Scheme>
struct Keys {
  using PublicKey = typename Scheme::PublicKey;
  using SecretKey = typename Scheme::SecretKey;

  static Status generate(PublicKey& pk, SecretKey& sk, Coins coins);
  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed)
    requires requires { &Scheme::from_seed; };
  static Status public_key(PublicKey& pk, const SecretKey& sk)
    requires requires { &Scheme::public_key; };
  static Status validate(const SecretKey& sk)
    requires requires { &Scheme::validate; };
};

template <class Scheme>
struct PreparedKeys {
  using PreparedPublicKey = typename Scheme::PreparedPublicKey;
  using PreparedSecretKey = typename Scheme::PreparedSecretKey;

  static Status prepare(PreparedPublicKey& prepared, const typename Scheme::PublicKey& pk);
  static Status prepare(PreparedSecretKey& prepared, const typename Scheme::SecretKey& sk);
};

template <class Scheme>
concept Masked = requires(SharedSecret secret, typename Scheme::SecretKey sk, Coins coins) {
  Scheme::decapsulate(secret, {}, sk, coins);
};

/// The calls of a KEM on one kind of keys.
template <class Scheme, class Public = typename Scheme::PublicKey,
          class Secret = typename Scheme::SecretKey>
struct Exchanging {
  static Status encapsulate(MutableBytes c, SharedSecret& secret, const Public& pk, Coins coins);
  static Status decapsulate(SharedSecret& secret, ByteView c, const Secret& sk)
    requires(!Masked<Scheme>);
  static Status decapsulate(SharedSecret& secret, ByteView c, Secret& sk, Coins coins)
    requires Masked<Scheme>;
};

template <class Scheme>
struct Kem : Keys<Scheme>, Exchanging<Scheme> {
  using Ciphertext = typename Scheme::Ciphertext;
  using SharedSecret = rf::SharedSecret;
};

template <class Scheme>
struct Pke : Keys<Scheme> {
  using Message = typename Scheme::Message;
  using Ciphertext = typename Scheme::Ciphertext;
  static constexpr auto message_modulus = Scheme::message_modulus;

  static Status encrypt(MutableBytes c, ByteView message, const typename Scheme::PublicKey& pk,
                        Coins coins);
  static Status decrypt(MutableBytes message, ByteView c, const typename Scheme::SecretKey& sk);
};

}  // namespace compiled
