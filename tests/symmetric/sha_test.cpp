#include "support/test.hpp"

namespace sha_test {

/// Of the outputs for the messages 0, 1, ..., n-1 of every length n up to 400. From Python's
/// hashlib.
std::string digest_of_all_lengths(auto hash) {
  rf::Sha3_256 all;
  test::Buffer message;
  for (int n = 0; n <= 400; ++n) {
    all.absorb(hash(message));
    message.push_back(static_cast<std::uint8_t>(n));
  }
  return test::hex(all.digest()).substr(0, 32);
}

template <class Shake>
test::Buffer shake(rf::Bytes message, std::size_t size = 400) {
  test::Buffer out(size);
  Shake::hash(out, message);
  return out;
}

template <class Shake>
void require_any_split() {
  const auto message = test::Seeded().bytes(2 * Shake::rate + 1);
  const auto expected = shake<Shake>(message, message.size());
  for (std::size_t cut = 0; cut <= message.size(); ++cut) {
    Shake sponge;
    sponge.absorb(std::span(message).first(cut)).absorb({}).absorb(std::span(message).subspan(cut));
    test::Buffer out(message.size());
    sponge.squeeze(std::span(out).first(cut));
    sponge.squeeze({});
    sponge.squeeze(std::span(out).subspan(cut));
    REQUIRE(out == expected);
  }
}

NAMED_BACKEND_TEST("SHA-3 and SHAKE equal an outside implementation at every length") {
  NEED_BACKEND(TestType);
  using K = rf::Keccak<TestType>;
  CHECK(digest_of_all_lengths(rf::Sha3<224, K>::hash) == "6ae89d43d975544c6515ad16ccb92c7e");
  CHECK(digest_of_all_lengths(rf::Sha3<256, K>::hash) == "ace51728bfea9bd54841367e8623f8b1");
  CHECK(digest_of_all_lengths(rf::Sha3<384, K>::hash) == "20cabe547a7f86390ca0557bc4782990");
  CHECK(digest_of_all_lengths(rf::Sha3<512, K>::hash) == "6b7d44d555320dffd172db85a181d9a9");
  CHECK(digest_of_all_lengths([](rf::Bytes m) { return shake<rf::Shake<128, K>>(m); }) ==
        "cfda638833fc25eb5be6cdc476be054e");
  CHECK(digest_of_all_lengths([](rf::Bytes m) { return shake<rf::Shake<256, K>>(m); }) ==
        "2594f2ccc1c18d428fddbba4b7c1c81d");
}

TEST_CASE("SHA-512 equals an outside implementation at every length") {
  CHECK(digest_of_all_lengths(rf::Sha512::hash) == "cfd1a874ce76c33f1c31249a49eecce5");
  CHECK(digest_of_all_lengths(rf::Sha2<512, Portable>::hash) ==
        digest_of_all_lengths(rf::Sha512::hash));
}

TEST_CASE("incremental hashing equals one-shot at every split") {
  require_any_split<rf::Shake128>();
  require_any_split<rf::Shake256>();
  const auto message = test::Seeded().bytes(300);
  for (std::size_t cut = 0; cut <= message.size(); ++cut) {
    const auto head = std::span(message).first(cut);
    const auto tail = std::span(message).subspan(cut);
    REQUIRE(rf::Sha512{}.absorb(head).absorb(tail).digest() == rf::Sha512::hash(message));
    REQUIRE(rf::Sha3_512{}.absorb(head).absorb(tail).digest() == rf::Sha3_512::hash(message));
  }
}

TEST_CASE("what a sponge absorbs after squeezing goes into a freshly permuted state") {
  rf::KeccakStates<1> state{0x1F};  // the empty message, padded
  state[16] = std::uint64_t{1} << 63;
  rf::Keccak<>::permute(state);
  rf::Keccak<>::permute(state);
  state[0] ^= 0x1F00 | 'x';
  state[16] ^= std::uint64_t{1} << 63;
  rf::Keccak<>::permute(state);
  for (const std::size_t squeezed : {1U, 135U, 136U}) {
    rf::Shake256 sponge;
    test::Buffer out(squeezed);
    sponge.squeeze(out);
    out.resize(8);
    sponge.absorb("x").squeeze(out);
    CHECK(rf::detail::load64<std::endian::little>(out.data()) == state[0]);
  }
}

NAMED_BACKEND_TEST("four and eight states are permuted as one is") {
  NEED_BACKEND(TestType);
  test::for_each<4U, 8U>([]<std::size_t Count> {
    rf::KeccakStates<Count> states;
    std::ranges::generate(states, test::Seeded());
    const auto before = states;
    rf::Keccak<TestType>::permute(states);
    for (std::size_t s = 0; s < Count; ++s) {
      rf::KeccakStates<1> one;
      for (std::size_t i = 0; i < 25; ++i) one[i] = before[Count * i + s];
      rf::Keccak<Portable>::permute(one);
      for (std::size_t i = 0; i < 25; ++i) REQUIRE(one[i] == states[Count * i + s]);
    }
  });
}

TEST_CASE("every unit permutes the states that it is asked to, and no neighbour") {
  using enum rf::detail::KeccakUnit;
  test::on_each_keccak([](auto unit) {
    if (unit == four_states) CHECK(rf::Keccak<>::lanes() == 4);
    if (unit == eight_states) CHECK(rf::Keccak<>::lanes() == 8);
    test::for_each<1U, 2U, 3U, 4U, 8U>([]<std::size_t Count> {
      constexpr std::size_t stride = 11;
      rf::KeccakStates<stride> states;
      std::ranges::generate(states, test::Seeded());
      const auto before = states;
      rf::Keccak<>::permute_some<Count>(&states[1], stride);
      for (std::size_t s = 0; s < stride; ++s) {
        rf::KeccakStates<1> one;
        for (std::size_t i = 0; i < 25; ++i) one[i] = before[stride * i + s];
        if (s >= 1 && s <= Count) rf::Keccak<Portable>::permute(one);
        for (std::size_t i = 0; i < 25; ++i) REQUIRE(one[i] == states[stride * i + s]);
      }
    });
  });
}

NAMED_BACKEND_TEST("NIST vectors: SHA-3 and SHAKE") {
  NEED_BACKEND(TestType);
  NEED_VECTORS();
  using K = rf::Keccak<TestType>;
  const auto require = [](const char* name, auto hash) {
    for (const auto& record : test::records("sha3.txt", "alg", name)) {
      const std::size_t size = std::stoul(record.text("outlen"));
      REQUIRE(test::hex(hash(record.bytes("msg"), size)) == record.text("md"));
    }
  };
  require("SHA3-256", [](rf::Bytes m, std::size_t) { return rf::Sha3<256, K>::hash(m); });
  require("SHA3-512", [](rf::Bytes m, std::size_t) { return rf::Sha3<512, K>::hash(m); });
  require("SHAKE128", shake<rf::Shake<128, K>>);
  require("SHAKE256", shake<rf::Shake<256, K>>);
}

TEST_CASE("NIST vectors: SHA-512") {
  NEED_VECTORS();
  for (const auto& record : test::records("sha2.txt", "alg", "SHA2-512")) {
    REQUIRE(test::hex(rf::Sha512::hash(record.bytes("msg"))) == record.text("md"));
  }
}

}  // namespace sha_test
