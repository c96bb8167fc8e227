// What Freivalds verification allocates, and what it leaves on the stack.
#include <set>

#include <ringfence/freivalds/fiat_shamir_trapdoor.hpp>
#include <ringfence/freivalds/verifier.hpp>

#include "support/memory.hpp"
#include "support/test.hpp"

namespace freivalds_memory_test {

using namespace rf::detail;

/// The bytes that `work` takes from the heap. It must give `expected`.
size_t heap_of(Status expected, const std::function<Status()>& work) {
  const test::Use use = test::measure(work);
  CHECK(use.status == expected);
  return use.heap;
}

constexpr size_t depth = size_t{64} * 1024;

/// Copies the stack below its caller, and then clears it.
RINGFENCE_NOINLINE void take_dead_stack(u8* copy) {
  u8 frames[depth];
  touch(frames);
  std::memcpy(copy, frames, depth);
  rf::wipe(frames);
}

/// How many words of `secret` lie on the stack after `work`.
RINGFENCE_NOINLINE size_t words_left(const std::function<Status()>& work, rf::Bytes secret) {
  test::Buffer stack(depth);
  take_dead_stack(stack.data());
  const Status status = work();
  take_dead_stack(stack.data());
  REQUIRE(status == Status::ok);
  std::set<u64> words;
  for (size_t at = 0; at + 8 <= depth; at += 4) words.insert(load_as<u64>(&stack[at]));
  size_t found = 0;
  for (size_t at = 0; at < secret.size(); at += 8) found += words.count(load_as<u64>(&secret[at]));
  return found;
}

TEMPLATE_TEST_CASE("bad keys are refused before any allocation, and verifying needs none", "",
                   rf::Gpv<1152>, rf::FiatShamir<1088>, rf::Cocyclic<1280>) {
  using Sig = TestType;
  static rf::FreivaldsVerifier<Sig> verifier;
  typename Sig::PublicKey pk;
  test::Seeded random;
  test::Buffer key(Sig::PublicKey::size + 1);
  key[929] = 1;  // a co-cyclic key needs a Δ
  const rf::Bytes whole = std::span(key).first(pk.size);
  const auto refused = [&](Status status, rf::Bytes bytes) {
    CHECK(heap_of(status, [&] { return pk.load(bytes); }) == 0);
    CHECK(heap_of(status, [&] { return verifier.compress(bytes, random); }) == 0);
    CHECK((!pk.is_set() && !verifier.is_set()));
  };
  CHECK(heap_of(Status::ok, [&] { return pk.load(whole); }) > pk.size);
  CHECK(heap_of(Status::ok, [&] { return verifier.compress(whole, random); }) == 0);
  test::Buffer signature(verifier.signature_size);
  signature[0] = 1;
  CHECK(heap_of(Status::invalid_signature, [&] { return verifier.verify(signature, ""); }) == 0);
  CHECK(heap_of(Status::wrong_length, [&] { return Sig::extend(signature, key, "", pk); }) == 0);

  refused(Status::wrong_length, key);
  refused(Status::wrong_length, whole.first(pk.size - 1));
  std::ranges::fill(std::span(key).last(4), 0xFF);  // the very last entry
  refused(Status::invalid_key, whole);
  if constexpr (std::is_same_v<Sig, rf::Cocyclic<1280>>) {
    key.assign(key.size(), 0);
    key[0] = 1;
    refused(Status::invalid_key, whole);  // Δ = 1, for which anything is a signature
  }
}

TEST_CASE("a bad unstructured secret key is refused before any allocation") {
  rf::FiatShamir<1088>::SecretKey sk;
  const test::Buffer key(sk.size + 1);
  CHECK(heap_of(Status::wrong_length, [&] { return sk.load(key); }) == 0);
  CHECK(heap_of(Status::invalid_key, [&] { return sk.load(std::span(key).first(sk.size)); }) == 0);
}

TEST_CASE("neither a compressed key nor a signer's seed is left on the stack") {
  using Sig = rf::FiatShamir<64>;
  static Sig::PublicKey pk;
  static Sig::SecretKey sk;
  static rf::FreivaldsVerifier<Sig> verifier;
  Sig::Signature signature;
  test::Seeded random;
  const rf::Bytes seed = sk.bytes().first(32);
  CHECK(words_left([&] { return Sig::generate(pk, sk, random); }, seed) == 0);
  CHECK(words_left([&] { return sk.load(sk.bytes()); }, seed) == 0);
  CHECK(words_left([&] { return Sig::sign(signature, "", sk, random); }, seed) == 0);
  REQUIRE(Sig::extend(signature, signature, "", pk) == Status::ok);

  const rf::Bytes secret = verifier.bytes().subspan(128, verifier.size - 160);
  CHECK(words_left([&] { return verifier.compress(pk, random); }, secret) == 0);
  CHECK(words_left([&] { return verifier.load(verifier.bytes()); }, secret) == 0);
  CHECK(words_left([&] { return verifier.verify(signature, ""); }, secret) == 0);
  const auto leak = [&] {
    std::array<u64, 64> copy{load_as<u64>(secret.data())};
    touch(&copy);
    return Status::ok;
  };
  CHECK(words_left(leak, secret) == 1);
}

}  // namespace freivalds_memory_test
