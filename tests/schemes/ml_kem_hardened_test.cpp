// Without a fault, hardened ML-KEM cannot be told from the plain scheme.
#include "compiled/ml_kem.hpp"
#include "support/call_log.hpp"
#include "support/glitching.hpp"

namespace ml_kem_hardened_test {

using enum Status;
using test::CallLog;
using test::Source;
using Ring = rf::MlKemRing;

/// Both calls with good and bad input, or with keys that are not set.
template <class Kem>
void log_exchange(CallLog& log, const auto& pk, const auto& sk) {
  const auto unless_unset = [&](Status status) { return sk.is_set() ? status : key_not_set; };
  constexpr std::size_t size = sizeof(typename Kem::Ciphertext);
  test::Buffer c;
  rf::SharedSecret k;
  const auto encapsulate = [&](Status expected, const char* name, std::size_t length) {
    c.assign(length, 1);
    std::ranges::fill(test::memory_of(k), 1);
    log.expect(unless_unset(expected), name, Kem::encapsulate(c, k, pk, log.source),
               {c, k.bytes()});
  };
  const auto decapsulate = [&](Status expected, const char* name, rf::Bytes input) {
    std::ranges::fill(test::memory_of(k), 1);
    log.expect(unless_unset(expected), name, Kem::decapsulate(k, input, sk), {k.bytes()});
  };
  for (const std::size_t length : {std::size_t{0}, size - 1, size + 1}) {
    encapsulate(wrong_length, "encapsulate into a wrong length", length);
    decapsulate(wrong_length, "decapsulate a wrong length", c);
  }
  log.source = {Source::Fault::fails, 0};
  encapsulate(random_failure, "encapsulate with no coins", size);
  encapsulate(ok, "encapsulate", size);
  decapsulate(ok, "decapsulate", c);
  c.back() ^= 1;
  decapsulate(ok, "decapsulate an altered ciphertext", c);
  decapsulate(ok, "decapsulate zeros", test::Buffer(size));
  decapsulate(ok, "decapsulate ones", test::Buffer(size, 255));
}

/// Keys that load, though no key generation made them, with one coefficient of ŝ or t̂ changed.
template <class Kem>
void log_disagreeing_keys(CallLog& log) {
  test::KeyPair<Kem> keys;
  const test::Buffer sound = test::join(keys.sk.bytes());
  const std::size_t in_vector = (keys.pk.size - 32) / 3 * 2;
  for (const std::size_t i : {std::size_t{0}, in_vector - 1, in_vector, 2 * in_vector - 1}) {
    auto dk = sound;
    const auto ek = std::span(dk).subspan(keys.pk.size - 32, keys.pk.size);
    test::set_field(dk, 12, i, (test::field(dk, 12, i) + 1) % 3329);
    std::ranges::copy(rf::Sha3_256::hash(ek), dk.end() - 64);
    REQUIRE((keys.pk.load(ek) == ok && keys.sk.load(dk) == ok));
    log.expect(invalid_key, "validate parts that disagree", Kem::validate(keys.sk));
    log_exchange<Kem>(log, keys.pk, keys.sk);
  }
}

/// The second round has keys that are not set.
template <class Kem, class Plain, bool Prepares>
CallLog log_all() {
  CallLog log;
  test::log_key_calls<Kem>(log);
  log_disagreeing_keys<Kem>(log);
  test::KeyPair<Plain> keys;
  for (int round = 0; round < 2; ++round) {
    log_exchange<Kem>(log, keys.pk, keys.sk);
    if constexpr (Prepares) {
      const auto prepared = test::prepared_pair<Plain>(2);
      test::log_preparation<Kem>(log, *prepared, keys);
      log_exchange<Kem>(log, prepared->pk, prepared->sk);
    }
    const auto taken = std::move(keys.sk);
    keys.pk.wipe();
  }
  return log;
}

template <int Size, bool Prepares, class Engine = rf::NTT<Ring>, class Memory = rf::memory::Default>
void require_as_plain() {
  using Plain = compiled::MlKem<Size>;
  INFO(__PRETTY_FUNCTION__);
  log_all<compiled::HardenedMlKem<Size, Engine, Memory>, Plain, Prepares>().require_same(
      log_all<Plain, Plain, Prepares>());
}

BACKEND_TEST("hardened ML-KEM gives and draws what the plain scheme does") {
  require_as_plain<768, true>();
  require_as_plain<768, false, rf::CheckedNTT<rf::NTT<Ring, Portable>>>();
  require_as_plain<512, true, test::GlitchingAll<Ring>>();
  require_as_plain<1024, false, rf::NTT<Ring>, rf::memory::Low>();
}

TEST_CASE("hardened ML-KEM sees a draw that went wrong") {
  using Kem = compiled::HardenedMlKem<768>;
  test::with_each_lying_source(2, [](Source& source) {
    test::KeyPair<Kem> keys;
    CHECK(Kem::generate(keys.pk, keys.sk, source) == fault_detected);
    CHECK(test::all_zero(test::join(test::memory_of(keys.pk), test::memory_of(keys.sk))));
  });
  const test::KeyPair<Kem> keys;
  Kem::Ciphertext c;
  rf::SharedSecret k;
  test::with_each_lying_source(1, [&](Source& source) {
    REQUIRE(Kem::encapsulate(c, k, keys.pk, Source()) == ok);
    CHECK(Kem::encapsulate(c, k, keys.pk, source) == fault_detected);
    CHECK(test::all_zero(test::join(c, k.bytes())));
  });
  CHECK(compiled::MlKem<768>::encapsulate(c, k, keys.pk, Source(Source::Fault::leaves_tail, 0)) ==
        ok);
}

}  // namespace ml_kem_hardened_test
