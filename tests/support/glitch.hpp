// Tests that make each call of an engine go wrong in turn.
#pragma once

#include <ringfence/compose/keys.hpp>

#include "support/glitching.hpp"
#include "support/test.hpp"

namespace test {

/// Calls `attempt` once with no fault, and then once for each kind of fault in each call that the
/// engine made, up to the kind `last`. `attempt` is told whether there is a fault. Returns the
/// number of calls.
inline std::size_t glitch_every_call(const std::function<void(bool)>& attempt,
                                     Glitch::Kind last = Glitch::Kind::right_afterwards) {
  using enum Glitch::Kind;
  Glitch::disarm();
  attempt(false);
  const std::vector<bool> is_product = Glitch::is_product;
  REQUIRE(!is_product.empty());
  for (const auto kind : {output, operand, skip, left_afterwards, right_afterwards}) {
    for (std::size_t call = 0; call < is_product.size(); ++call) {
      if (kind > last || (kind >= left_afterwards && !is_product[call])) continue;
      INFO("call " << call << " of " << is_product.size() << ", kind " << static_cast<int>(kind));
      Glitch::arm(call, kind);
      attempt(true);
    }
  }
  Glitch::disarm();
  return is_product.size();
}

/// Runs `check` with `GlitchingEither` taking sums of products term by term, and then fused.
inline void in_either_form(const std::function<void()>& check) {
  for (const bool fused : {false, true}) {
    INFO("fused: " << fused);
    Glitch::fused = fused;
    check();
  }
}

inline void require_outcome(bool faulty, Status status, rf::Bytes output, rf::Bytes right) {
  REQUIRE(status == (faulty ? Status::fault_detected : Status::ok));
  REQUIRE((faulty ? all_zero(output) : std::ranges::equal(output, right)));
}

template <class Scheme>
void require_generation_covered(const auto& right,
                                Glitch::Kind last = Glitch::Kind::right_afterwards) {
  const auto attempt = [&](bool faulty) {
    typename Scheme::PublicKey pk;
    typename Scheme::SecretKey sk;
    const Status status = Scheme::generate(pk, sk, Seeded());
    require_outcome(faulty, status, join(pk.bytes(), sk.bytes(), sk.seed()),
                    join(right.pk.bytes(), right.sk.bytes(), right.sk.seed()));
    REQUIRE((pk.is_set() != faulty && sk.is_set() != faulty));
  };
  glitch_every_call(attempt, last);
}

template <class Scheme>
void require_validation_covered(const typename Scheme::SecretKey& right) {
  typename Scheme::SecretKey sk;
  REQUIRE(sk.load(right.bytes()) == Status::ok);
  glitch_every_call([&](bool faulty) {
    REQUIRE(Scheme::validate(sk) == (faulty ? Status::fault_detected : Status::ok));
  });
}

/// `pk()` and `sk()` give pointers to the keys of one attempt, which are those of `right`.
template <class Kem, template <class> class Pair, class Plain>
void require_exchange_covered(const Pair<Plain>& right, const auto& pk, const auto& sk) {
  typename Kem::Ciphertext c;
  rf::SharedSecret secret;
  REQUIRE(Plain::encapsulate(c, secret, right.pk, Seeded()) == Status::ok);
  glitch_every_call([&](bool faulty) {
    auto out = c;
    rf::SharedSecret k;
    const Status status = Kem::encapsulate(out, k, *pk(), Seeded());
    require_outcome(faulty, status, join(out, k.bytes()), join(c, secret.bytes()));
  });
  glitch_every_call([&](bool faulty) {
    rf::SharedSecret k;
    const Status status = Kem::decapsulate(k, c, *sk());
    require_outcome(faulty, status, k.bytes(), secret.bytes());
  });
}

/// Flips a bit at places all over a prepared key, but for its copy of `unchecked`, which has no
/// checksum, and its seal. `use` gives a status, and whether the result was right.
template <class Prepared>
void require_memory_covered(Prepared& key, rf::Bytes unchecked, auto use) {
  const std::span bytes(reinterpret_cast<std::uint8_t*>(&key), sizeof key);
  const auto spared = std::ranges::search(bytes, unchecked);
  REQUIRE(!spared.empty());
  std::size_t detected = 0;
  std::size_t tried = 0;
  for (std::size_t i = 0; i < sizeof key - alignof(Prepared); i += 97) {
    if (&bytes[i] >= spared.data() && &bytes[i] < spared.data() + spared.size()) continue;
    bytes[i] ^= 4;
    const auto [status, right] = use();
    INFO("byte " << i << ": " << to_string(status));
    REQUIRE((status == Status::ok ? right : status == Status::fault_detected));
    detected += status == Status::fault_detected;
    ++tried;
    bytes[i] ^= 4;
  }
  CHECK(detected > tried * 3 / 4);  // the rest fell on padding
}

}  // namespace test
