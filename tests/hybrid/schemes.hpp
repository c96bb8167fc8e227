// The hybrids on the ML-KEM that is compiled once, and keys for them.
#pragma once

#include <ringfence/hybrid.hpp>

#include "compiled/ml_kem.hpp"
#include "support/test.hpp"

namespace hybrids {

namespace hpke = rf::hpke;
using hpke::Aead;
using test::all_zero;
using test::Buffer;
using test::join;
using test::Seeded;

using MlKem768 = compiled::MlKem<768>;
using MlKem1024 = compiled::MlKem<1024>;
using XWing = rf::BasicXWing<MlKem768>;
using CheckedXWing = rf::BasicXWing<compiled::CheckedMlKem<768>>;
using HardenedXWing = rf::BasicXWing<compiled::HardenedMlKem<768>>;
using Tls = rf::BasicX25519MlKem768<MlKem768>;
using Suite = hpke::Suite<XWing>;

template <class Kem = XWing>
struct Keys {
  explicit Keys(std::uint64_t seed = 1) {
    REQUIRE(Kem::generate(pk, sk, Seeded(seed)) == Status::ok);
  }

  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
};

/// Both ends of one context.
struct Ends {
  template <Aead aead = Aead::chacha20_poly1305>
  static Ends with() {
    const Keys keys;
    Ends ends;
    Suite::Enc enc;
    using Chosen = hpke::Suite<XWing, aead>;
    REQUIRE(Chosen::setup_sender(ends.sender, enc, "info", keys.pk, Seeded()) == Status::ok);
    REQUIRE(Chosen::setup_recipient(ends.recipient, enc, "info", keys.sk) == Status::ok);
    return ends;
  }

  static std::array<Ends, 3> with_each_cipher() {
    return {with<Aead::aes_128_gcm>(), with<Aead::aes_256_gcm>(), with()};
  }

  hpke::Sender sender;
  hpke::Recipient recipient;
};

inline Buffer copy_of(rf::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

inline rf::MutableBytes memory_of(auto& object) {
  return {reinterpret_cast<std::uint8_t*>(&object), sizeof object};
}

/// What lies past the end of a vector, within its capacity.
inline Buffer spare(const Buffer& bytes) {
  if (test::sanitized) return {};  // ASan may forbid reading it
  return {bytes.data() + bytes.size(), bytes.data() + bytes.capacity()};
}

inline bool is_discarded(const Buffer& bytes) { return bytes.empty() && all_zero(spare(bytes)); }

/// Every encoding of a point of small order.
inline std::vector<Buffer> small_points() {
  const std::string ones(60, 'f');
  const std::string zeros(62, '0');
  std::vector<Buffer> points;
  for (const std::string& text : std::vector<std::string>{
           "00" + zeros, "01" + zeros, "ec" + ones + "7f", "ed" + ones + "7f", "ee" + ones + "7f",
           "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
           "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"}) {
    points.push_back(test::from_hex(text));
    points.push_back(points.back());
    points.back()[31] |= 0x80;
  }
  return points;
}

/// A public key or a ciphertext with another X25519 point.
inline Buffer with_point(rf::Bytes bytes, rf::Bytes point) {
  return join(bytes.first(bytes.size() - 32), point);
}

}  // namespace hybrids
