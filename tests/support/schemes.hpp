// Keys to test schemes with, and what holds for every scheme.
#pragma once

#include <ringfence/compose/keys.hpp>

#include "support/test.hpp"

namespace test {

template <class Scheme>
struct KeyPair {
  explicit KeyPair(std::uint64_t seed = 1) {
    REQUIRE(Scheme::generate(pk, sk, Seeded(seed)) == Status::ok);
  }
  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
};

template <class Scheme>
struct PreparedPair {
  PreparedPair(const typename Scheme::PublicKey& public_key,
               const typename Scheme::SecretKey& secret_key) {
    REQUIRE(Scheme::prepare(pk, public_key) == Status::ok);
    REQUIRE(Scheme::prepare(sk, secret_key) == Status::ok);
  }
  typename Scheme::PreparedPublicKey pk;
  typename Scheme::PreparedSecretKey sk;
};

template <class Scheme>
std::unique_ptr<PreparedPair<Scheme>> prepared_pair(std::uint64_t seed = 1) {
  const KeyPair<Scheme> keys(seed);
  return std::make_unique<PreparedPair<Scheme>>(keys.pk, keys.sk);
}

/// The output of SHAKE128 on the empty string, which known answers are made from.
struct KnownCoins {
  bool fill(rf::MutableBytes out) {
    stream.squeeze(out);
    return true;
  }
  Buffer bytes(std::size_t count) {
    Buffer out(count);
    fill(out);
    return out;
  }
  rf::Shake128 stream;
};

/// What holds for the keys of every scheme.
template <class Scheme>
void require_key_handling() {
  using SecretKey = typename Scheme::SecretKey;
  STATIC_REQUIRE(
      (!std::is_copy_constructible_v<SecretKey> && !std::is_copy_assignable_v<SecretKey>));
  const KeyPair<Scheme> first;
  KeyPair<Scheme> keys(2);
  auto& [pk, sk] = keys;
  const auto wiped = [&] {
    return !keys.pk.is_set() && !keys.sk.is_set() && all_zero(keys.pk.bytes()) &&
           all_zero(keys.sk.bytes()) && keys.sk.seed().empty();
  };

  REQUIRE(Scheme::from_seed(pk, sk, first.sk.seed()) == Status::ok);
  REQUIRE(Scheme::from_seed(pk, sk, sk.seed()) == Status::ok);
  CHECK((pk == first.pk && std::ranges::equal(sk.bytes(), first.sk.bytes())));
  REQUIRE(sk.load(sk.bytes()) == Status::ok);
  CHECK(sk.seed().empty());
  const rf::Bytes object(reinterpret_cast<const std::uint8_t*>(&sk), sizeof sk);
  CHECK(std::ranges::search(object, first.sk.seed()).empty());  // gone, and not only hidden
  pk.wipe();
  REQUIRE(Scheme::public_key(pk, sk) == Status::ok);
  CHECK(pk == first.pk);

  const SecretKey moved = std::move(sk);
  CHECK(std::ranges::equal(moved.bytes(), first.sk.bytes()));
  CHECK(Scheme::public_key(pk, sk) == Status::key_not_set);  // NOLINT(bugprone-use-after-move)
  CHECK(wiped());
  if constexpr (requires { typename Scheme::PreparedSecretKey; }) {
    STATIC_REQUIRE(!std::is_copy_constructible_v<typename Scheme::PreparedSecretKey>);
    CHECK(Scheme::prepare(*std::make_unique<typename Scheme::PreparedPublicKey>(), pk) ==
          Status::key_not_set);
    CHECK(Scheme::prepare(*std::make_unique<typename Scheme::PreparedSecretKey>(), sk) ==
          Status::key_not_set);
  }

  for (const int extra : {-1, 1}) {
    const auto wrong = [=](std::size_t size) {
      return Buffer(size + static_cast<std::size_t>(extra));
    };
    keys = KeyPair<Scheme>();
    CHECK(pk.load(wrong(pk.size)) == Status::wrong_length);
    CHECK(sk.load(wrong(sk.size)) == Status::wrong_length);
    CHECK(wiped());
    keys = KeyPair<Scheme>();
    CHECK(Scheme::from_seed(pk, sk, wrong(sk.seed_size)) == Status::wrong_length);
    CHECK(wiped());
  }
  for (std::size_t available = 0; available < sk.seed_size; available += 7) {
    keys = KeyPair<Scheme>();
    CHECK(Scheme::generate(pk, sk, Replay(Buffer(available, 1))) == Status::random_failure);
    CHECK(wiped());
  }
}

/// `validate` sees a damaged bit in any `step`th byte of a key. In a key without its seed, it sees
/// none in the 32 bytes from `unchecked` on.
template <class Scheme>
void require_validation(std::size_t unchecked, std::size_t step = 1) {
  KeyPair<Scheme> keys;
  typename Scheme::SecretKey loaded;
  CHECK(Scheme::validate(loaded) == Status::key_not_set);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    keys = KeyPair<Scheme>(seed);
    REQUIRE(loaded.load(keys.sk.bytes()) == Status::ok);
    REQUIRE((Scheme::validate(keys.sk) == Status::ok && Scheme::validate(loaded) == Status::ok));
  }
  const auto damaged = [](const auto& sk, const std::uint8_t& byte, std::size_t bit) {
    const_cast<std::uint8_t&>(byte) ^= static_cast<std::uint8_t>(1 << bit % 8);
    const Status status = Scheme::validate(sk);
    const_cast<std::uint8_t&>(byte) ^= static_cast<std::uint8_t>(1 << bit % 8);
    return status;
  };
  for (std::size_t i = 0; i < loaded.size; i += sanitized ? 31 * step : rounds(step, 1)) {
    INFO("byte " << i);
    const bool seen = i < unchecked || i >= unchecked + 32;
    for (std::size_t bit = i; bit < i + rounds(1, step == 1 ? 8 : 1); ++bit) {
      REQUIRE(damaged(loaded, loaded.bytes()[i], bit) == (seen ? Status::invalid_key : Status::ok));
      REQUIRE(damaged(keys.sk, keys.sk.bytes()[i], bit) == Status::invalid_key);
    }
  }
  for (const auto& byte : keys.sk.seed()) REQUIRE(damaged(keys.sk, byte, 0) == Status::invalid_key);

  const auto moved = std::move(loaded);
  CHECK(Scheme::validate(moved) == Status::ok);
  CHECK(Scheme::validate(loaded) == Status::key_not_set);  // NOLINT(bugprone-use-after-move)
}

/// A call that fails names the cause, and wipes its outputs.
template <class Kem>
void require_kem_failures() {
  const KeyPair<Kem> keys;
  typename Kem::Ciphertext c;
  rf::SharedSecret secret;
  const auto require = [&](Status expected, bool wipes_ciphertext, auto call) {
    REQUIRE(Kem::encapsulate(c, secret, keys.pk, Seeded()) == Status::ok);
    CHECK(call() == expected);
    CHECK(all_zero(secret.bytes()));
    CHECK(all_zero(std::span(c).subspan(1)) == wipes_ciphertext);
  };
  const auto shorter = std::span(c).subspan(1);
  require(Status::random_failure, true,
          [&] { return Kem::encapsulate(c, secret, keys.pk, Replay(Buffer(31, 1))); });
  require(Status::wrong_length, true,
          [&] { return Kem::encapsulate(shorter, secret, keys.pk, Seeded()); });
  require(Status::key_not_set, true,
          [&] { return Kem::encapsulate(c, secret, typename Kem::PublicKey{}, Seeded()); });
  require(Status::wrong_length, false, [&] { return Kem::decapsulate(secret, shorter, keys.sk); });
  require(Status::key_not_set, false,
          [&] { return Kem::decapsulate(secret, c, typename Kem::SecretKey{}); });
  if constexpr (requires { typename Kem::PreparedSecretKey; }) {
    require(Status::key_not_set, false,
            [&] { return Kem::decapsulate(secret, c, typename Kem::PreparedSecretKey{}); });
  }
}

}  // namespace test
