#include "compiled/ml_kem.hpp"
#include "support/schemes.hpp"

namespace ml_kem_test {

#define KEM_TEST(name)                                                            \
  TEMPLATE_TEST_CASE(name, "", compiled::MlKem<512>, compiled::CheckedMlKem<768>, \
                     compiled::MlKem<1024>)

#define KEM_TEST_WITH_HARDENED(name)                                              \
  TEMPLATE_TEST_CASE(name, "", compiled::MlKem<512>, compiled::CheckedMlKem<768>, \
                     compiled::MlKem<1024>, compiled::HardenedMlKem<768>)

KEM_TEST_WITH_HARDENED("ML-KEM keys load, move and fail safely") {
  test::require_key_handling<TestType>();
}

TEST_CASE("ML-KEM key types do not depend on the engine") {
  STATIC_REQUIRE(std::same_as<rf::MlKem768::PublicKey, rf::checked::MlKem768::PublicKey>);
  STATIC_REQUIRE(std::same_as<rf::MlKem768::SecretKey, rf::checked::MlKem768::SecretKey>);
  STATIC_REQUIRE((rf::MlKem768::PublicKey::size == 1184 && sizeof(rf::MlKem768::SecretKey) < 2500));
}

KEM_TEST_WITH_HARDENED("ML-KEM rejects a change in any ciphertext byte with exactly J(z, c)") {
  const test::KeyPair<TestType> keys;
  typename TestType::Ciphertext c;
  rf::SharedSecret secret;
  REQUIRE(TestType::encapsulate(c, secret, keys.pk, test::Seeded()) == Status::ok);
  for (std::size_t i = 0; i < 2 * c.size(); ++i) {
    auto altered = c;
    altered[i / 2] ^= i % 2 == 0 ? std::uint8_t{0x01} : std::uint8_t{0x80};
    std::array<std::uint8_t, 32> expected{};
    rf::Shake256::hash(expected, test::join(keys.sk.bytes().last(32), altered));
    REQUIRE(TestType::decapsulate(secret, altered, keys.sk) == Status::ok);
    REQUIRE(std::ranges::equal(secret.bytes(), expected));
  }
}

KEM_TEST("ML-KEM's key checks see every coefficient") {
  const test::KeyPair<TestType> keys;
  typename TestType::PublicKey pk;
  typename TestType::SecretKey sk;
  for (std::size_t i = 0; i < (pk.size - 32) / 3 * 2; ++i) {
    for (const std::uint32_t value : {3328U, 3329U, 4095U}) {
      auto ek = test::join(keys.pk.bytes());
      auto dk = test::join(keys.sk.bytes());
      test::set_field(ek, 12, i, value);
      test::set_field(dk, 12, i, value);
      const Status expected = value == 3328 ? Status::ok : Status::invalid_key;
      REQUIRE((pk.load(ek) == expected && sk.load(dk) == expected));
    }
  }
  for (std::size_t i = pk.size - 32; i < sk.size - 32; ++i) {
    auto dk = test::join(keys.sk.bytes());
    dk[i] ^= 1;
    REQUIRE(sk.load(dk) == Status::invalid_key);
  }
}

KEM_TEST("an ML-KEM secret key's copy of the public key is checked, even if its hash is right") {
  const test::KeyPair<TestType> keys;
  typename TestType::SecretKey sk;
  for (const std::uint32_t value : {3328U, 3329U}) {
    auto dk = test::join(keys.sk.bytes());
    const auto ek = std::span(dk).subspan(keys.pk.size - 32, keys.pk.size);
    test::set_field(ek, 12, 300, value);
    std::ranges::copy(rf::Sha3_256::hash(ek), dk.end() - 64);
    CHECK(sk.load(dk) == (value == 3328 ? Status::ok : Status::invalid_key));
  }
}

TEMPLATE_TEST_CASE("validate sees damage in an ML-KEM key, but for z", "", compiled::MlKem<512>,
                   compiled::CheckedMlKem<768>,
                   (compiled::MlKem<1024, rf::NTT<rf::MlKemRing>, rf::memory::Low>)) {
  test::require_validation<TestType>(TestType::SecretKey::size - 32);
}

TEMPLATE_TEST_CASE_SIG("validate holds each row of ML-KEM's e to its bound", "", ((int Size), Size),
                       512, 768, 1024) {
  using Kem = compiled::MlKem<Size>;
  constexpr std::size_t k = Size / 256;
  // With s = 0, t is e. The hash is right, so nothing else can refuse the key.
  const auto validated = [](std::size_t row, int e) {
    rf::MlKemRing::Poly f;
    f[255 - row] = e;
    rf::Spectrum<rf::MlKemRing> spectrum;
    rf::NTT<rf::MlKemRing>::forward(spectrum, f);
    test::Buffer dk(Kem::SecretKey::size);
    const auto ek = std::span(dk).subspan(384 * k, Kem::PublicKey::size);
    for (std::size_t i = 0; i < 256; ++i)
      test::set_field(ek, 12, 256 * row + i, spectrum[i].value());
    std::ranges::copy(rf::Sha3_256::hash(ek), dk.end() - 64);
    typename Kem::SecretKey sk;
    REQUIRE(sk.load(dk) == Status::ok);
    return Kem::validate(sk);
  };
  constexpr int eta = Size == 512 ? 3 : 2;
  for (std::size_t row = 0; row < k; ++row) {
    for (const int sign : {-1, 1}) {
      CHECK(validated(row, sign * eta) == Status::ok);
      CHECK(validated(row, sign * (eta + 1)) == Status::invalid_key);
    }
  }
}

KEM_TEST("10,000 generated ML-KEM keys pass the modulus check") {
  test::KeyPair<TestType> keys;
  test::Seeded random;
  std::size_t failures = 0;
  for (std::size_t i = 0; i < test::repeats(10'000, 1'000'000); ++i) {
    failures += TestType::generate(keys.pk, keys.sk, random) != Status::ok ||
                keys.pk.load(keys.pk.bytes()) != Status::ok;
  }
  CHECK(failures == 0);
}

KEM_TEST_WITH_HARDENED("an ML-KEM call that fails wipes its outputs") {
  test::require_kem_failures<TestType>();
}

KEM_TEST_WITH_HARDENED("prepared ML-KEM keys give the same results, at any alignment") {
  const test::KeyPair<TestType> keys;
  const test::PreparedPair<TestType> prepared(keys.pk, keys.sk);
  for (std::size_t offset = 0; offset < 32; ++offset) {
    typename TestType::Ciphertext c;
    test::Buffer memory(offset + c.size());
    const auto shifted = std::span(memory).subspan(offset);
    std::array<rf::SharedSecret, 3> k;
    REQUIRE(TestType::encapsulate(c, k[0], keys.pk, test::Seeded(offset)) == Status::ok);
    REQUIRE(TestType::encapsulate(shifted, k[1], prepared.pk, test::Seeded(offset)) == Status::ok);
    REQUIRE(TestType::decapsulate(k[2], shifted, prepared.sk) == Status::ok);
    REQUIRE((std::ranges::equal(c, shifted) && k[0] == k[1] && k[0] == k[2]));
    c[offset] ^= 1;
    REQUIRE(TestType::decapsulate(k[1], c, keys.sk) == Status::ok);
    REQUIRE(TestType::decapsulate(k[2], c, prepared.sk) == Status::ok);
    REQUIRE((k[1] == k[2] && k[1] != k[0]));
  }
}

struct OwnKeccak : rf::NTT<rf::MlKemRing> {
  struct Keccak {
    static void permute(rf::KeccakStates<1>& state) {
      ++calls;
      rf::Keccak<>::permute(state);
    }
  };
  static inline std::size_t calls = 0;
};

TEST_CASE("ML-KEM hashes with its engine's own Keccak") {
  const test::KeyPair<rf::MlKem<768, rf::CheckedNTT<OwnKeccak>>> keys;
  CHECK(keys.pk == test::KeyPair<compiled::MlKem<768>>().pk);
  CHECK(OwnKeccak::calls >= 1 + 27 + 6 + 9);
}

}  // namespace ml_kem_test
