// Without a fault, hardened ML-DSA cannot be told from the plain scheme.
#include "compiled/ml_dsa.hpp"
#include "support/call_log.hpp"
#include "support/glitching.hpp"

namespace ml_dsa_hardened_test {

using enum Status;
using test::Buffer;
using test::CallLog;
using test::Source;
using Ring = rf::MlDsaRing;

/// A scheme's two calls, on one pair of keys and one message.
struct Bound {
  std::function<Status(rf::MutableBytes, compiled::Coins)> sign;
  std::function<Status(rf::Bytes)> verify;
};

/// Both with good and bad input. `expected` is what signing gives if only the message or the key is
/// at fault, and any two faults at once must be named in the plain scheme's order.
void log_calls(CallLog& log, Status expected, const char* name, std::size_t size,
               const Bound& calls) {
  Buffer signature;
  const auto sign = [&](std::size_t length, compiled::Coins coins) {
    signature.assign(length, 1);
    const Status status = calls.sign(signature, coins);
    log.add(name, status, {signature});
    return status;
  };
  for (const std::size_t length : {std::size_t{0}, size - 1, size + 1}) {
    CHECK(sign(length, log.source) != ok);
    log.add(name, calls.verify(signature));
  }
  log.source = {Source::Fault::fails, 0};
  CHECK(sign(size, log.source) == first_failure(expected, random_failure));
  CHECK(sign(size, rf::deterministic) == expected);
  CHECK(sign(size, log.source) == expected);
  log.add(name, calls.verify(signature));
  if (expected == invalid_key) return;  // for a foreign stream, only the plain scheme reads hints
  for (const std::size_t byte : {std::size_t{0}, std::size_t{100}, size - 1}) {  // c̃, z and h
    signature[byte] ^= 0x80;
    log.add(name, calls.verify(signature));
    signature[byte] ^= 0x80;
  }
}

/// What logs both calls on a message. The keys may not be set.
template <class Dsa>
auto logger(CallLog& log, const auto& pk, const auto& sk) {
  return [&](Status expected, const char* name, const auto&... form) {
    INFO(name);
    log_calls(log, sk.is_set() ? expected : key_not_set, name, sizeof(typename Dsa::Signature),
              {[&](rf::MutableBytes out, compiled::Coins coins) {
                 return Dsa::sign(out, form..., sk, coins);
               },
               [&](rf::Bytes signature) { return Dsa::verify(signature, form..., pk); }});
  };
}

const Buffer message = test::Seeded().bytes(200);
const Buffer longest(255, 1);
const Buffer too_long(256, 1);

void log_whole_messages(const auto& with) {
  with(ok, "a message", message, longest);
  with(ok, "an empty message", Buffer(), Buffer());
  with(context_too_long, "a message and too long a context", message, too_long);
}

/// Every form of a message, good and bad.
template <class Dsa>
void log_forms(CallLog& log, const auto& pk, const auto& sk, const typename Dsa::PublicKey& other) {
  const auto with = logger<Dsa>(log, pk, sk);
  const auto digest = rf::Prehash::of<rf::HashAlgorithm::sha512>(message);
  log_whole_messages(with);
  with(ok, "a digest", digest, longest);
  with(context_too_long, "a digest and too long a context", digest, too_long);
  with(wrong_length, "a bad digest", rf::Prehash(rf::HashAlgorithm::sha256, message), too_long);
  with(ok, "μ", rf::ExternalMu(std::span(message).first(64)));
  with(wrong_length, "a long μ", rf::ExternalMu(message));
  with(wrong_length, "no μ", rf::ExternalMu(rf::Bytes()));

  typename Dsa::Stream stream;
  const auto streamed = [&](Status expected, const char* name) {
    std::array<std::uint8_t, 64> mu{1};
    log.add(name, stream.absorb(message).mu(mu), {mu});
    log.add(name, stream.has_absorbed(message.size()));
    with(expected, name, stream);
  };
  streamed(not_started, "a stream that was never started");
  log.add("start", stream.start(longest, pk));
  streamed(ok, "a stream");
  log.expect(ok, "start", stream.start(longest, other));
  streamed(invalid_key, "a stream of another key");
  log.expect(context_too_long, "start", stream.start(too_long, other));
  streamed(context_too_long, "a stream with too long a context");
  log.expect(key_not_set, "start", stream.start(longest, typename Dsa::PublicKey()));
  streamed(key_not_set, "a stream of a key that was not set");
}

/// A signature may be written over its message, its context or its μ.
template <class Dsa>
void log_overlaps(CallLog& log, const typename Dsa::SecretKey& sk) {
  for (const bool as_mu : {false, true}) {
    Buffer both = test::Seeded().bytes(sizeof(typename Dsa::Signature));
    const Buffer apart = both;
    const auto sign = [&](rf::MutableBytes out, rf::Bytes in) {
      return as_mu ? Dsa::sign(out, rf::ExternalMu(in.subspan(70, 64)), sk, Source())
                   : Dsa::sign(out, in, in.subspan(70, 64), sk, Source());
    };
    Buffer expected = apart;
    REQUIRE(sign(expected, apart) == ok);
    log.expect(ok, "in place", sign(both, both), {both});
    CHECK(both == expected);
  }
}

/// Signing cannot tell that t0 is wrong, by a little or by a whole row.
template <class Dsa>
void log_wrong_t0(CallLog& log, const test::KeyPair<Dsa>& keys) {
  for (const std::size_t bytes : {1U, 416U}) {
    Buffer encoding = test::join(keys.sk.bytes());
    test::Seeded().fill(std::span(encoding).last(bytes));
    typename Dsa::SecretKey sk;
    typename Dsa::Signature signature;
    REQUIRE(sk.load(encoding) == ok);
    log.expect(invalid_key, "validate a wrong t0", Dsa::validate(sk));
    log.expect(ok, "sign with it", Dsa::sign(signature, "m", "", sk, log.source), {signature});
    log.add("verify that", Dsa::verify(signature, "m", "", keys.pk));
  }
}

/// The second round has keys that are not set.
template <class Dsa>
CallLog log_all() {
  using Plain = compiled::MlDsa<44>;
  CallLog log;
  test::log_key_calls<Dsa>(log);
  log_wrong_t0<Dsa>(log, test::KeyPair<Dsa>());
  test::KeyPair<Plain> keys;
  const auto other = test::KeyPair<Plain>(2).pk;
  log_overlaps<Dsa>(log, keys.sk);
  for (int round = 0; round < 2; ++round) {
    log_forms<Dsa>(log, keys.pk, keys.sk, other);
    const auto prepared = test::prepared_pair<Plain>(2);
    test::log_preparation<Dsa>(log, *prepared, keys);
    log_forms<Dsa>(log, prepared->pk, prepared->sk, other);
    const auto taken = std::move(keys.sk);
    keys.pk.wipe();
  }
  return log;
}

BACKEND_TEST("hardened ML-DSA gives and draws what the plain scheme does") {
  log_all<compiled::HardenedMlDsa<44>>().require_same(log_all<compiled::MlDsa<44>>());
}

template <class Dsa>
CallLog log_main_calls() {
  CallLog log;
  const test::KeyPair<Dsa> keys;
  test::log_key_calls<Dsa>(log);
  log_wrong_t0<Dsa>(log, keys);
  log_whole_messages(logger<Dsa>(log, keys.pk, keys.sk));
  return log;
}

template <int Name, class Engine, class Memory = rf::memory::Default>
void require_as_plain() {
  log_main_calls<compiled::HardenedMlDsa<Name, Engine, Memory>>().require_same(
      log_main_calls<compiled::MlDsa<Name>>());
}

TEST_CASE("hardened ML-DSA is the same on other engines, and in low memory") {
  SECTION("a user's engine") { require_as_plain<44, test::GlitchingAll<Ring>>(); }
  SECTION("a checked one with a ceiling") {
    require_as_plain<65, rf::CheckedNTT<rf::NTT<Ring, Portable>>>();
  }
  SECTION("low memory") { require_as_plain<87, rf::NTT<Ring>, rf::memory::Low>(); }
}

TEST_CASE("hardened ML-DSA sees a draw that went wrong") {
  using Dsa = compiled::HardenedMlDsa<44>;
  test::with_each_lying_source(1, [](Source& source) {
    test::KeyPair<Dsa> keys;
    Dsa::Signature signature{1};
    CHECK(Dsa::sign(signature, "m", "", keys.sk, Source(source)) == fault_detected);
    CHECK(Dsa::generate(keys.pk, keys.sk, source) == fault_detected);
    CHECK(
        test::all_zero(test::join(signature, test::memory_of(keys.pk), test::memory_of(keys.sk))));
  });
}

}  // namespace ml_dsa_hardened_test
