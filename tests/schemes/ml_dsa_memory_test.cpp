#include "compiled/ml_dsa.hpp"
#include "support/memory.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_memory_test {

TEMPLATE_TEST_CASE("ML-DSA-87 allocates nothing and fits a 128 KB stack", "", compiled::MlDsa<87>,
                   compiled::CheckedMlDsa<87>, compiled::HardenedMlDsa<87>) {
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
  CHECK(test::fits("validate by the seed", limit, [&] { return TestType::validate(sk); }));
  REQUIRE(sk.load(sk.bytes()) == Status::ok);
  CHECK(test::fits("validate", limit, [&] { return TestType::validate(sk); }));
}

/// The inputs of a verification, of which there are two sets that share nothing but the key.
template <class Dsa>
struct Inputs : test::KeyPair<Dsa> {
  void choose(std::size_t which) {
    test::Seeded random(which);
    random.fill(message);
    random.fill(context);
    REQUIRE(Dsa::sign(signature, message, context, this->sk, random) == Status::ok);
    REQUIRE(Dsa::sign(on_digest, digest(), context, this->sk, random) == Status::ok);
  }
  rf::Prehash digest() const { return rf::Prehash::of<rf::HashAlgorithm::sha512>(message); }

  std::array<std::uint8_t, 300> message{};
  std::array<std::uint8_t, 100> context{};
  typename Dsa::Signature signature{}, on_digest{};
};

template <class Dsa>
void require_no_residue(Inputs<Dsa>& in, const auto& pk) {
  const auto left = [&](Status expected, auto work, void (*spoil)(rf::MutableBytes) = nullptr) {
    const auto choose = [&](std::size_t which) {
      in.choose(which);
      if (spoil != nullptr) spoil(in.signature);
    };
    return test::residue(choose, work, expected);
  };
  const auto whole = [&] { return Dsa::verify(in.signature, in.message, in.context, pk); };
  const auto cut_short = [&] { return Dsa::verify({}, in.message, in.context, pk); };
  const auto prehashed = [&] { return Dsa::verify(in.on_digest, in.digest(), in.context, pk); };
  const auto streamed = [&] {
    typename Dsa::Stream stream;
    const Status status = stream.start(in.context, pk);
    stream.absorb(in.message);
    return first_failure(first_failure(status, Dsa::verify(in.signature, stream, pk)),
                         stream.agrees_with(stream));
  };
  constexpr std::size_t most = test::harmless_residue;
  CHECK(left(Status::ok, whole) <= most);
  CHECK(left(Status::ok, prehashed) <= most);
  CHECK(left(Status::ok, streamed) <= most);
  CHECK(left(Status::wrong_length, cut_short) <= most);
  CHECK(left(Status::invalid_signature, whole, [](auto sigma) { sigma[100] ^= 1; }) <= most);
  CHECK(left(Status::malformed_hint, streamed, [](auto sigma) { sigma.back() = 255; }) <= most);
}

TEMPLATE_TEST_CASE("ML-DSA verification leaves nothing on the stack", "",
                   compiled::CheckedMlDsa<44>, compiled::MlDsa<87>, compiled::HardenedMlDsa<87>,
                   (compiled::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Low>)) {
  Inputs<TestType> in;
  require_no_residue(in, in.pk);

  // Nor anything of the key, but for the matrix, which these two share.
  typename TestType::PublicKey pk;
  const auto choose_key = [&](std::size_t which) {
    auto bytes = test::Seeded(which).bytes(pk.size);
    std::fill_n(bytes.begin(), 32, 0);
    REQUIRE(pk.load(bytes) == Status::ok);
  };
  const auto verify = [&] { return TestType::verify(in.on_digest, "", "", pk); };
  CHECK(test::residue(choose_key, verify, Status::invalid_signature) <= test::harmless_residue);
}

TEST_CASE("ML-DSA verification with a prepared key leaves nothing on the stack") {
  using Dsa = compiled::CheckedMlDsa<44>;
  Inputs<Dsa> in;
  require_no_residue(in, std::make_unique<test::PreparedPair<Dsa>>(in.pk, in.sk)->pk);
}

}  // namespace ml_dsa_memory_test
