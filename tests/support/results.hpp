// Calls with their arguments bound, to be made again and again under faults.
#pragma once

#include "support/call_log.hpp"
#include "support/glitch.hpp"

namespace test {

/// A call's status, and its outputs.
struct Result {
  bool operator==(const Result&) const = default;

  Status status;
  Buffer outputs;
};
using Calls = std::vector<std::function<Result()>>;

inline void require_refusals(const Calls& calls, Status expected) {
  for (const auto& call : calls) {
    INFO("call " << &call - calls.data());
    const Result result = call();
    REQUIRE(result.status == expected);
    REQUIRE(all_zero(result.outputs));
  }
}

inline std::vector<Result> require_successes(const Calls& calls) {
  std::vector<Result> results;
  for (const auto& call : calls) REQUIRE(results.emplace_back(call()).status == Status::ok);
  return results;
}

/// `generate` and `from_seed`. The public key starts as another.
template <class Scheme>
Calls making_keys() {
  const auto call = [](bool draws) {
    return [draws, before = std::make_shared<KeyPair<Scheme>>(2)] {
      auto pk = before->pk;
      typename Scheme::SecretKey sk;
      const Status status =
          draws ? Scheme::generate(pk, sk, Seeded()) : Scheme::from_seed(pk, sk, before->sk.seed());
      return Result{status, join(memory_of(pk), memory_of(sk))};
    };
  };
  return {call(true), call(false)};
}

/// The call that makes a `Prepared` key.
template <class Scheme, class Prepared>
Calls preparing(const auto& key) {
  return {[&key] {
    const auto prepared = std::make_unique<Prepared>();
    const Status status = Scheme::prepare(*prepared, key);
    return Result{status, join(memory_of(*prepared))};
  }};
}

/// `validate` and `public_key`.
template <class Scheme>
Calls examining(const typename Scheme::SecretKey& sk) {
  return {[&sk] { return Result{Scheme::validate(sk), {}}; },
          [&sk] {
            typename Scheme::PublicKey pk;
            const Status status = Scheme::public_key(pk, sk);
            return Result{status, join(memory_of(pk))};
          }};
}

inline Calls operator+(Calls first, const Calls& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// How many glitches of an engine had each effect on a call.
struct Effects {
  std::size_t detected = 0;
  std::size_t refused = 0;  ///< with any other status
  std::size_t wrong = 0;    ///< with `ok`
};

/// Glitches each call of the engine in turn. A glitch may change the `keys`, so they are put back.
/// `is_right` judges an `ok` that differs from the result without a glitch.
inline Effects glitch_effects(const std::function<Result()>& call, rf::MutableBytes keys,
                              const std::function<bool(const Result&)>& is_right = {}) {
  const Buffer intact = join(keys);
  Result right{};
  Effects effects;
  glitch_every_call([&](bool faulty) {
    const Result result = call();
    std::ranges::copy(intact, keys.begin());
    if (!faulty) right = result;
    if (result.status != Status::ok) REQUIRE(all_zero(result.outputs));
    if (result == right) return;
    if (result.status == Status::fault_detected) {
      ++effects.detected;
    } else if (result.status != Status::ok) {
      ++effects.refused;
    } else if (!is_right || !is_right(result)) {
      ++effects.wrong;
    }
  });
  return effects;
}

/// Requires that each glitch leaves each of the `calls` right, or makes it report a fault.
inline void require_glitches_seen(const Calls& calls, rf::MutableBytes keys,
                                  const std::function<bool(const Result&)>& is_right = {}) {
  for (const auto& call : calls) {
    INFO("call " << &call - calls.data());
    const Effects effects = glitch_effects(call, keys, is_right);
    CHECK(effects.wrong == 0);
    CHECK(effects.refused == 0);
    CHECK(effects.detected > 0);
  }
}

}  // namespace test
