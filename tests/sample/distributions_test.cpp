// The public samplers, held against their distributions by Pearson's test.
#include <map>

#include <ringfence/estimate/distribution.hpp>

#include "support/test.hpp"

namespace distributions_test {

namespace estimate = rf::estimate;
namespace sample = rf::sample;
using Counts = std::map<std::int64_t, double>;
using Wide = rf::Poly<256, (std::uint64_t{1} << 61) - 1>;

/// Whether χ² is within about five deviations. Values that are expected under ten times are pooled.
bool fits(const Counts& counts, const estimate::Distribution& law) {
  double total = 0;
  for (const auto& [value, count] : counts) {
    if (law.probability(value) == 0) return false;
    total += count;
  }
  double statistic = 0;
  double cells = 1;
  double rare_seen = 0;
  double rare_expected = 0;
  law.for_each([&](std::int64_t x, double mass) {
    const double seen = counts.contains(x) ? counts.at(x) : 0;
    if (mass * total < 10) {
      rare_seen += seen;
      rare_expected += mass * total;
    } else {
      statistic += std::pow(seen - mass * total, 2) / (mass * total);
      ++cells;
    }
  });
  statistic += std::pow(rare_seen - rare_expected, 2) / (rare_expected + 1);
  return statistic < cells + 5 * std::sqrt(2 * cells) + 5;
}

/// Also requires that a seed fixes the result, and that a failing source leaves nothing.
template <class Poly>
Counts tally(auto sampler) {
  Counts counts;
  Poly f;
  Poly again;
  for (std::size_t i = 0; i < test::rounds(100'000, 10'000'000) / Poly::n; ++i) {
    REQUIRE(sampler(f, rf::SeededRandom("seed", static_cast<std::uint16_t>(i))) == Status::ok);
    if (i == 0) again = f;
    for (const auto c : f) ++counts[c.centered()];
  }
  CHECK((f != again));
  CHECK((sampler(f, rf::SeededRandom("seed", 0)) == Status::ok && f == again));
  CHECK(sampler(f, test::Replay(test::Buffer(70, 1))) == Status::random_failure);
  CHECK(test::all_zero(f));
  return counts;
}

#define SAMPLER(...) [](auto& f, auto random) { return sample::__VA_ARGS__(f, random); }

template <std::uint32_t Numerator, std::uint32_t Denominator>
void require_gaussian_table() {
  const auto& table = rf::detail::gaussian_table<Numerator, Denominator>;
  const auto law = estimate::gaussian(static_cast<double>(Numerator) / Denominator);
  std::uint64_t before = 0;
  for (std::size_t k = 0; k < table.size(); before = table[k++]) {
    const double mass = std::ldexp(static_cast<double>(table[k] - before), k == 0 ? -63 : -64);
    REQUIRE(std::abs(mass - law.probability(static_cast<std::int64_t>(k))) < 0x1p-50);
  }
}

TEST_CASE("each sampler has its distribution, and not a neighbouring one") {
  CHECK(fits(tally<rf::Poly<256, 257>>(SAMPLER(uniform)), estimate::bounded(128)));
  CHECK(fits(tally<rf::Poly<256, 16, rf::Shape::cyclic>>(SAMPLER(uniform)),
             {-7, std::vector(16, 1.0)}));
  CHECK(fits(tally<Wide>(SAMPLER(bounded<200>)), estimate::bounded(200)));
  CHECK(fits(tally<rf::NttruRing::Poly>(SAMPLER(bounded_without_rejection<4>)),
             estimate::bounded(4)));
  CHECK(fits(tally<Wide>(SAMPLER(bounded_without_rejection<300, 64>)), estimate::bounded(300)));
  CHECK(fits(tally<Wide>(SAMPLER(binomial<32>)), estimate::binomial(32)));

  const Counts binomial = tally<rf::MlKemRing::Poly>(SAMPLER(binomial<3>));
  CHECK((fits(binomial, estimate::binomial(3)) && !fits(binomial, estimate::binomial(4))));
  const Counts ternary = tally<rf::Poly<256, 3>>(SAMPLER(ternary));
  CHECK((fits(ternary, estimate::ternary()) && !fits(ternary, estimate::ternary(0.65))));
  const Counts gaussian = tally<Wide>(SAMPLER(gaussian<32, 10>));
  CHECK((fits(gaussian, estimate::gaussian(3.2)) && !fits(gaussian, estimate::gaussian(3.3))));
  CHECK(fits(tally<Wide>(SAMPLER(fixed_weight<64>)), estimate::ternary(0.25)));
}

TEST_CASE("the Gaussian's table is right to 2^-50") {
  require_gaussian_table<1, 2>();
  require_gaussian_table<32, 10>();
  require_gaussian_table<64, 1>();
}

TEST_CASE("a fixed weight is exact, and every arrangement is as likely") {
  test::Seeded random;
  std::map<test::Buffer, double> arrangements;
  rf::PolyVector<rf::Poly<8, 17>, 2> v;
  for (int i = 0; i < 10000; ++i) {
    REQUIRE(sample::fixed_weight<2, 1>(v, random) == Status::ok);
    for (const auto& f : v) {
      REQUIRE((std::ranges::count(f, 1) == 2 && std::ranges::count(f, -1) == 1));
      test::Buffer values;
      for (const auto c : f) values.push_back(c.value());
      ++arrangements[values];
    }
  }
  Counts counts;
  for (const auto& entry : arrangements) counts.emplace(std::ssize(counts), entry.second);
  CHECK(fits(counts, {0, std::vector(28 * 6, 1.0)}));
  REQUIRE(sample::fixed_weight<8>(v, random) == Status::ok);
  CHECK(squared_norm(v) == 16);
}

TEST_CASE("uniform reaches every bit of a wide q, and gives up on a source that is stuck") {
  Wide f;
  REQUIRE(sample::uniform(f, test::Seeded()) == Status::ok);
  for (int bit = 0; bit < 61; ++bit) {
    const auto ones = std::ranges::count_if(f, [=](auto c) { return (c.value() >> bit) % 2 != 0; });
    CHECK(std::abs(ones - 128) < 40);
  }
  CHECK(sample::uniform(f, test::Replay(test::Buffer(1 << 20, 0xFF))) == Status::random_failure);
}

}  // namespace distributions_test
