// The rejection samplers on streams that reject far more than SHAKE ever would.
#include "support/test.hpp"

namespace expand_test {

using namespace rf::detail;

/// `accept` is the standard's rule for one field. A field of all ones is always rejected.
template <class Ring, class Rule>
void require_sampler(auto accept) {
  constexpr size_t rate = rate_of(Rule::kind);
  constexpr size_t fields = 8 * rate / Rule::bits;
  test::Seeded random;
  for (const u64 percent_rejected : {0U, 10U, 50U, 90U, 99U}) {
    for (int round = 0; round < 20; ++round) {
      std::vector<rf::Zq<Ring::q>> expected;
      std::vector<rf::Zq<Ring::q>> out(256);
      for (size_t filled = 0; filled < 256;) {
        auto block = random.bytes(rate + block_slack);
        for (size_t i = 0; i < fields; ++i) {
          if (random() % 100 < percent_rejected) {
            // Just past the limit, or far past it.
            const bool near_limit = Rule::bits > 4 && i % 2 == 0;
            test::set_field(block, Rule::bits, i, near_limit ? Ring::q : (1U << Rule::bits) - 1);
          }
          accept(expected, static_cast<int>(test::field(block, Rule::bits, i)));
        }
        filled = sample_block<Ring, Auto, Rule>(out.data(), filled, block.data());
        REQUIRE(filled == std::min<size_t>(expected.size(), 256));
      }
      REQUIRE(std::equal(out.begin(), out.end(), expected.begin()));
    }
  }
}

BACKEND_TEST("rejection samplers equal their definition across many blocks") {
  require_sampler<rf::MlKemRing, Uniform<12>>([](auto& out, int x) {
    if (x < 3329) out.push_back(x);
  });
  require_sampler<rf::MlDsaRing, Uniform<24>>([](auto& out, int x) {
    if (x % (1 << 23) < 8380417) out.push_back(x % (1 << 23));
  });
  require_sampler<rf::MlDsaRing, Bounded<2>>([](auto& out, int x) {
    if (x < 15) out.push_back(2 - x % 5);
  });
  require_sampler<rf::MlDsaRing, Bounded<4>>([](auto& out, int x) {
    if (x < 9) out.push_back(4 - x);
  });
}

TEST_CASE("SampleInBall equals its definition across many blocks") {
  using Poly = rf::MlDsaRing::Poly;
  test::Seeded random;
  for (const size_t rejected : {0U, 128U, 1000U}) {
    auto stream = random.bytes(20 * 136);
    std::fill_n(stream.begin() + 8, rejected, 255);
    Poly expected;
    size_t next = 8;
    for (size_t i = 256 - 60; i < 256; ++i) {
      while (stream[next] > i) ++next;
      expected[i] = expected[stream[next]];
      expected[stream[next++]] = test::field(stream, 1, i + 60 - 256) == 0 ? 1 : -1;
    }
    Poly sampled = random.poly<Poly>();
    Ball<Poly, 60> ball{&sampled};
    for (size_t filled = 0, block = 0; filled < 61; ++block) {
      filled = decltype(ball)::consume(&ball, filled, &stream[136 * block]);
    }
    CHECK(sampled == expected);
  }
}

}  // namespace expand_test
