#include <vector>

#include <ringfence/ringfence.hpp>

#include "expect.hpp"

namespace {

using rf::Status;
template <class Ring>
using Checked = rf::CheckedNTT<rf::NTT<Ring>>;

template <class Scheme>
struct Keys {
  Keys() {
    typename Scheme::PublicKey again;
    typename Scheme::SecretKey other;
    EXPECT(!pk.is_set() && !sk.is_set());
    EXPECT_OK(Scheme::generate(pk, other, random));
    EXPECT_OK(Scheme::from_seed(again, sk, other.seed()));
    EXPECT(again == pk && other.seed().size() == Scheme::SecretKey::seed_size);
    EXPECT_OK(rf::first_failure(again.load(pk.bytes()), other.load(sk.bytes())));
    EXPECT(pk.bytes().size() == Scheme::PublicKey::size && other.seed().empty());
    EXPECT(sk.bytes().size() == Scheme::SecretKey::size);
    if constexpr (requires { Scheme::public_key(again, sk); }) {
      again.wipe();
      EXPECT_OK(Scheme::public_key(again, other));
      EXPECT(again == pk);
    }
    sk = std::move(other);
  }

  rf::SystemRandom random;
  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
};

template <class Kem>
void kem() {
  Keys<Kem> keys;
  typename Kem::Ciphertext ciphertext;
  typename Kem::SharedSecret sent;
  rf::SharedSecret received;
  EXPECT_OK(Kem::encapsulate(ciphertext, sent, keys.pk, keys.random));
  EXPECT_OK(Kem::decapsulate(received, ciphertext, keys.sk));
  EXPECT(sent == received && sent.bytes().size() == rf::SharedSecret::size);
  received.wipe();
  if constexpr (requires { typename Kem::PreparedPublicKey; }) {
    typename Kem::PreparedPublicKey pk;
    typename Kem::PreparedSecretKey sk;
    std::vector<std::uint8_t> wire(ciphertext.size());
    EXPECT_OK(rf::first_failure(Kem::prepare(pk, keys.pk), Kem::prepare(sk, keys.sk)));
    EXPECT_OK(Kem::encapsulate(wire, sent, pk, rf::SystemRandom()));
    EXPECT_OK(Kem::decapsulate(received, wire, sk));
    EXPECT(sent == received);
  }
}

void dsa() {
  using Dsa = rf::MlDsa44;
  Keys<Dsa> keys;
  Dsa::Signature signature;
  Dsa::PreparedPublicKey pk;
  Dsa::PreparedSecretKey sk;
  EXPECT_OK(rf::first_failure(Dsa::prepare(pk, keys.pk), Dsa::prepare(sk, keys.sk)));
  EXPECT_OK(Dsa::sign(signature, std::string_view("ab"), "c", keys.sk, keys.random));
  EXPECT_OK(Dsa::verify(signature, std::array{std::byte{'a'}, std::byte{'b'}}, "c", pk));

  Dsa::Stream stream;
  Dsa::Stream second;
  std::array<std::uint8_t, 64> mu{};
  EXPECT_OK(rf::first_failure(stream.start("c", keys.pk), second.start("c", keys.sk)));
  stream.absorb("a").absorb("b");
  second.absorb("ab");
  EXPECT_OK(rf::first_failure(stream.agrees_with(second), stream.mu(mu)));
  const rf::Deterministic fixed = rf::deterministic;
  EXPECT_OK(Dsa::sign(signature, stream, sk, fixed));
  EXPECT_OK(Dsa::verify(signature, rf::ExternalMu(mu), keys.pk));
  EXPECT_OK(Dsa::sign(signature, rf::ExternalMu(mu), keys.sk, keys.random));
  EXPECT_OK(Dsa::verify(signature, stream, keys.pk));

  using enum rf::HashAlgorithm;
  EXPECT_OK(Dsa::sign(signature, rf::Prehash::of<sha512>("ab"), "c", keys.sk, keys.random));
  EXPECT_OK(Dsa::verify(signature, rf::Prehash(sha512, rf::Sha512::hash("ab")), "c", keys.pk));
  for (const auto algorithm : {sha224, sha256, sha384, sha512_224, sha512_256, sha3_224, sha3_256,
                               sha3_384, sha3_512, shake128, shake256}) {
    const rf::Prehash other(algorithm, std::span(mu).first(rf::digest_size(algorithm)));
    EXPECT(Dsa::verify(signature, other, "c", keys.pk) == Status::invalid_signature);
  }
}

template <class Pke>
void encryption() {
  static_assert(rf::EncryptionScheme<Pke> && Pke::message_modulus >= 2);
  Keys<Pke> keys;
  typename Pke::Ciphertext ciphertext;
  const typename Pke::Message sent{1, 0, 1};
  typename Pke::Message received;
  EXPECT_OK(Pke::encrypt(ciphertext, sent, keys.pk, keys.random));
  EXPECT_OK(Pke::decrypt(received, ciphertext, keys.sk));
  EXPECT(sent == received);
}

/// The shape of a user's scheme. It hides nothing.
struct Own {
  static constexpr std::size_t public_size = 32, secret_size = 32, seed_size = 32;
  static constexpr std::size_t ciphertext_size = 32, message_size = 32;
  static constexpr std::uint32_t message_modulus = 128;
  static bool valid_public(rf::Bytes pk) { return pk.size() == public_size; }
  static bool valid_secret(rf::Bytes sk) { return sk.size() == secret_size; }
  static bool valid_ciphertext(rf::Bytes c) { return c[0] < message_modulus; }
  static Status copy(rf::MutableBytes to, rf::Bytes from) {
    std::ranges::copy(from, to.begin());
    return Status::ok;
  }
  static Status generate(rf::MutableBytes pk, rf::MutableBytes sk, rf::Bytes seed) {
    return first_failure(copy(pk, seed), copy(sk, seed));
  }
  static Status encrypt(rf::MutableBytes c, rf::Bytes m, rf::Bytes /*pk*/, rf::Bytes /*coins*/) {
    return copy(c, m);
  }
  static Status decrypt(rf::MutableBytes m, rf::Bytes c, rf::Bytes /*sk*/) { return copy(m, c); }
};

template <class Plain, class Other>
constexpr bool share_keys = std::same_as<typename Plain::SecretKey, typename Other::SecretKey>;

static_assert(share_keys<rf::MlKem512, rf::checked::MlKem512>);
static_assert(share_keys<rf::MlKem768, rf::checked::MlKem768>);
static_assert(share_keys<rf::MlKem1024, rf::checked::MlKem1024>);
static_assert(share_keys<rf::MlDsa44, rf::checked::MlDsa44>);
static_assert(share_keys<rf::MlDsa65, rf::checked::MlDsa65>);
static_assert(share_keys<rf::MlDsa87, rf::checked::MlDsa87>);
static_assert(share_keys<rf::MlDsa65, rf::MlDsa<65, Checked<rf::MlDsaRing>, rf::memory::Fast>>);
static_assert(share_keys<rf::MlDsa87, rf::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Default>>);
static_assert(std::same_as<rf::Nttru, rf::BasicNttru<rf::suite::Sha2Aes, rf::NTT<rf::NttruRing>>>);
static_assert(std::same_as<rf::NttruSha3, rf::BasicNttru<rf::suite::Sha3Shake>>);
static_assert(share_keys<rf::Nttru, rf::checked::Nttru>);
static_assert(share_keys<rf::NttruSha3, rf::checked::NttruSha3>);
static_assert(share_keys<rf::Mlwe768, rf::checked::Mlwe768>);
static_assert(share_keys<rf::MlwrP1, rf::checked::MlwrP1>);
static_assert(share_keys<rf::MlwrP2, rf::checked::MlwrP2>);
static_assert(share_keys<rf::MlwrP3, rf::checked::MlwrP3>);
static_assert(share_keys<rf::MlwrP4, rf::checked::MlwrP4>);
static_assert(rf::Lwe640::PublicKey::size == 16672);

}  // namespace

void use_schemes() {
  kem<rf::MlKem<512, Checked<rf::MlKemRing>, rf::memory::Low>>();
  kem<rf::Nttru>();
  kem<rf::FoKem<rf::BasicPke<Own>>>();
  dsa();
  encryption<rf::Lwe<32, 4, 8, 7681, 3, 2, rf::backend::Portable>>();
  encryption<rf::Mlwe<2, 3, 2, rf::NTT<rf::Negacyclic<16, 7681>>>>();
  encryption<rf::Mlwr<2, 2, rf::NTT<rf::MlDsaRing>, 4159, 16>>();
}
