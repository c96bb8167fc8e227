// ML-DSA, to be linked. ml_dsa.cpp lists the sets and engines.
#pragma once

#include <ringfence/schemes/ml_dsa.hpp>

#include "compiled/calls.hpp"

namespace compiled {

/// Signing and verifying with one kind of keys, for every form of a message.
template <class Scheme, class Public = typename Scheme::PublicKey,
          class Secret = typename Scheme::SecretKey>
struct Signing {
  using Stream = typename Scheme::Stream;

  static Status sign(MutableBytes out, ByteView message, ByteView context, const Secret& sk,
                     Coins coins);
  static Status sign(MutableBytes out, const rf::Prehash& digest, ByteView context,
                     const Secret& sk, Coins coins);
  static Status sign(MutableBytes out, rf::ExternalMu mu, const Secret& sk, Coins coins);
  static Status sign(MutableBytes out, const Stream& stream, const Secret& sk, Coins coins);

  static Status verify(ByteView signature, ByteView message, ByteView context, const Public& pk);
  static Status verify(ByteView signature, const rf::Prehash& digest, ByteView context,
                       const Public& pk);
  static Status verify(ByteView signature, rf::ExternalMu mu, const Public& pk);
  static Status verify(ByteView signature, const Stream& stream, const Public& pk);
};

template <class Scheme>
using SigningPrepared =
    Signing<Scheme, typename Scheme::PreparedPublicKey, typename Scheme::PreparedSecretKey>;

template <class Scheme>
struct Dsa : Keys<Scheme>, PreparedKeys<Scheme>, Signing<Scheme>, SigningPrepared<Scheme> {
  using Signature = typename Scheme::Signature;
  using Stream = typename Scheme::Stream;
  using Signing<Scheme>::sign, SigningPrepared<Scheme>::sign;
  using Signing<Scheme>::verify, SigningPrepared<Scheme>::verify;
};

/// What the second pass of hardened signing makes of a deterministic signature.
template <int Name>
Status audit(ByteView signature, ByteView mu, const typename rf::MlDsa<Name>::SecretKey& sk);

template <int Name, class Engine = rf::NTT<rf::MlDsaRing>, class Memory = rf::memory::Default>
using MlDsa = Dsa<rf::MlDsa<Name, Engine, Memory>>;
template <int Name>
using CheckedMlDsa = MlDsa<Name, rf::CheckedNTT<rf::NTT<rf::MlDsaRing>>>;
template <int Name, class Engine = rf::NTT<rf::MlDsaRing>, class Memory = rf::memory::Default>
using HardenedMlDsa = Dsa<rf::hardened::MlDsa<Name, Engine, Memory>>;

}  // namespace compiled
