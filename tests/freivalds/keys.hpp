// A key pair with its verifier and a signature, and ways to try them.
#pragma once

#include "model.hpp"

namespace test {

template <class Sig>
struct Keys {
  Keys() {
    REQUIRE(Sig::generate(pk, sk, rf::SeededRandom("keys")) == Status::ok);
    REQUIRE(verifier->compress(pk, rf::SeededRandom("verifier")) == Status::ok);
    REQUIRE(Sig::sign(signature, "message", sk, rf::SeededRandom("coins")) == Status::ok);
    REQUIRE(Sig::extend(extended, signature, "message", pk) == Status::ok);
  }
  /// Requires that both verifiers give this for a signature whose equation holds.
  void expect(Status status, const Buffer& candidate) const {
    CHECK(Sig::verify(candidate, "message", pk) == status);
    const Buffer longer = model::extend(Sig{}, candidate, "message", pk.bytes());
    CHECK(verifier->verify(longer, "message") == status);
  }

  typename Sig::PublicKey pk;
  typename Sig::SecretKey sk;
  std::unique_ptr<rf::FreivaldsVerifier<Sig>> verifier =
      std::make_unique<rf::FreivaldsVerifier<Sig>>();
  Buffer signature;
  Buffer extended;
};

/// Requires that `accepts` refuses the bytes with any one bit changed, or a sample if they are
/// long.
inline void require_every_bit_matters(Buffer bytes,
                                      const std::function<Status(const Buffer&)>& accepts) {
  REQUIRE(accepts(bytes) == Status::ok);
  size_t refused = 0;
  size_t tried = 0;
  for (size_t bit = 0; bit < 8 * bytes.size(); bit += bytes.size() > 1500 ? 11 : 1, ++tried) {
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    refused += accepts(bytes) == Status::invalid_signature;
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
  }
  CHECK(refused == tried);
  for (const size_t size : {bytes.size() + 1, bytes.size() - 1, size_t{0}}) {
    bytes.resize(size);
    CHECK(accepts(bytes) == Status::wrong_length);
  }
}

}  // namespace test
