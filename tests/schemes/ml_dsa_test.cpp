#include "compiled/ml_dsa.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_test {

#define DSA_TEST(name)                                                          \
  TEMPLATE_TEST_CASE(name, "", compiled::MlDsa<44>, compiled::CheckedMlDsa<65>, \
                     compiled::MlDsa<87>, compiled::HardenedMlDsa<44>)

DSA_TEST("ML-DSA keys load, move and fail safely") { test::require_key_handling<TestType>(); }

DSA_TEST("ML-DSA accepts its own signatures") {
  test::KeyPair<TestType> keys;
  typename TestType::Signature signature;
  for (std::uint64_t seed = 0; seed < test::repeats(2000, 100'000); ++seed) {
    test::Seeded random(seed);
    const auto message = random.bytes(seed % 50);
    if (TestType::generate(keys.pk, keys.sk, random) != Status::ok ||
        TestType::sign(signature, message, "", keys.sk, random) != Status::ok ||
        TestType::verify(signature, message, "", keys.pk) != Status::ok) {
      FAIL("seed " << seed);
    }
  }
}

DSA_TEST("ML-DSA signing is hedged unless asked, and binds its context and mode") {
  const test::KeyPair<TestType> keys;
  std::array<typename TestType::Signature, 4> s{};
  rf::SystemRandom random;
  REQUIRE(TestType::sign(s[0], "message", "context", keys.sk, random) == Status::ok);
  REQUIRE(TestType::sign(s[1], "message", "context", keys.sk, random) == Status::ok);
  REQUIRE(TestType::sign(s[2], "message", "context", keys.sk, rf::deterministic) == Status::ok);
  REQUIRE(TestType::sign(s[3], "message", "context", keys.sk, test::Replay(test::Buffer(32))) ==
          Status::ok);
  CHECK((s[0] != s[1] && s[2] == s[3]));
  CHECK(TestType::verify(s[0], "message", "context", keys.pk) == Status::ok);
  CHECK(TestType::verify(s[0], "message", {}, keys.pk) == Status::invalid_signature);
  CHECK(TestType::verify(s[0], "tmessage", "contex", keys.pk) == Status::invalid_signature);
  CHECK(TestType::verify(s[0], "message", "context", test::KeyPair<TestType>(2).pk) ==
        Status::invalid_signature);

  const auto digest = rf::Prehash::of<rf::HashAlgorithm::sha512>("message");
  REQUIRE(TestType::sign(s[0], digest, {}, keys.sk, random) == Status::ok);
  CHECK(TestType::verify(s[0], rf::Prehash(rf::HashAlgorithm::sha512, rf::Sha512::hash("message")),
                         {}, keys.pk) == Status::ok);
  CHECK(TestType::verify(s[0],
                         rf::Prehash(rf::HashAlgorithm::sha3_512, rf::Sha512::hash("message")), {},
                         keys.pk) == Status::invalid_signature);
  CHECK(TestType::verify(s[0], digest.bytes(), {}, keys.pk) == Status::invalid_signature);
}

DSA_TEST("each ML-DSA failure has its own Status, and wipes the signature") {
  const test::KeyPair<TestType> keys;
  typename TestType::Signature valid;
  REQUIRE(TestType::sign(valid, {}, {}, keys.sk, rf::deterministic) == Status::ok);
  const auto require = [&](Status expected, const auto&... message) {
    auto signature = valid;
    CHECK(TestType::verify(signature, message..., keys.pk) == expected);
    CHECK(TestType::sign(signature, message..., keys.sk, rf::deterministic) == expected);
    CHECK(test::all_zero(signature));
  };
  require(Status::context_too_long, "", test::Buffer(256));
  require(Status::wrong_length, rf::ExternalMu(test::Buffer(63)));
  require(Status::wrong_length, rf::Prehash(rf::HashAlgorithm::sha256, test::Buffer(64)), "");
  require(Status::wrong_length, rf::Prehash(rf::HashAlgorithm{99}, {}), "");
  typename TestType::Stream stream;
  require(Status::not_started, stream);
  CHECK(stream.start(test::Buffer(256), keys.pk) == Status::context_too_long);
  require(Status::context_too_long, stream);

  auto longer = test::join(valid, test::Buffer(1));
  CHECK(TestType::verify(longer, {}, {}, keys.pk) == Status::wrong_length);
  CHECK(TestType::verify({}, {}, {}, keys.pk) == Status::wrong_length);
  CHECK(TestType::verify(valid, {}, {}, typename TestType::PublicKey{}) == Status::key_not_set);
  CHECK(TestType::sign(longer, {}, {}, keys.sk, rf::deterministic) == Status::wrong_length);
  CHECK(TestType::sign(valid, {}, {}, keys.sk, test::Replay(test::Buffer(31, 1))) ==
        Status::random_failure);
  CHECK((test::all_zero(longer) && test::all_zero(valid)));
  CHECK(TestType::sign(valid, {}, {}, typename TestType::SecretKey{}, rf::deterministic) ==
        Status::key_not_set);
}

TEMPLATE_TEST_CASE_SIG("ML-DSA refuses secret coefficients out of range", "", ((int Name), Name),
                       44, 65, 87) {
  constexpr auto set = rf::detail::ml_dsa::parameter_set<Name>();
  constexpr int bits = set.eta == 2 ? 3 : 4;
  const test::KeyPair<compiled::MlDsa<Name>> keys;
  typename compiled::MlDsa<Name>::SecretKey sk;
  typename compiled::MlDsa<Name>::PublicKey pk;
  for (std::size_t i = 0; i < 256 * (set.k + set.l); ++i) {
    auto bytes = test::join(keys.sk.bytes());
    test::set_field(std::span(bytes).subspan(128), bits, i, 2 * set.eta);
    REQUIRE(sk.load(bytes) == Status::ok);
    test::set_field(std::span(bytes).subspan(128), bits, i, 2 * set.eta + 1);
    REQUIRE(sk.load(bytes) == Status::invalid_key);
  }
  for (const std::size_t altered : {std::size_t{0}, std::size_t{64}, sk.size - 1}) {  // ρ, tr, t0
    auto bytes = test::join(keys.sk.bytes());
    bytes[altered] ^= 1;
    REQUIRE(sk.load(bytes) == Status::ok);
    CHECK(compiled::MlDsa<Name>::public_key(pk, sk) == Status::invalid_key);
  }
}

TEMPLATE_TEST_CASE("validate sees damage in an ML-DSA key, but for K", "", compiled::MlDsa<44>,
                   compiled::CheckedMlDsa<65>,
                   (compiled::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Low>)) {
  test::require_validation<TestType>(32);
}

DSA_TEST("an ML-DSA stream serves only the pair of keys that began it") {
  const test::KeyPair<TestType> own;
  const test::KeyPair<TestType> other(2);
  const auto own_prepared = std::make_unique<test::PreparedPair<TestType>>(own.pk, own.sk);
  const auto prepared = std::make_unique<test::PreparedPair<TestType>>(other.pk, other.sk);
  const auto require = [&](const auto& key) {
    typename TestType::Stream stream;
    REQUIRE(stream.start("c", other.pk) == Status::ok);
    REQUIRE(stream.start("c", key) == Status::ok);
    const auto copy = stream.absorb("m");
    typename TestType::Signature signature;
    REQUIRE(TestType::sign(signature, copy, own.sk, test::Seeded()) == Status::ok);
    CHECK(TestType::verify(signature, "m", "c", own.pk) == Status::ok);
    CHECK(TestType::sign(signature, copy, other.sk, test::Seeded()) == Status::invalid_key);
    CHECK(test::all_zero(signature));
    CHECK(TestType::sign(signature, copy, prepared->sk, rf::deterministic) == Status::invalid_key);

    // A bare μ names no key, so the other can sign it. That is no signature on the stream.
    std::array<std::uint8_t, 64> mu{};
    REQUIRE(stream.mu(mu) == Status::ok);
    REQUIRE(TestType::sign(signature, rf::ExternalMu(mu), other.sk, test::Seeded()) == Status::ok);
    CHECK(TestType::verify(signature, rf::ExternalMu(mu), other.pk) == Status::ok);
    CHECK(TestType::verify(signature, stream, other.pk) == Status::invalid_signature);
    CHECK(TestType::verify(signature, stream, prepared->pk) == Status::invalid_signature);
  };
  require(own.pk);
  require(own.sk);
  require(own_prepared->pk);
  require(own_prepared->sk);
}

TEST_CASE("ML-DSA signs all of a char array, and verifies what was signed up to its first zero") {
  using Dsa = compiled::MlDsa<44>;
  const test::KeyPair<Dsa> keys;
  const char packet[8] = {1, 0, 'p', 'a', 'y', '1'};
  const char altered[8] = {1, 0, 'p', 'a', 'y', '9'};
  Dsa::Signature signature;
  REQUIRE(Dsa::sign(signature, packet, u8"boot", keys.sk, test::Seeded()) == Status::ok);
  CHECK(Dsa::verify(signature, packet, "boot", keys.pk) == Status::ok);
  CHECK(Dsa::verify(signature, altered, "boot", keys.pk) == Status::invalid_signature);

  // The bytes that the first release saw of the same arguments, and the manual's way to name them.
  REQUIRE(Dsa::sign(signature, test::Buffer{1}, test::Buffer{'b', 'o', 'o', 't', 0}, keys.sk,
                    test::Seeded()) == Status::ok);
  CHECK(Dsa::verify(signature, packet, u8"boot", keys.pk) == Status::invalid_signature);
  const std::span cut(packet, std::ranges::find(packet, 0));
  CHECK(Dsa::verify(signature, cut, std::span(u8"boot"), keys.pk) == Status::ok);
}

DSA_TEST("streaming and prepared keys equal one-shot ML-DSA at every split") {
  const test::KeyPair<TestType> keys;
  const auto prepared = std::make_unique<test::PreparedPair<TestType>>(keys.pk, keys.sk);
  const auto message = test::Seeded().bytes(2 * 136 + 1);
  typename TestType::Signature expected;
  REQUIRE(TestType::sign(expected, message, "c", keys.sk, test::Seeded()) == Status::ok);
  for (std::size_t cut = 0; cut <= message.size(); ++cut) {
    typename TestType::Stream stream;
    REQUIRE((cut % 4 == 0   ? stream.start("c", keys.sk)
             : cut % 4 == 1 ? stream.start("c", keys.pk)
             : cut % 4 == 2 ? stream.start("c", prepared->sk)
                            : stream.start("c", prepared->pk)) == Status::ok);
    stream.absorb(std::span(message).first(cut)).absorb({}).absorb(std::span(message).subspan(cut));
    typename TestType::Signature signature;
    REQUIRE(TestType::sign(signature, stream, prepared->sk, test::Seeded()) == Status::ok);
    REQUIRE(signature == expected);
    REQUIRE(TestType::verify(signature, stream, prepared->pk) == Status::ok);
    REQUIRE(TestType::verify(signature, stream.absorb("!"), prepared->pk) ==
            Status::invalid_signature);
  }
}

TEMPLATE_TEST_CASE("two ML-DSA streams agree only on the same key, context and message", "",
                   compiled::MlDsa<44>, compiled::HardenedMlDsa<44>) {
  using Dsa = TestType;
  using Stream = typename Dsa::Stream;
  const auto stream = [](std::uint64_t key, const char* context, const char* message) {
    Stream made;
    REQUIRE(made.start(context, test::KeyPair<Dsa>(key).pk) == Status::ok);
    return made.absorb(message);
  };
  const Stream first = stream(1, "c", "m");
  CHECK(first.agrees_with(stream(1, "c", "m")) == Status::ok);
  CHECK(first.agrees_with(stream(2, "c", "m")) == Status::fault_detected);
  CHECK(first.agrees_with(stream(1, "d", "m")) == Status::fault_detected);
  CHECK(first.agrees_with(stream(1, "c", "n")) == Status::fault_detected);
  CHECK(first.agrees_with({}) == Status::not_started);
  CHECK(Stream().agrees_with({}) == Status::not_started);
}

TEMPLATE_TEST_CASE("an ML-DSA stream counts what it absorbed since its start", "",
                   compiled::MlDsa<44>, compiled::HardenedMlDsa<44>) {
  const test::KeyPair<TestType> keys;
  typename TestType::Stream stream;
  for (const std::uint64_t size : {300U, 0U, 1U}) {
    REQUIRE(stream.start("context", keys.pk) == Status::ok);
    stream.absorb(test::Buffer(size / 2)).absorb({}).absorb(test::Buffer(size - size / 2));
    CHECK(stream.has_absorbed(size) == Status::ok);
    for (std::size_t bit = 0; bit < 64; ++bit) {
      REQUIRE(stream.has_absorbed(size ^ (std::uint64_t{1} << bit)) == Status::wrong_length);
    }
  }
}

}  // namespace ml_dsa_test
