// The hardened schemes, beside the plain ones whose keys they share.
#include <ringfence/ringfence.hpp>

#include "expect.hpp"

namespace {

using KemEngine = rf::NTT<rf::MlKemRing>;
using DsaEngine = rf::NTT<rf::MlDsaRing>;
using rf::memory::Low;

template <class Hardened, class Plain>
constexpr bool shares_keys =
    !std::same_as<Hardened, Plain> &&
    std::same_as<typename Hardened::PublicKey, typename Plain::PublicKey> &&
    std::same_as<typename Hardened::SecretKey, typename Plain::SecretKey> &&
    std::same_as<typename Hardened::PreparedPublicKey, typename Plain::PreparedPublicKey> &&
    std::same_as<typename Hardened::PreparedSecretKey, typename Plain::PreparedSecretKey>;

static_assert(shares_keys<rf::hardened::MlKem512, rf::MlKem512>);
static_assert(shares_keys<rf::hardened::MlKem768, rf::MlKem768>);
static_assert(shares_keys<rf::hardened::MlKem1024, rf::MlKem1024>);
static_assert(shares_keys<rf::hardened::MlDsa44, rf::MlDsa44>);
static_assert(shares_keys<rf::hardened::MlDsa65, rf::MlDsa65>);
static_assert(shares_keys<rf::hardened::MlDsa87, rf::MlDsa87>);
static_assert(shares_keys<rf::hardened::MlKem<768, KemEngine, Low>, rf::MlKem768>);
static_assert(shares_keys<rf::hardened::MlDsa<65, DsaEngine, Low>, rf::MlDsa65>);
static_assert(
    shares_keys<rf::hardened::MlKem<768, rf::CheckedNTT<KemEngine>>, rf::checked::MlKem768>);
static_assert(
    shares_keys<rf::hardened::MlDsa<65, rf::CheckedNTT<DsaEngine>>, rf::checked::MlDsa65>);
static_assert(std::same_as<rf::hardened::MlKem768, rf::MlKem<768, rf::Hardened<KemEngine>>>);
static_assert(std::same_as<rf::hardened::MlDsa65, rf::MlDsa<65, rf::Hardened<DsaEngine>>>);

void exchange(rf::SeededRandom& random) {
  using Kem = rf::hardened::MlKem512;
  Kem::PublicKey pk;
  Kem::SecretKey sk;
  Kem::Ciphertext ciphertext;
  Kem::SharedSecret sent;
  Kem::SharedSecret received;
  EXPECT_OK(Kem::generate(pk, sk, random));
  EXPECT_OK(Kem::encapsulate(ciphertext, sent, pk, random));
  EXPECT_OK(Kem::decapsulate(received, ciphertext, sk));
  EXPECT(sent == received);
}

void sign_in_pieces(rf::SeededRandom& random) {
  using Dsa = rf::hardened::MlDsa44;
  Dsa::PublicKey pk;
  Dsa::SecretKey sk;
  Dsa::Signature signature;
  Dsa::Stream stream;
  EXPECT_OK(Dsa::generate(pk, sk, random));
  EXPECT_OK(stream.start("context", sk));
  EXPECT_OK(stream.absorb("mess").absorb("age").has_absorbed(7));
  EXPECT(stream.has_absorbed(4) == rf::Status::wrong_length);
  EXPECT_OK(Dsa::sign(signature, stream, sk, random));
  EXPECT_OK(Dsa::verify(signature, "message", "context", pk));
}

}  // namespace

int main() {
  rf::SeededRandom random("hardened");
  exchange(random);
  sign_in_pieces(random);
}
