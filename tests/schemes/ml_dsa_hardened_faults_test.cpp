// Simulated faults in hardened ML-DSA: in a waiting key, in a table, and in each call of its
// engine.
#include "compiled/ml_dsa.hpp"
#include "support/damage.hpp"
#include "support/forger.hpp"
#include "support/ml_dsa_model.hpp"

namespace ml_dsa_hardened_faults_test {

using test::Buffer;
using test::Calls;
using test::Result;
using test::operator+;  // NOLINT(misc-unused-using-decls)

using Dsa = compiled::HardenedMlDsa<44>;
using Plain = compiled::MlDsa<44>;

/// One message in each form, and its deterministic signatures, under the keys of seed 1.
struct Signed : test::KeyPair<Plain> {
  Signed() {
    REQUIRE(stream.start("c", pk) == Status::ok);
    REQUIRE(stream.absorb("m").mu(mu) == Status::ok);
    REQUIRE(Plain::sign(signature, "m", "c", sk, rf::deterministic) == Status::ok);
    REQUIRE(Plain::sign(on_digest, digest, "c", sk, rf::deterministic) == Status::ok);
  }

  /// The rest of the forms, beside the whole message.
  Calls other_forms(auto use) const {
    return {[=, this] { return use(on_digest, digest, "c"); },
            [=, this] { return use(signature, rf::ExternalMu(mu)); },
            [=, this] { return use(signature, stream); }};
  }

  rf::Prehash digest = rf::Prehash::of<rf::HashAlgorithm::sha512>("m");
  Dsa::Stream stream;
  std::array<std::uint8_t, 64> mu{};
  Dsa::Signature signature{}, on_digest{};
};

template <class Scheme>
Result sign(const auto& sk, const auto&... message) {
  Buffer signature(sizeof(Dsa::Signature), 1);
  return {Scheme::sign(signature, message..., sk, rf::deterministic), signature};
}

/// Streams the message. A stream that did not start must keep that status.
template <class Scheme>
Calls streaming(const auto& key) {
  return {[&key] {
    typename Scheme::Stream stream;
    std::array<std::uint8_t, 64> mu{1};
    const Status started = stream.start("c", key);
    const Status status = stream.absorb(Buffer(300)).mu(mu);
    REQUIRE((started == Status::ok || status == started));
    return Result{status, test::join(mu)};
  }};
}

Calls signing(const Signed& known, const auto& sk) {
  return Calls{[&] { return sign<Dsa>(sk, "m", "c"); }} + streaming<Dsa>(sk) +
         known.other_forms([&](const auto& /*signature*/, const auto&... message) {
           return sign<Dsa>(sk, message...);
         });
}

Calls verifying(const Signed& known, const auto& pk) {
  const auto verify = [&](const auto& signature, const auto&... message) {
    return Result{Dsa::verify(signature, message..., pk), {}};
  };
  return Calls{[&, verify] { return verify(known.signature, "m", "c"); }} + streaming<Dsa>(pk) +
         known.other_forms(verify);
}

Calls on_public_key(const Signed& known, const Dsa::PublicKey& pk) {
  return verifying(known, pk) + test::preparing<Dsa, Dsa::PreparedPublicKey>(pk);
}

Calls on_secret_key(const Signed& known, const Dsa::SecretKey& sk) {
  return signing(known, sk) + test::preparing<Dsa, Dsa::PreparedSecretKey>(sk) +
         test::examining<Dsa>(sk);
}

TEST_CASE("hardened ML-DSA sees a bit that changed in any kind of key") {
  const Signed known;
  test::with_keys_of_each_origin<Dsa, Plain>(
      [&](const Dsa::PublicKey& pk, const Dsa::SecretKey& sk) {
        test::require_flips_seen(pk, on_public_key(known, pk));
        test::require_flips_seen(sk, on_secret_key(known, sk));
      });
  const auto prepared = test::prepared_pair<Plain>();
  test::require_flips_seen(prepared->pk, verifying(known, prepared->pk));
  // With a damaged spectrum, signing makes all its attempts. This stride still meets each word.
  test::require_flips_seen(prepared->sk, signing(known, prepared->sk), 31);
}

BACKEND_TEST("hardened ML-DSA sees a damaged table") {
  const Signed known;
  test::require_table_flips_seen<rf::MlDsaRing>(
      test::making_keys<Dsa>() + on_public_key(known, known.pk) + on_secret_key(known, known.sk),
      test::making_keys<Plain>()[0]);
}

using Glitching = compiled::HardenedMlDsa<44, test::GlitchingAll<rf::MlDsaRing>>;
using Control = compiled::MlDsa<44, test::GlitchingAll<rf::MlDsaRing>>;

/// A glitch may spoil an attempt that was good. Then a later one that FIPS 204 accepts is right.
auto later_attempts(const Signed& known) {
  const test::ModelSigner model(44, known.sk.bytes());
  std::vector<Buffer> accepted;
  for (std::size_t number = 0; accepted.size() < 2; ++number) {
    const auto attempt = model.attempt(known.mu, number);
    if (attempt.accepted()) accepted.push_back(attempt.signature);
  }
  return [=](const Result& result) { return result.outputs == accepted[1]; };
}

TEST_CASE("hardened ML-DSA is right or reports a fault, whichever call glitches") {
  const Signed known;
  const auto prepared = test::prepared_pair<Plain>();
  const auto is_later = later_attempts(known);
  test::require_glitches_seen(streaming<Glitching>(known.pk), {});
  if (!test::sanitized) {  // these only run twice, as in ML-KEM
    test::require_glitches_seen(test::making_keys<Glitching>() +
                                    test::examining<Glitching>(known.sk) +
                                    test::preparing<Glitching, Dsa::PreparedPublicKey>(known.pk) +
                                    test::preparing<Glitching, Dsa::PreparedSecretKey>(known.sk),
                                {});
  }
  test::in_either_form([&] {
    const auto either = [&] {
      return test::Glitch::fused ? sign<Glitching>(known.sk, "m", "c")
                                 : sign<Glitching>(prepared->sk, "m", "c");
    };
    test::require_glitches_seen({either}, test::memory_of(*prepared), is_later);
  });

  const auto generate = [] {
    return Result{Status::ok, test::join(test::KeyPair<Control>().sk.bytes())};
  };
  CHECK(test::glitch_effects(generate, {}).wrong > 0);
  CHECK(test::glitch_effects(streaming<Control>(known.pk)[0], {}).wrong > 0);
  CHECK(
      test::glitch_effects([&] { return sign<Control>(known.sk, "m", "c"); }, {}, is_later).wrong >
      0);
}

TEST_CASE("hardened ML-DSA accepts no forgery, whichever call glitches") {
  const Signed known;
  const auto prepared = test::prepared_pair<Plain>();
  const auto forged = test::Forger<44>(known.pk, known.sk, known.mu).for_factor(0);
  const auto effects = [&]<class Scheme>(Scheme /*scheme*/, const auto& pk) {
    const auto verify = [&] { return Result{Scheme::verify(forged, "m", "c", pk), {}}; };
    REQUIRE(verify().status == Status::invalid_signature);
    return test::glitch_effects(verify, test::memory_of(*prepared));
  };
  test::in_either_form([&] {
    for (const auto seen : {effects(Glitching{}, known.pk), effects(Glitching{}, prepared->pk)}) {
      CHECK((seen.wrong == 0 && seen.detected > 0));
    }
    CHECK(effects(Control{}, known.pk).wrong > 0);
  });
}

TEST_CASE("the audit passes only what signing may release") {
  const Signed known;
  const auto audit = [&](rf::Bytes signature) {
    return compiled::audit<44>(signature, known.mu, known.sk);
  };
  CHECK(audit(known.signature) == Status::ok);
  for (std::size_t i = 0; i < known.signature.size();
       i += test::rounds(i < 32 || i > 2330 ? 3 : 97, 1)) {
    auto altered = known.signature;
    altered[i] ^= static_cast<std::uint8_t>(1 << i % 8);
    REQUIRE(audit(altered) != Status::ok);
  }
  // This one verifies, but its mask comes from another seed.
  Dsa::Signature hedged;
  REQUIRE(Plain::sign(hedged, "m", "c", known.sk, test::Seeded()) == Status::ok);
  CHECK(audit(hedged) != Status::ok);

  const test::ModelSigner model(44, known.sk.bytes());
  for (std::size_t number = 0; number < 12; ++number) {
    const auto attempt = model.attempt(known.mu, number);
    CHECK((audit(attempt.signature) == Status::ok) == attempt.accepted());
  }
}

}  // namespace ml_dsa_hardened_faults_test
