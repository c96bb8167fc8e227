// A simulated fault in every call that a checked scheme makes of its engine.
#include "support/glitch.hpp"
#include "support/schemes.hpp"

using test::glitch_every_call;
using test::require_generation_covered;
using test::require_outcome;

namespace {

template <int Size, class Engine, class Memory = rf::memory::Fast>
void require_kem_covered() {
  using Kem = rf::MlKem<Size, rf::CheckedNTT<Engine>, Memory>;
  const test::KeyPair<rf::MlKem<Size>> keys;
  require_generation_covered<Kem>(keys);
  const auto use = [&](const auto& pk, const auto& sk) {
    test::require_exchange_covered<Kem>(keys, pk, sk);
  };
  use([&] { return &keys.pk; }, [&] { return &keys.sk; });
  // A fault may change a prepared key itself, so each attempt gets a new one.
  const auto prepared = []<class Prepared>(const auto& key) {
    auto fresh = std::make_unique<Prepared>();
    (void)Kem::prepare(*fresh, key);
    return fresh;
  };
  use([&] { return prepared.template operator()<typename Kem::PreparedPublicKey>(keys.pk); },
      [&] { return prepared.template operator()<typename Kem::PreparedSecretKey>(keys.sk); });
}

template <int Name, class Engine, class Memory = rf::memory::Fast>
void require_dsa_covered() {
  using Dsa = rf::MlDsa<Name, rf::CheckedNTT<Engine>, Memory>;
  const test::KeyPair<rf::MlDsa<Name>> keys;
  typename Dsa::Signature valid;
  REQUIRE(rf::MlDsa<Name>::sign(valid, "m", "", keys.sk, test::Seeded()) == Status::ok);
  require_generation_covered<Dsa>(keys);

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

/// Flips a bit at places all over a prepared key. `use` says whether its result was right.
template <class Prepared>
void require_memory_covered(Prepared& key, auto use) {
  auto* bytes = reinterpret_cast<std::uint8_t*>(&key);
  std::size_t detected = 0;
  std::size_t tried = 0;
  for (std::size_t i = 0; i < sizeof key * 9 / 10; i += 97, ++tried) {
    bytes[i] ^= 4;
    const auto [status, right] = use();
    REQUIRE((status == Status::ok ? right : status == Status::fault_detected));
    detected += status == Status::fault_detected;
    bytes[i] ^= 4;
  }
  CHECK(detected > tried * 3 / 4);  // the rest fell on padding
}

}  // namespace

TEMPLATE_TEST_CASE("checked ML-KEM detects a glitch in every call", "",
                   test::Glitching<rf::MlKemRing>, test::GlitchingFused<rf::MlKemRing>) {
  test::for_each<512, 768, 1024>([]<int Size> { require_kem_covered<Size, TestType>(); });
}

TEMPLATE_TEST_CASE("checked ML-DSA detects a glitch in every call", "",
                   test::Glitching<rf::MlDsaRing>, test::GlitchingFused<rf::MlDsaRing>) {
  test::for_each<44, 65, 87>([]<int Name> { require_dsa_covered<Name, TestType>(); });
}

TEST_CASE("the low-memory schemes give the same results, and detect a glitch in every call") {
  require_kem_covered<768, test::Glitching<rf::MlKemRing>, rf::memory::Low>();
  require_dsa_covered<65, test::Glitching<rf::MlDsaRing>, rf::memory::Low>();
}

TEST_CASE("without the check, the same glitch gives a wrong key and ok") {
  test::Glitch::arm(0);
  const test::KeyPair<rf::MlKem<768, test::Glitching<rf::MlKemRing>>> keys;
  test::Glitch::disarm();
  CHECK(keys.pk != test::KeyPair<rf::MlKem768>().pk);
}

TEST_CASE("a prepared key that changes in memory is caught at its next use") {
  using Dsa = rf::checked::MlDsa44;
  const test::KeyPair<Dsa> keys;
  const auto prepared = std::make_unique<test::PreparedPair<Dsa>>(keys.pk, keys.sk);
  Dsa::Signature valid;
  REQUIRE(Dsa::sign(valid, "m", "", keys.sk, rf::deterministic) == Status::ok);
  require_memory_covered(
      prepared->pk, [&] { return std::pair{Dsa::verify(valid, "m", "", prepared->pk), true}; });
  require_memory_covered(prepared->sk, [&] {
    Dsa::Signature signature;
    const Status status = Dsa::sign(signature, "m", "", prepared->sk, rf::deterministic);
    return std::pair{status, signature == valid};
  });
}
