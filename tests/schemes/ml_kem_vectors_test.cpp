#include "compiled/ml_kem.hpp"
#include "support/schemes.hpp"

namespace ml_kem_vectors_test {

using test::hex;

/// Calls `visit<Kem>(name)` for every set at each level, and for the other kinds of engine.
void for_each_kem(auto visit) {
  using Ring = rf::MlKemRing;
  test::for_each<512, 768, 1024>([&]<int Size> {
    const std::string name = "ML-KEM-" + std::to_string(Size);
    visit.template operator()<compiled::MlKem<Size>>(name);
    visit.template operator()<compiled::CheckedMlKem<Size>>(name);
    visit.template operator()<compiled::HardenedMlKem<Size>>(name);
  });
  visit.template operator()<compiled::MlKem<512, rf::NTT<Ring, Avx2>>>("ML-KEM-512");
  visit.template operator()<compiled::MlKem<768, rf::CheckedNTT<rf::NTT<Ring, Portable>>>>(
      "ML-KEM-768");
  visit.template operator()<compiled::MlKem<1024, rf::NTT<Ring>, rf::memory::Low>>("ML-KEM-1024");
}

BACKEND_TEST("NIST vectors: ML-KEM") {
  NEED_VECTORS();
  for_each_kem([]<class Kem>(const std::string& set) {
    typename Kem::PublicKey pk;
    typename Kem::SecretKey sk;
    typename Kem::Ciphertext c;
    typename Kem::SharedSecret k;
    for (const auto& r : test::records("ml-kem-keygen.txt", "set", set)) {
      REQUIRE(Kem::generate(pk, sk, test::Replay(test::join(r.bytes("d"), r.bytes("z")))) ==
              Status::ok);
      REQUIRE(hex(pk.bytes()) + hex(sk.bytes()) == r.text("ek") + r.text("dk"));
    }
    for (const auto& r : test::records("ml-kem-encaps.txt", "set", set)) {
      REQUIRE(pk.load(r.bytes("ek")) == Status::ok);
      REQUIRE(Kem::encapsulate(c, k, pk, test::Replay(r.bytes("m"))) == Status::ok);
      REQUIRE(hex(c) + hex(k.bytes()) == r.text("c") + r.text("k"));
    }
    for (const auto& r : test::records("ml-kem-decaps.txt", "set", set)) {
      REQUIRE(sk.load(r.bytes("dk")) == Status::ok);
      REQUIRE(Kem::decapsulate(k, r.bytes("c"), sk) == Status::ok);
      REQUIRE(hex(k.bytes()) == r.text("k"));
    }
    for (const auto& r : test::records("ml-kem-keycheck.txt", "set", set)) {
      REQUIRE((r.text("check") == "ek" ? pk.load(r.bytes("key")) : sk.load(r.bytes("key"))) ==
              (r.text("result") == "pass" ? Status::ok : Status::invalid_key));
    }
  });
}

// These pin the formats of keys and ciphertexts. kyber-py 1.2.0 gives the same digests.
BACKEND_TEST("known answers: ML-KEM") {
  const std::map<std::string, std::string> answers{
      {"ML-KEM-512", "af569573396a13c0d302f228791a15eef7d7f6b01765e48b51668ceb0e0b62c9"},
      {"ML-KEM-768", "78ce8b0b338949611301c33d8d5ad809c3905db2752a57db97da40fbc34a41b9"},
      {"ML-KEM-1024", "5180861e7f8644a0a9aae402034e7c12ed9b2e738c4b66666fc180690e652424"}};
  for_each_kem([&]<class Kem>(const std::string& set) {
    test::KnownCoins coins;
    rf::Sha3_256 all;
    for (int round = 0; round < 200; ++round) {
      typename Kem::PublicKey pk;
      typename Kem::SecretKey sk;
      typename Kem::Ciphertext c;
      std::array<typename Kem::SharedSecret, 3> k;
      REQUIRE((Kem::generate(pk, sk, coins) == Status::ok &&
               Kem::encapsulate(c, k[0], pk, coins) == Status::ok &&
               Kem::decapsulate(k[1], c, sk) == Status::ok && k[0] == k[1] &&
               Kem::decapsulate(k[2], coins.bytes(c.size()), sk) == Status::ok));
      all.absorb(test::join(pk.bytes(), sk.bytes(), c, k[0].bytes(), k[2].bytes()));
    }
    CHECK(hex(all.digest()) == answers.at(set));
  });
}

}  // namespace ml_kem_vectors_test
