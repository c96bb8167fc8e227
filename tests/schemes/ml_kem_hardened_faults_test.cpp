// Simulated faults in hardened ML-KEM: in a waiting key, in a table, and in each call of its
// engine.
#include "compiled/ml_kem.hpp"
#include "support/damage.hpp"

namespace ml_kem_hardened_faults_test {

/// A glitch in it strikes all eight lanes alike, as a skipped vector instruction would.
struct GlitchingLanes {
  using Keccak = rf::Keccak<>;
  static std::size_t lanes() { return 8; }

  template <std::size_t Count>
  static void permute_some(std::uint64_t* first, std::size_t stride) {
    using test::Glitch;
    Glitch::is_product.push_back(false);
    const bool strikes = Glitch::calls++ == Glitch::target;
    if (!strikes || Glitch::kind != Glitch::Kind::skip) Keccak::permute_some<Count>(first, stride);
    for (std::size_t lane = 0; strikes && lane < Count; ++lane) first[lane] ^= 1;
  }
  static void permute_lanes(rf::KeccakStates<8>& states) { permute_some<8>(states.data(), 8); }
};

}  // namespace ml_kem_hardened_faults_test

template <>
inline constexpr std::size_t rf::detail::max_lanes_of<ml_kem_hardened_faults_test::GlitchingLanes> =
    8;

namespace ml_kem_hardened_faults_test {

using test::Calls;
using test::Result;
using test::operator+;  // NOLINT(misc-unused-using-decls)

template <class Kem>
Calls encapsulating(const auto& pk) {
  return {[&pk] {
    test::Buffer c(sizeof(typename Kem::Ciphertext), 1);
    rf::SharedSecret k;
    const Status status = Kem::encapsulate(c, k, pk, test::Seeded());
    return Result{status, test::join(c, k.bytes())};
  }};
}

/// A ciphertext that is accepted, and one that is rejected.
template <class Kem>
Calls decapsulating(const auto& sk, const typename Kem::PublicKey& pk) {
  const auto call = [&](std::uint8_t change) {
    auto c = encapsulating<Kem>(pk)[0]().outputs;
    c.resize(sizeof(typename Kem::Ciphertext));
    c[0] ^= change;
    return [&sk, c] {
      rf::SharedSecret k;
      const Status status = Kem::decapsulate(k, c, sk);
      return Result{status, test::join(k.bytes())};
    };
  };
  return {call(0), call(1)};
}

template <class Kem>
Calls on_public_key(const typename Kem::PublicKey& pk) {
  return encapsulating<Kem>(pk) + test::preparing<Kem, typename Kem::PreparedPublicKey>(pk);
}

template <class Kem>
Calls on_secret_key(const typename Kem::SecretKey& sk, const typename Kem::PublicKey& pk) {
  return decapsulating<Kem>(sk, pk) + test::preparing<Kem, typename Kem::PreparedSecretKey>(sk);
}

using Kem = compiled::HardenedMlKem<768>;
using Plain = compiled::MlKem<768>;

TEST_CASE("hardened ML-KEM sees a bit that changed in any kind of key") {
  test::with_keys_of_each_origin<Kem, Plain>(
      [](const Kem::PublicKey& pk, const Kem::SecretKey& sk) {
        test::require_flips_seen(pk, on_public_key<Kem>(pk));
        test::require_flips_seen(sk, on_secret_key<Kem>(sk, pk) + test::examining<Kem>(sk));
      });
  const test::KeyPair<Kem> keys;
  const auto prepared = test::prepared_pair<Plain>();
  test::require_flips_seen(prepared->pk, encapsulating<Kem>(prepared->pk));
  test::require_flips_seen(prepared->sk, decapsulating<Kem>(prepared->sk, keys.pk));
}

BACKEND_TEST("hardened ML-KEM sees a damaged table") {
  const test::KeyPair<Kem> keys;
  const auto prepared = test::prepared_pair<Plain>();
  test::require_table_flips_seen<rf::MlKemRing>(
      test::making_keys<Kem>() + on_public_key<Kem>(keys.pk) +
          on_secret_key<Kem>(keys.sk, keys.pk) + test::examining<Kem>(keys.sk) +
          encapsulating<Kem>(prepared->pk) + decapsulating<Kem>(prepared->sk, keys.pk),
      encapsulating<Plain>(keys.pk)[0]);
}

using Engine = test::GlitchingAll<rf::MlKemRing>;

TEST_CASE("hardened ML-KEM is right or reports a fault, whichever call glitches") {
  using Glitching = compiled::HardenedMlKem<512, Engine>;
  test::KeyPair<Glitching> keys;
  const auto prepared = test::prepared_pair<Glitching>();
  test::in_either_form([&] {
    test::require_glitches_seen(test::making_keys<Glitching>() + on_public_key<Glitching>(keys.pk) +
                                    on_secret_key<Glitching>(keys.sk, keys.pk) +
                                    Calls{test::examining<Glitching>(keys.sk)[0]},
                                {});
    test::require_glitches_seen(
        encapsulating<Glitching>(prepared->pk) + decapsulating<Glitching>(prepared->sk, keys.pk),
        test::memory_of(*prepared));
  });
}

TEST_CASE("hardened decapsulation sees a product that is off by a small polynomial") {
  using Glitching = compiled::HardenedMlKem<512, Engine>;
  using Small = rf::hardened::MlKem<512, Engine, rf::memory::Low>;  // which adds up term by term
  const test::KeyPair<Glitching> keys;
  test::Glitch::slight = true;
  test::in_either_form([&] {
    test::require_glitches_seen(
        decapsulating<Glitching>(keys.sk, keys.pk) + decapsulating<Small>(keys.sk, keys.pk), {});
  });
  test::Glitch::slight = false;
}

struct LanedEngine : rf::NTT<rf::MlKemRing> {
  using Keccak = GlitchingLanes;
};

TEST_CASE("hardened ML-KEM sees a glitch in all lanes of Keccak at once") {
  using Laned = rf::hardened::MlKem<512, LanedEngine>;
  const test::KeyPair<compiled::MlKem<512>> keys;
  const Calls calls = encapsulating<Laned>(keys.pk) + decapsulating<Laned>(keys.sk, keys.pk);
  test::Glitch::disarm();
  REQUIRE(calls[0]() == encapsulating<compiled::MlKem<512>>(keys.pk)[0]());
  test::require_glitches_seen(calls, {});
}

/// Its next permutation changes a byte, as a fault elsewhere on the device might.
struct MeddlingEngine : rf::NTT<rf::MlKemRing> {
  struct Keccak {
    static void permute(rf::KeccakStates<1>& state) {
      if (victim != nullptr) *std::exchange(victim, nullptr) ^= 1;
      rf::Keccak<>::permute(state);
    }
  };
  static inline std::uint8_t* victim = nullptr;
};

// The last byte is then wrong for both passes alike, so only the ciphertext's tag can tell.
TEST_CASE("hardened decapsulation sees a ciphertext that changes before it is hashed") {
  const test::KeyPair<compiled::MlKem<512>> keys;
  auto c = encapsulating<compiled::MlKem<512>>(keys.pk)[0]().outputs;
  c.resize(sizeof(rf::MlKem512::Ciphertext));
  rf::SharedSecret k;
  for (const Status expected : {Status::ok, Status::fault_detected}) {
    CHECK(rf::hardened::MlKem<512, MeddlingEngine>::decapsulate(k, c, keys.sk) == expected);
    MeddlingEngine::victim = expected == Status::ok ? &c.back() : nullptr;
  }
}

TEST_CASE("the same glitches give plain ML-KEM wrong results with ok") {
  using Glitching = compiled::MlKem<512, Engine>;
  const test::KeyPair<Glitching> keys;
  for (const auto& call : test::making_keys<Glitching>() + encapsulating<Glitching>(keys.pk) +
                              decapsulating<Glitching>(keys.sk, keys.pk)) {
    CHECK(test::glitch_effects(call, {}).wrong > 0);
  }
}

}  // namespace ml_kem_hardened_faults_test
