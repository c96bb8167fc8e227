#include "compiled/ml_dsa.hpp"
#include "support/memory.hpp"
#include "support/test.hpp"

namespace ml_dsa_memory_test {

TEMPLATE_TEST_CASE("ML-DSA-87 allocates nothing and fits a 128 KB stack", "", compiled::MlDsa<87>,
                   compiled::CheckedMlDsa<87>) {
  static typename TestType::PublicKey pk;
  static typename TestType::SecretKey sk;
  static typename TestType::PreparedSecretKey prepared;
  static typename TestType::Signature signature;
  const rf::SystemRandom random;
  // That leaves the caller room for both keys and a signature.
  constexpr std::size_t limit = 128 - 13;
  CHECK(test::fits("generate", limit, [&] { return TestType::generate(pk, sk, random); }));
  CHECK(test::fits("public_key", limit, [&] { return TestType::public_key(pk, sk); }));
  CHECK(test::fits("sign", limit, [&] { return TestType::sign(signature, "m", "", sk, random); }));
  CHECK(test::fits("verify", limit, [&] { return TestType::verify(signature, "m", "", pk); }));
  CHECK(test::fits("prepare", limit, [&] { return TestType::prepare(prepared, sk); }));
}

}  // namespace ml_dsa_memory_test
