// Simulated faults in checked ML-DSA: in every call of its engine, and in a prepared key.
#include "compiled/ml_dsa.hpp"
#include "support/glitch.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_glitch_test {

using test::glitch_every_call;
using test::require_outcome;

template <int Name, class Memory = rf::memory::Fast>
void require_dsa_covered() {
  using Dsa = compiled::MlDsa<Name, test::CheckedGlitching<rf::MlDsaRing>, Memory>;
  const test::KeyPair<compiled::MlDsa<Name>> keys;
  typename Dsa::Signature valid;
  REQUIRE(compiled::MlDsa<Name>::sign(valid, "m", "", keys.sk, test::Seeded()) == Status::ok);
  test::require_generation_covered<Dsa>(keys);
  test::require_validation_covered<Dsa>(keys.sk);

  glitch_every_call([&](bool faulty) {
    auto pk = keys.pk;
    const Status status = Dsa::public_key(pk, keys.sk);
    require_outcome(faulty, status, pk.bytes(), keys.pk.bytes());
  });
  for (const bool prepare : {false, true}) {
    glitch_every_call([&](bool faulty) {
      auto signature = valid;
      const auto sk = std::make_unique<typename Dsa::PreparedSecretKey>();
      const Status prepared = prepare ? Dsa::prepare(*sk, keys.sk) : Status::ok;
      const Status status = prepare ? Dsa::sign(signature, "m", "", *sk, test::Seeded())
                                    : Dsa::sign(signature, "m", "", keys.sk, test::Seeded());
      require_outcome(faulty, first_failure(prepared, status), signature, valid);
    });
    for (const std::string_view message : {"m", "another"}) {
      glitch_every_call([&](bool faulty) {
        const auto pk = std::make_unique<typename Dsa::PreparedPublicKey>();
        const Status prepared = prepare ? Dsa::prepare(*pk, keys.pk) : Status::ok;
        const Status status = prepare ? Dsa::verify(valid, message, "", *pk)
                                      : Dsa::verify(valid, message, "", keys.pk);
        REQUIRE(first_failure(prepared, status) == (faulty           ? Status::fault_detected
                                                    : message == "m" ? Status::ok
                                                                     : Status::invalid_signature));
      });
    }
  }
}

TEMPLATE_TEST_CASE_SIG("checked ML-DSA detects a glitch in every call", "", ((int Name), Name), 44,
                       65, 87) {
  test::in_either_form(require_dsa_covered<Name>);
}

TEST_CASE("low-memory ML-DSA gives the same results, and detects a glitch in every call") {
  require_dsa_covered<65, rf::memory::Low>();
}

TEST_CASE("a prepared ML-DSA key that changes in memory is caught at its next use") {
  using Dsa = compiled::CheckedMlDsa<44>;
  const test::KeyPair<Dsa> keys;
  const auto prepared = std::make_unique<test::PreparedPair<Dsa>>(keys.pk, keys.sk);
  Dsa::Signature valid;
  REQUIRE(Dsa::sign(valid, "m", "", keys.sk, rf::deterministic) == Status::ok);
  test::require_memory_covered(prepared->pk, keys.sk.bytes().subspan(64, 64), [&] {  // tr
    return std::pair{Dsa::verify(valid, "m", "", prepared->pk), true};
  });
  test::require_memory_covered(prepared->sk, keys.sk.bytes().subspan(32, 96), [&] {  // K, tr
    Dsa::Signature signature;
    const Status status = Dsa::sign(signature, "m", "", prepared->sk, rf::deterministic);
    return std::pair{status, signature == valid};
  });
}

}  // namespace ml_dsa_glitch_test
