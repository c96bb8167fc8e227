#include "compiled/ml_kem.hpp"
#include "support/memory.hpp"
#include "support/schemes.hpp"

namespace ml_kem_memory_test {

TEMPLATE_TEST_CASE("ML-KEM-1024 allocates nothing and fits a small stack", "",
                   compiled::MlKem<1024>, compiled::CheckedMlKem<1024>,
                   compiled::HardenedMlKem<1024>) {
  static typename TestType::PublicKey pk;
  static typename TestType::SecretKey sk;
  static typename TestType::Ciphertext c;
  static rf::SharedSecret secret;
  const rf::SystemRandom random;
  CHECK(test::fits("generate", 48, [&] { return TestType::generate(pk, sk, random); }));
  CHECK(test::fits("validate by the seed", 48, [&] { return TestType::validate(sk); }));
  CHECK(test::fits("load", 48,
                   [&] { return first_failure(pk.load(pk.bytes()), sk.load(sk.bytes())); }));
  CHECK(test::fits("validate", 48, [&] { return TestType::validate(sk); }));
  CHECK(
      test::fits("encapsulate", 48, [&] { return TestType::encapsulate(c, secret, pk, random); }));
  CHECK(test::fits("decapsulate", 48, [&] { return TestType::decapsulate(secret, c, sk); }));
}

TEST_CASE("masked ML-KEM-1024 allocates nothing and fits a small stack") {
  using Kem = compiled::MaskedMlKem<1024, rf::CheckedNTT<rf::NTT<rf::MlKemRing>>>;
  static Kem::PublicKey pk;
  static Kem::SecretKey sk;
  static Kem::Ciphertext c;
  static rf::SharedSecret secret;
  const rf::SystemRandom random;
  CHECK(test::fits("generate", 48, [&] { return Kem::generate(pk, sk, random); }));
  CHECK(test::fits("decapsulate", 48, [&] { return Kem::decapsulate(secret, c, sk, random); }));
}

TEMPLATE_TEST_CASE("ML-KEM's key checks and encapsulation leave nothing on the stack", "",
                   compiled::MlKem<1024>, compiled::CheckedMlKem<1024>,
                   compiled::HardenedMlKem<1024>,
                   (compiled::MlKem<1024, rf::NTT<rf::MlKemRing>, rf::memory::Low>)) {
  using Kem = TestType;
  const test::KeyPair<Kem> keys;
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Kem::Ciphertext c;
  rf::SharedSecret secret;
  test::Buffer dk = test::join(keys.sk.bytes());
  const auto ek = std::span(dk).subspan(pk.size - 32, pk.size);
  test::Replay coins({});
  // The keys (s, t) and (-s, -t) are both sound, and share the matrix, which may stay.
  const auto choose = [&](std::size_t which) {
    for (std::size_t i = 0; i < 2 * 1024; ++i) {
      const std::uint32_t x = test::field(keys.sk.bytes(), 12, i);
      test::set_field(dk, 12, i, which == 0 ? x : (3329 - x) % 3329);
    }
    std::ranges::copy(rf::Sha3_256::hash(ek), dk.end() - 64);
    REQUIRE((pk.load(ek) == Status::ok && sk.load(dk) == Status::ok));
    coins = test::Replay(test::Seeded(which).bytes(32));
  };
  const auto left = [&](auto work) { return test::residue(choose, work); };
  test::on_each_keccak([&](auto /*unit*/) {
    CHECK(left([&] { return pk.load(ek); }) <= test::harmless_residue);
    CHECK(left([&] { return sk.load(dk); }) <= test::harmless_residue);
    CHECK(left([&] { return Kem::validate(sk); }) <= test::harmless_residue);
    CHECK(left([&] { return Kem::encapsulate(c, secret, pk, coins); }) <= test::harmless_residue);
    CHECK(left([&] { return Kem::decapsulate(secret, c, sk); }) <= test::harmless_residue);
  });
}

}  // namespace ml_kem_memory_test
