#include <set>

#include <ringfence/symmetric/detail/tag.hpp>

#include "support/test.hpp"

namespace tag_test {

using rf::detail::Tag;
using Pair = std::pair<std::uint32_t, std::uint32_t>;

Pair tag_of(rf::Bytes bytes, Tag tag = {}) {
  rf::detail::mix<Auto>(tag, bytes);
  return {tag.running, tag.total};
}

Pair by_definition(rf::Bytes bytes, Pair tag) {
  const auto step = [](Pair& state, std::uint32_t word) {
    state.first = std::rotl(state.first, 13) + word;
    state.second += state.first;
  };
  const auto word = [&](std::size_t i) {
    return rf::detail::load_as<std::uint32_t>(&bytes[4 * i]);
  };
  const std::size_t rows = bytes.size() < 256 ? 0 : bytes.size() / 64;
  step(tag, static_cast<std::uint32_t>(bytes.size()) ^ 0x9E37'79B9);
  for (std::size_t column = 0; rows != 0 && column < 16; ++column) {
    Pair own;
    for (std::size_t row = 0; row < rows; ++row) step(own, word(16 * row + column));
    for (int round = 0; round < 6; ++round) {
      own.first = std::rotr(own.first, 8) + own.second;
      own.second = std::rotl(own.second, 3) ^ own.first;
    }
    step(tag, own.first);
    step(tag, own.second);
  }
  for (std::size_t i = 16 * rows; i < bytes.size() / 4; ++i) step(tag, word(i));
  for (const std::uint8_t byte : bytes.last(bytes.size() % 4)) step(tag, byte);
  return tag;
}

void flip(test::Buffer& bytes, std::size_t bit) {
  bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
}

BACKEND_TEST("a tag follows its definition, at every length and alignment") {
  const auto all = test::Seeded().bytes(1000);
  for (std::size_t size = 0; size < 900; ++size) {
    const auto bytes = std::span(all).subspan(size % 67, size);
    REQUIRE(tag_of(bytes, {1, 2}) == by_definition(bytes, {1, 2}));
  }
}

TEST_CASE("any bit changes a tag, and so does the length") {
  // Short and long, with and without a tail. The last is as long as the longest ordinary key.
  for (const std::size_t size : {1U, 32U, 255U, 256U, 1633U, 4929U}) {
    for (auto bytes : {test::Seeded().bytes(size), test::Buffer(size), test::Buffer(size, 255)}) {
      const Pair right = tag_of(bytes);
      std::size_t missed = 0;
      for (std::size_t bit = 0; bit < 8 * size; bit += test::sanitized ? 11 : 1) {
        flip(bytes, bit);
        missed += tag_of(bytes) == right;
        flip(bytes, bit);
      }
      CHECK(missed == 0);
    }
  }
  std::set<Pair> of_zeros{{0, 0}};  // which is the tag of a wiped key
  for (std::size_t size = 0; size < 600; ++size) of_zeros.insert(tag_of(test::Buffer(size)));
  CHECK(of_zeros.size() == 601);
}

// The rotation has a period of 32 rows. The same bit of two words so far apart may cancel.
TEST_CASE("two bits change a tag, unless they are a period apart") {
  constexpr std::size_t period = 32 * 64 * 8;
  for (const std::size_t size : {32U, 64U, 800U, 2593U}) {
    auto bytes = test::Seeded(size).bytes(size);
    const Pair right = tag_of(bytes);
    std::size_t missed = 0;
    const auto attempt = [&](std::size_t first, std::size_t second) {
      flip(bytes, first);
      flip(bytes, second);
      missed += tag_of(bytes) == right;
      flip(bytes, first);
      flip(bytes, second);
    };
    // All pairs in a short string, and in a long one all with a sample of the first bits.
    const std::size_t step = size <= 64 ? 1 : size * size / test::repeats(8'000, 400'000) | 1;
    for (std::size_t first = 0; first < 8 * size; first += step) {
      for (std::size_t second = first + 1; second < 8 * size; ++second) {
        if ((second - first) % period != 0) attempt(first, second);
      }
    }
    INFO(size << " bytes");
    CHECK(missed == 0);
  }
}

TEST_CASE("the two opposite errors of a faulty butterfly change a tag") {
  std::vector<std::uint32_t> words(1024);
  const rf::MutableBytes bytes(reinterpret_cast<std::uint8_t*>(words.data()), 4 * words.size());
  std::size_t missed = 0;
  for (std::uint32_t seed = 1; seed <= (test::sanitized ? 1 : 20); ++seed) {
    REQUIRE(test::Seeded(seed).fill(bytes));
    const Pair right = tag_of(bytes);
    for (std::size_t distance = 1; distance <= 128; distance *= 2) {
      for (std::size_t i = 0; i + distance < words.size(); ++i) {
        const auto shift = [&](std::uint32_t error) {
          words[i] += error;
          words[i + distance] -= error;
        };
        shift(1U << seed);
        missed += tag_of(bytes) == right;
        shift(0 - (1U << seed));
      }
    }
  }
  CHECK(missed == 0);
}

TEST_CASE("a swap of words, rows or polynomials changes a tag") {
  for (const std::size_t unit : {2U, 4U, 64U, 384U, 512U, 1024U}) {
    const std::size_t count = unit <= 4 ? 300 : 70;
    auto bytes = test::Seeded(unit).bytes(unit * count);
    const Pair right = tag_of(bytes);
    std::size_t missed = 0;
    for (std::size_t i = 0; i < count; i += test::sanitized ? 9 : 1) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto a = std::span(bytes).subspan(unit * i, unit);
        const auto b = std::span(bytes).subspan(unit * j, unit);
        std::ranges::swap_ranges(a, b);
        missed += tag_of(bytes) == right && !std::ranges::equal(a, b);
        std::ranges::swap_ranges(a, b);
      }
    }
    INFO("units of " << unit << " bytes");
    CHECK(missed == 0);
  }
}

}  // namespace tag_test
