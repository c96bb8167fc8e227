// As stored.cpp, for the unstructured signatures and their compressed keys. Their samplers use
// floating point, so another compiler need not make the same bytes, and must only open these.
#include <ringfence/freivalds.hpp>

#include "stored.hpp"

namespace stored {
namespace {

/// A file has both keys and a signature, and for each policy a compressed key and an extension.
template <class Sig, class... Policies>
void signatures(const std::string& name) {
  File file(name + ".bin");
  rf::SeededRandom random("stored");
  typename Sig::PublicKey pk;
  typename Sig::SecretKey sk;
  typename Sig::Signature signature;
  EXPECT_OK(Sig::generate(pk, sk, random));
  EXPECT_OK(pk.load(file.next_like(pk.bytes())));
  EXPECT_OK(sk.load(file.next_like(sk.bytes())));
  EXPECT_OK(Sig::sign(signature, "message", sk, random));
  EXPECT_OK(Sig::verify(signature, "message", pk));
  EXPECT_OK(Sig::verify(file.next_like(signature), "message", pk));

  const auto compressed = [&]<class Moduli>(Moduli /*policy*/) {
    rf::FreivaldsVerifier<Sig, Moduli> verifier;
    typename Sig::Signature extended;
    EXPECT_OK(verifier.compress(pk, random));
    EXPECT_OK(verifier.load(file.next_like(verifier.bytes())));
    EXPECT_OK(Sig::template extend<Moduli>(extended, signature, "message", pk));
    EXPECT_OK(verifier.verify(file.next_like(extended), "message"));
  };
  (compressed(Policies()), ...);
}

}  // namespace

void open_all() {
  using namespace rf::moduli;
  signatures<rf::Gpv<64>, SecretPrimes<>, Coprimes<>, ModQ<>>("Gpv-64");
  signatures<rf::FiatShamir<64>, SecretPrimes<>, Coprimes<>, ModQ<>>("FiatShamir-64");
  signatures<rf::Cocyclic<64>, SecretPrimes<>>("Cocyclic-64");
}

}  // namespace stored
