#include "compiled/ml_dsa.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_vectors_test {

using test::hex;

rf::HashAlgorithm algorithm_of(const test::Record& record) {
  using enum rf::HashAlgorithm;
  static const std::map<std::string, rf::HashAlgorithm> names{
      {"SHA2-224", sha224},   {"SHA2-256", sha256},         {"SHA2-384", sha384},
      {"SHA2-512", sha512},   {"SHA2-512/224", sha512_224}, {"SHA2-512/256", sha512_256},
      {"SHA3-224", sha3_224}, {"SHA3-256", sha3_256},       {"SHA3-384", sha3_384},
      {"SHA3-512", sha3_512}, {"SHAKE128", shake128},       {"SHAKE256", shake256}};
  return names.at(record.text("hash"));
}

/// Calls `use` with the record's message in every form that its mode has.
template <class Dsa>
void in_every_form(const test::Record& r, const auto& key, auto use) {
  const auto message = r.bytes("msg");
  const auto context = r.bytes("ctx");
  use(rf::ExternalMu(r.bytes("mu")));
  if (r.text("mode") == "pure") {
    use(message, context);
    typename Dsa::Stream stream;
    REQUIRE(stream.start(context, key) == Status::ok);
    use(stream.absorb(message));
  } else if (r.text("mode") == "prehash") {
    use(rf::Prehash(algorithm_of(r), r.bytes("digest")), context);
  }
}

/// Calls `visit<Dsa>(name)` for every set at each level, and for the other kinds of engine.
void for_each_dsa(auto visit) {
  using Ring = rf::MlDsaRing;
  test::for_each<44, 65, 87>([&]<int Name> {
    const std::string name = "ML-DSA-" + std::to_string(Name);
    visit.template operator()<compiled::MlDsa<Name>>(name);
    visit.template operator()<compiled::CheckedMlDsa<Name>>(name);
    visit.template operator()<compiled::HardenedMlDsa<Name>>(name);
  });
  visit.template operator()<compiled::MlDsa<44, rf::NTT<Ring, Avx2>>>("ML-DSA-44");
  visit.template operator()<compiled::MlDsa<65, rf::CheckedNTT<rf::NTT<Ring, Portable>>>>(
      "ML-DSA-65");
  visit.template operator()<compiled::MlDsa<87, rf::NTT<Ring>, rf::memory::Low>>("ML-DSA-87");
}

BACKEND_TEST("NIST vectors: ML-DSA") {
  NEED_VECTORS();
  std::map<std::string, std::size_t> engines;  // of each set, so far
  for_each_dsa([&]<class Dsa>(const std::string& set) {
    std::size_t turn = engines[set]++;
    typename Dsa::PublicKey pk;
    typename Dsa::SecretKey sk;
    for (const auto& r : test::records("ml-dsa-keygen.txt", "set", set)) {
      REQUIRE(Dsa::generate(pk, sk, test::Replay(r.bytes("seed"))) == Status::ok);
      REQUIRE(hex(pk.bytes()) + hex(sk.bytes()) == r.text("pk") + r.text("sk"));
    }
    for (const auto& r : test::records("ml-dsa-sign.txt", "set", set)) {
      if (test::sanitized && ++turn % 4 != 0) continue;  // the four engines of a set take turns
      REQUIRE((sk.load(r.bytes("sk")) == Status::ok && Dsa::public_key(pk, sk) == Status::ok));
      REQUIRE(hex(pk.bytes()) == r.text("pk"));
      in_every_form<Dsa>(r, sk, [&](const auto&... message) {
        typename Dsa::Signature signature;
        REQUIRE((r.text("variant") == "deterministic"
                     ? Dsa::sign(signature, message..., sk, rf::deterministic)
                     : Dsa::sign(signature, message..., sk, test::Replay(r.bytes("rnd")))) ==
                Status::ok);
        REQUIRE(hex(signature) == r.text("sig"));
        REQUIRE(Dsa::verify(signature, message..., pk) == Status::ok);
      });
    }
    for (const auto& r : test::records("ml-dsa-verify.txt", "set", set)) {
      REQUIRE(pk.load(r.bytes("pk")) == Status::ok);
      in_every_form<Dsa>(r, pk, [&](const auto&... message) {
        const Status status = Dsa::verify(r.bytes("sig"), message..., pk);
        REQUIRE((r.text("result") == "pass"
                     ? status == Status::ok
                     : status == Status::invalid_signature || status == Status::malformed_hint));
      });
    }
  });
}

TEST_CASE("NIST vectors: HashML-DSA's digests from a message") {
  NEED_VECTORS();
  const auto records = test::records("ml-dsa-sign.txt", "mode", "prehash");
  using enum rf::HashAlgorithm;
  test::for_each<sha512, sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256>(
      [&]<rf::HashAlgorithm Algorithm> {
        std::size_t seen = 0;
        for (const auto& r : records) {
          if (algorithm_of(r) != Algorithm) continue;
          REQUIRE(hex(rf::Prehash::of<Algorithm>(r.bytes("msg")).bytes()) ==
                  r.text("oid") + r.text("digest"));
          ++seen;
        }
        CHECK(seen > 0);
      });
}

// These pin the formats of keys and signatures. dilithium-py 1.5.1 gives the same digests.
BACKEND_TEST("known answers: ML-DSA") {
  const std::map<std::string, std::string> answers{
      {"ML-DSA-44", "c7ecd7e1b9d40dbb3cb216c1c5a8dac6da882122fb0aff08bee81139b6232c71"},
      {"ML-DSA-65", "93a32033a6decd281aff4404144b63e84a41385ae34c6ad527faa4cfb6cfdbdd"},
      {"ML-DSA-87", "e2cfcfc5563cd9acf697e7413fa74522ea349ca2b70fadee705231b309a62ecf"}};
  for_each_dsa([&]<class Dsa>(const std::string& set) {
    test::KnownCoins coins;
    rf::Sha3_256 all;
    for (std::size_t round = 0; round < 52; ++round) {  // from empty to a context of 255 bytes
      typename Dsa::PublicKey pk;
      typename Dsa::SecretKey sk;
      typename Dsa::Signature signature;
      const auto message = coins.bytes(7 * round);
      const auto context = coins.bytes(5 * round);
      REQUIRE((Dsa::generate(pk, sk, coins) == Status::ok &&
               Dsa::sign(signature, message, context, sk, coins) == Status::ok &&
               Dsa::verify(signature, message, context, pk) == Status::ok));
      all.absorb(test::join(pk.bytes(), sk.bytes(), signature));
    }
    CHECK(hex(all.digest()) == answers.at(set));
  });
}

}  // namespace ml_dsa_vectors_test
