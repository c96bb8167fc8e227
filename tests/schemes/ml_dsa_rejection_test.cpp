// Each reason for which signing rejects an attempt, alone, at its bound and just within it.
// A signature that should have been rejected leaks the key, and most such signatures verify.
#include "compiled/ml_dsa.hpp"
#include "support/ml_dsa_model.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_rejection_test {

using test::ModelSigner;
using test::Reason;

/// Requires that only `reason` is against the first attempt, by `excess`, and that every kind of
/// signing gives what the model does.
template <int Name>
void require_signature(rf::Bytes key, rf::Bytes mu, Reason reason, int excess) {
  INFO("reason " << reason << ", excess " << excess);
  const ModelSigner model(Name, key);
  auto first = model.attempt(mu, 0);
  REQUIRE(std::exchange(first.excess[reason], -1) == excess);
  REQUIRE(first.accepted());
  const test::Buffer expected = model.sign(mu);
  REQUIRE((expected == first.signature) == (excess < 0));

  const auto require = [&]<class Dsa>(Dsa /*scheme*/) {
    typename Dsa::SecretKey sk;
    const auto prepared = std::make_unique<typename Dsa::PreparedSecretKey>();
    std::array<typename Dsa::Signature, 2> made;
    REQUIRE((sk.load(key) == Status::ok && Dsa::prepare(*prepared, sk) == Status::ok));
    REQUIRE(Dsa::sign(made[0], rf::ExternalMu(mu), sk, rf::deterministic) == Status::ok);
    REQUIRE(Dsa::sign(made[1], rf::ExternalMu(mu), *prepared, rf::deterministic) == Status::ok);
    CHECK((std::ranges::equal(made[0], expected) && made[1] == made[0]));
  };
  require(compiled::MlDsa<Name>{});
  require(compiled::CheckedMlDsa<Name>{});

  // A hardened call's audit has each bound once more, for an attempt that a fault let through.
  typename compiled::HardenedMlDsa<Name>::SecretKey sk;
  typename compiled::HardenedMlDsa<Name>::Signature made;
  REQUIRE(sk.load(key) == Status::ok);
  REQUIRE(compiled::HardenedMlDsa<Name>::sign(made, rf::ExternalMu(mu), sk, rf::deterministic) ==
          Status::ok);
  CHECK(std::ranges::equal(made, expected));
  CHECK((compiled::audit<Name>(first.signature, mu, sk) == Status::ok) == (excess < 0));
}

/// The seeds of two representatives, found by search: one at the bound and one just within it.
template <int Name>
void require_bound(Reason reason, std::uint64_t rejected, std::uint64_t accepted) {
  const test::KeyPair<compiled::MlDsa<Name>> keys;
  require_signature<Name>(keys.sk.bytes(), test::Seeded(rejected).bytes(64), reason, 0);
  require_signature<Name>(keys.sk.bytes(), test::Seeded(accepted).bytes(64), reason, -1);
}

/// The ML-DSA-44 key whose t0 has `value(i)` as coefficient i.
test::Buffer key_with_t0(const std::function<int(std::size_t)>& value) {
  auto key = test::join(test::KeyPair<compiled::MlDsa<44>>().sk.bytes());
  for (std::size_t i = 0; i < 4 * 256; ++i) {
    test::set_field(std::span(key).last(4 * 416), 13, i,
                    static_cast<std::uint32_t>(4096 - value(i)));
  }
  return key;
}

TEST_CASE("ML-DSA signing rejects z at γ1 - β, and accepts one less") {
  require_bound<44>(Reason::z_too_large, 37, 289);
  require_bound<65>(Reason::z_too_large, 1271, 683);
  require_bound<87>(Reason::z_too_large, 3470, 1809);
}

TEST_CASE("ML-DSA signing rejects r0 at γ2 - β, and accepts one less") {
  require_bound<44>(Reason::r0_too_large, 112, 263);
  require_bound<65>(Reason::r0_too_large, 2718, 1190);
  require_bound<87>(Reason::r0_too_large, 192, 30);
}

TEST_CASE("ML-DSA signing rejects ω + 1 hints, and accepts ω") {
  require_bound<44>(Reason::too_many_hints, 404, 2491);
  require_bound<65>(Reason::too_many_hints, 566, 3299);
  require_bound<87>(Reason::too_many_hints, 250, 383);
}

// In the other sets τ·2^12 is below γ2. Here no search would reach the bound, but c does not depend
// on t0, so t0 is made to suit it.
TEST_CASE("ML-DSA signing rejects c·t0 at γ2, and accepts one less") {
  const test::Buffer mu = test::Seeded(289).bytes(64);
  const auto c = ModelSigner(44, key_with_t0([](std::size_t) { return 0; })).attempt(mu, 0).c;
  for (std::size_t row = 0; row < 4; ++row) {
    for (const int excess : {0, -1}) {
      int due = ModelSigner::set_of(44).gamma2 + excess;  // to the last coefficient of c·t0[row]
      const auto key = key_with_t0([&](std::size_t i) {
        const int sign = i / 256 == row ? c[255 - i % 256].centered() : 0;
        const int share = std::min(due, 2500) * std::abs(sign);
        due -= share;
        return (row % 2 == 0 ? sign : -sign) * share;
      });
      require_signature<44>(key, mu, Reason::ct0_too_large, excess);
    }
  }
}

TEMPLATE_TEST_CASE("ML-DSA signing gives up on a key whose every attempt is rejected", "",
                   compiled::MlDsa<44>, compiled::HardenedMlDsa<44>) {
  using Dsa = TestType;
  test::Seeded random;
  typename Dsa::SecretKey sk;
  // So large a t0 needs about 110 hints, and for many messages no attempt gets by with 80.
  REQUIRE(sk.load(key_with_t0([&](std::size_t) { return random() % 2 == 0 ? 4096 : -4095; })) ==
          Status::ok);
  typename Dsa::Signature signature;
  Status status = Status::ok;
  for (int i = 0; i < 30 && status == Status::ok; ++i) {
    status = Dsa::sign(signature, random.bytes(8), "", sk, rf::deterministic);
  }
  CHECK(status == Status::invalid_key);
  CHECK(test::all_zero(signature));
}

}  // namespace ml_dsa_rejection_test
