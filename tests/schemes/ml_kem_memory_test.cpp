#include "compiled/ml_kem.hpp"
#include "support/memory.hpp"
#include "support/test.hpp"

namespace ml_kem_memory_test {

TEMPLATE_TEST_CASE("ML-KEM-1024 allocates nothing and fits a small stack", "",
                   compiled::MlKem<1024>, compiled::CheckedMlKem<1024>) {
  static typename TestType::PublicKey pk;
  static typename TestType::SecretKey sk;
  static typename TestType::Ciphertext c;
  static rf::SharedSecret secret;
  const rf::SystemRandom random;
  CHECK(test::fits("generate", 48, [&] { return TestType::generate(pk, sk, random); }));
  CHECK(test::fits("load", 48,
                   [&] { return first_failure(pk.load(pk.bytes()), sk.load(sk.bytes())); }));
  CHECK(
      test::fits("encapsulate", 48, [&] { return TestType::encapsulate(c, secret, pk, random); }));
  CHECK(test::fits("decapsulate", 48, [&] { return TestType::decapsulate(secret, c, sk); }));
}

}  // namespace ml_kem_memory_test
