#include "support/test.hpp"

namespace hash_queue_test {

/// It has them on any machine.
struct FourLanes : rf::Keccak<> {
  static std::size_t lanes() { return 4; }
  static void permute_lanes(rf::KeccakStates<4>& states) { permute(states); }
};

/// It notes how many states each call permutes.
struct CountedLanes {
  static inline std::vector<std::size_t> widths;
  static std::size_t lanes() { return 8; }

  template <std::size_t Count>
  static void permute_some(std::uint64_t* first, std::size_t stride) {
    widths.push_back(Count);
    rf::Keccak<>::permute_some<Count>(first, stride);
  }
  static void permute_lanes(rf::KeccakStates<8>& states) { permute_some<8>(states.data(), 8); }
};

}  // namespace hash_queue_test

template <>
inline constexpr std::size_t rf::detail::max_lanes_of<hash_queue_test::CountedLanes> = 8;
template <>
inline constexpr std::size_t rf::detail::max_lanes_of<hash_queue_test::FourLanes> = 4;

namespace hash_queue_test {

using namespace rf::detail;

template <class Backend>
void require_queued_hashes(int rounds) {
  test::Seeded random;
  for (int round = 0; round < rounds; ++round) {
    struct Case {
      test::Buffer head, tail, out;
      HashJob job;
      size_t ticket;
    };
    std::vector<Case> cases(1 + random() % 12);
    HashQueue<rf::Keccak<Backend>> queue;
    for (Case& c : cases) {
      const size_t size = 1 + random() % 400;
      c.head = random.bytes(round % 3 == 0 ? 134 + random() % 4 : random() % 400);
      c.tail = random.bytes(round % 3 == 0 ? 0 : random() % 200);
      if (round % 4 == 1) {  // a seed of whole words
        c.head = random.bytes(8 * (random() % 19));
        c.tail.clear();
      }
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

NAMED_BACKEND_TEST("queued hashes equal single ones, in any order and number") {
  NEED_BACKEND(TestType);
  require_queued_hashes<TestType>(150);
}

TEST_CASE("queued hashes equal single ones on every unit") {
  test::on_each_keccak([](auto /*unit*/) { require_queued_hashes<Auto>(24); });
}

TEST_CASE("a queue takes the narrowest call that holds its busy lanes") {
  const test::Buffer input(4 * 136);
  // Hash i takes `blocks[i]` permutations, in lane i.
  const auto widths = [&](std::initializer_list<size_t> blocks) {
    CountedLanes::widths.clear();
    HashQueue<CountedLanes> queue;
    std::vector<ByteArray<32>> digests(blocks.size());
    std::vector<size_t> tickets;
    for (const size_t count : blocks) {
      const auto message = rf::Bytes(input).first(136 * count - 1);
      tickets.push_back(queue.add(hash_job(sha3_kind<256>, digests[tickets.size()], message)));
    }
    for (const size_t ticket : tickets) queue.finish(ticket);
    for (size_t i = 0; i < digests.size(); ++i) {
      CHECK(digests[i] == rf::Sha3_256::hash(rf::Bytes(input).first(136 * blocks.begin()[i] - 1)));
    }
    return CountedLanes::widths;
  };
  CHECK(widths({3, 2, 2, 2, 1}) == std::vector<size_t>{8, 4, 1});
  CHECK(widths({1, 1, 2, 1, 1, 3}) == std::vector<size_t>{8, 4, 1});
  CHECK(widths({1, 2, 1, 1, 1, 2}) == std::vector<size_t>{8, 8});
}

TEST_CASE("where eight lanes cost twice as much as four, only a large job takes them") {
  test::on_each_keccak([](KeccakUnit unit) {
    if (unit != KeccakUnit::four_states) return;
    const auto calls = [](size_t stride) {
      constexpr size_t count = 16;
      test::Buffer out(count * stride);
      HashQueue<rf::Keccak<>> queue;
      queue.run({.kind = shake256_kind,
                 .out = out.data(),
                 .size = 200,
                 .stride = stride,
                 .count = count,
                 .nonce_size = 1});
      for (size_t i = 0; i < count; ++i) {
        ByteArray<200> expected;
        rf::Shake256::hash(expected, ByteArray<1>{static_cast<u8>(i)});
        CHECK(std::ranges::equal(expected, std::span(out).subspan(i * stride, 200)));
      }
      return queue.calls();
    };
    CHECK(calls(512) == 8);
    CHECK(calls(1024) == (Avx512::available() ? 6 : 8));  // the last eight go by fours
  });
}

TEST_CASE("the first hashes of a job can be awaited before the others") {
  std::array<ByteArray<2 * 136>, 11> streams{};
  HashQueue<FourLanes> queue;
  const auto ticket = queue.add({.kind = shake256_kind,
                                 .out = &streams,
                                 .size = sizeof streams[0],
                                 .stride = sizeof streams[0],
                                 .count = 11,
                                 .nonce_size = 1});
  for (size_t i = 0; i < streams.size(); ++i) {
    queue.finish_first(ticket, i + 1);
    CHECK(queue.calls() == 2 * (i / 4 + 1));
    ByteArray<2 * 136> expected;
    rf::Shake256::hash(expected, ByteArray<1>{static_cast<u8>(i)});
    CHECK(streams[i] == expected);
  }
}

TEST_CASE("a hash follows its input as that is written, and never runs ahead of it") {
  test::Seeded random;
  for (int round = 0; round < 60; ++round) {
    const test::Buffer message =
        random.bytes(round < 6 ? 136 * static_cast<size_t>(round) : random() % 900);
    test::Buffer input(message.size());
    ByteArray<32> digest{};
    std::array<ByteArray<200>, 5> others{};
    HashQueue<FourLanes> queue;
    const auto ticket = queue.add_growing(hash_job(sha3_kind<256>, digest, input));
    for (size_t at = 0; at < message.size() && random() % 16 != 0;) {
      const size_t size = std::min<size_t>(random() % 300, message.size() - at);
      queue.note_written(rf::Bytes(input).last(input.size() - at - 1));  // it leaves a gap
      std::ranges::copy(rf::Bytes(message).subspan(at, size), std::span(input).subspan(at).begin());
      queue.note_written(rf::Bytes(input).subspan(at, size));
      at += size;
      HashJob job = hash_job(shake256_kind, others[0], {});
      job.count = static_cast<u8>(1 + random() % 5);
      job.stride = sizeof others[0];
      for (u64 i = random() % 8; i > 0; --i) queue.add(job);  // at times more than it holds
      queue.run(job);
    }
    std::ranges::copy(message, input.begin());
    queue.finish(ticket);
    REQUIRE(digest == rf::Sha3_256::hash(message));
  }
}

TEST_CASE("what is written of an input is absorbed beside other hashes") {
  const test::Buffer input(4 * 136 + 9);
  ByteArray<32> digest{};
  ByteArray<5 * 136> other{};
  HashQueue<FourLanes> queue;
  const auto ticket = queue.add_growing(hash_job(sha3_kind<256>, digest, input));
  queue.note_written(rf::Bytes(input).first(3 * 136 + 135));
  queue.run(hash_job(shake256_kind, other, {}));
  queue.finish(ticket);
  CHECK(queue.calls() == 5 + 2);
  CHECK(digest == rf::Sha3_256::hash(input));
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
