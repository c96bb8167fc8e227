// The bodies of the calls that ml_dsa.hpp declares.
#pragma once

#include "compiled/definitions.hpp"
#include "compiled/ml_dsa.hpp"

namespace compiled {

template <class Scheme>
Status sign_with(Coins coins, MutableBytes out, const auto&... arguments) {
  return coins.deterministic() ? Scheme::sign(out, arguments..., rf::deterministic)
                               : Scheme::sign(out, arguments..., coins);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::sign(MutableBytes out, ByteView message, ByteView context,
                                             const Secret& sk, Coins coins) {
  return sign_with<Scheme>(coins, out, message, context, sk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::sign(MutableBytes out, const rf::Prehash& digest,
                                             ByteView context, const Secret& sk, Coins coins) {
  return sign_with<Scheme>(coins, out, digest, context, sk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::sign(MutableBytes out, rf::ExternalMu mu, const Secret& sk,
                                             Coins coins) {
  return sign_with<Scheme>(coins, out, mu, sk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::sign(MutableBytes out, const Stream& stream,
                                             const Secret& sk, Coins coins) {
  return sign_with<Scheme>(coins, out, stream, sk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::verify(ByteView signature, ByteView message,
                                               ByteView context, const Public& pk) {
  return Scheme::verify(signature, message, context, pk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::verify(ByteView signature, const rf::Prehash& digest,
                                               ByteView context, const Public& pk) {
  return Scheme::verify(signature, digest, context, pk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::verify(ByteView signature, rf::ExternalMu mu,
                                               const Public& pk) {
  return Scheme::verify(signature, mu, pk);
}

template <class Scheme, class Public, class Secret>
Status Signing<Scheme, Public, Secret>::verify(ByteView signature, const Stream& stream,
                                               const Public& pk) {
  return Scheme::verify(signature, stream, pk);
}

template <int Name>
Status audit(ByteView signature, ByteView mu, const typename rf::MlDsa<Name>::SecretKey& sk) {
  using namespace rf::detail::ml_dsa;
  using Ops = RingOps<rf::NTT<rf::MlDsaRing>, rf::memory::Default>;
  constexpr auto set = parameter_set<Name>();
  return run<Ops>([&](Ops& ops) {
    String<Ops, 32> rnd;
    rf::wipe(view(rnd));
    rf::detail::ml_dsa::audit<set>(ops, rf::Bytes(signature).first<set.sigma_size>(), sk.bytes(),
                                   rf::Bytes(mu).first<64>(), rnd);
  });
}

}  // namespace compiled
