#include "support/test.hpp"

namespace hash_queue_test {

/// It has them on any machine.
struct FourLanes : rf::Keccak<> {
  static std::size_t lanes() { return 4; }
  static void permute_lanes(rf::KeccakStates<4>& states) { permute(states); }
};

}  // namespace hash_queue_test

template <>
inline constexpr std::size_t rf::detail::max_lanes_of<hash_queue_test::FourLanes> = 4;

namespace hash_queue_test {

using namespace rf::detail;

NAMED_BACKEND_TEST("queued hashes equal single ones, in any order and number") {
  NEED_BACKEND(TestType);
  test::Seeded random;
  for (int round = 0; round < 150; ++round) {
    struct Case {
      test::Buffer head, tail, out;
      HashJob job;
      size_t ticket;
    };
    std::vector<Case> cases(1 + random() % 12);
    HashQueue<rf::Keccak<TestType>> queue;
    for (Case& c : cases) {
      const size_t size = 1 + random() % 400;
      c.head = random.bytes(round % 3 == 0 ? 134 + random() % 4 : random() % 400);
      c.tail = random.bytes(round % 3 == 0 ? 0 : random() % 200);
      c.out.resize(11 * size);
      c.job = hash_job(shake256_kind, std::span(c.out).first(size), c.head, c.tail);
      c.job.stride = size;
      c.job.count = static_cast<u8>(1 + random() % 11);
      c.job.nonce_size = static_cast<u8>(random() % 3);
      c.job.nonce = 250;
      c.ticket = queue.add(c.job);
    }
    for (const Case& c : cases | std::views::reverse) {
      queue.finish(c.ticket);
      for (size_t i = 0; i < c.job.count; ++i) {
        const ByteArray<2> nonce{static_cast<u8>(250 + i), static_cast<u8>((250 + i) >> 8)};
        test::Buffer expected(c.job.size);
        rf::Shake256::hash(expected,
                           test::join(c.head, c.tail, rf::Bytes(nonce).first(c.job.nonce_size)));
        REQUIRE(std::ranges::equal(expected, std::span(c.out).subspan(i * c.job.size, c.job.size)));
      }
    }
  }
}

NAMED_BACKEND_TEST("short hashes ride along with a long one") {
  NEED_BACKEND(TestType);
  const test::Buffer key(1184);
  ByteArray<32> digest{};
  std::array<ByteArray<3 * 136>, 9> streams{};
  HashQueue<rf::Keccak<TestType>> queue;
  const auto first = queue.add(hash_job(sha3_kind<256>, digest, key));
  queue.run(hash_job(shake256_kind, streams[0], {}));
  const auto second = queue.add({.kind = shake256_kind,
                                 .out = &streams,
                                 .size = sizeof streams[0],
                                 .stride = sizeof streams[0],
                                 .count = 9,
                                 .nonce_size = 1});
  queue.finish(first);
  queue.finish(second);
  CHECK(digest == rf::Sha3_256::hash(key));
  const size_t lanes = rf::Keccak<TestType>::lanes();
  CHECK(queue.calls() == (lanes == 1 ? 39 : lanes == 2 ? 21 : lanes == 4 ? 12 : 9));
}

TEST_CASE("a hash that is paused after any block ends in another queue") {
  const test::Buffer input = test::Seeded().bytes(4 * 136 + 9);
  for (size_t steps = 0; steps < 8; ++steps) {
    ByteArray<32> digest{};
    ByteArray<32> other{};
    const HashJob job = hash_job(sha3_kind<256>, digest, input);
    HashQueue<FourLanes> first;
    const auto ticket = first.add_behind(job);
    for (size_t i = 0; i < steps; ++i) first.run(hash_job(sha3_kind<256>, other, {}));
    PausedHash paused{};
    const bool was_paused = first.pause(ticket, paused);
    CHECK(was_paused == (steps >= 2 && steps <= 5));
    if (was_paused) {
      HashQueue<FourLanes> second;
      second.finish(second.resume(job, paused));
      CHECK(second.calls() == 6 - steps);
    }
    CHECK(digest == rf::Sha3_256::hash(input));
  }
}

}  // namespace hash_queue_test
