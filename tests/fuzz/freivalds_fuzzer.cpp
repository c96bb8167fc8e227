// Every load, compression and verification of the unstructured signatures.
#include <memory>

#include <ringfence/freivalds.hpp>

#include "differential.hpp"

namespace fuzz {
namespace {

using rf::Bytes;
using rf::Status;

rf::SeededRandom coins() { return rf::SeededRandom("fuzz"); }

/// Here every encoding is canonical, or has a checksum, so no edit leaves a signature valid.
Target unalterable(Bytes valid, const auto& call) {
  return {copy(valid), [call](Bytes input, bool altered) {
            const Status status = call(input);
            require(altered == (status != Status::ok));
            return Outcome(status);
          }};
}

template <class Sig, class Moduli>
void add(std::vector<Target>& targets) {
  using Verifier = rf::FreivaldsVerifier<Sig, Moduli>;
  const auto pk = std::make_shared<typename Sig::PublicKey>();
  const auto verifier = std::make_shared<Verifier>();
  typename Sig::SecretKey sk;
  typename Sig::Signature signature;
  typename Sig::Signature extended;
  require(Sig::generate(*pk, sk, coins()));
  require(Sig::sign(signature, "message", sk, coins()));
  require(Sig::template extend<Moduli>(extended, signature, "message", *pk));
  require(verifier->compress(*pk, coins()));

  targets.push_back(
      unalterable(sk.bytes(), [](Bytes input) { return typename Sig::SecretKey().load(input); }));
  targets.push_back(
      unalterable(verifier->bytes(), [](Bytes input) { return Verifier().load(input); }));
  targets.push_back(unalterable(pk->bytes(), [=](Bytes input) {
    typename Sig::PublicKey key;
    require(key.load(input) == Verifier().compress(input, coins()));
    return Sig::verify(signature, "message", key);
  }));
  targets.push_back(unalterable(signature, [=](Bytes input) {
    typename Sig::Signature longer;
    const Status status = Sig::verify(input, "message", *pk);
    require(Sig::extend(longer, input, "message", *pk) == status);
    return status;
  }));
  targets.push_back(
      unalterable(extended, [=](Bytes input) { return verifier->verify(input, "message"); }));
}

}  // namespace

std::vector<Target> make_targets() {
  using namespace rf::moduli;
  std::vector<Target> targets;
  add<rf::Gpv<64>, ModQ<>>(targets);
  add<rf::FiatShamir<64>, Coprimes<>>(targets);
  add<rf::FiatShamir<64>, SecretPrimes<>>(targets);
  add<rf::Cocyclic<64>, SecretPrimes<>>(targets);
  return targets;
}

}  // namespace fuzz
