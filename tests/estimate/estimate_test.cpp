// The estimates, against direct computation and against figures that were worked out apart.
#include <ringfence/estimate/estimate.hpp>

#include "support/test.hpp"

namespace estimate_test {

using namespace rf::estimate;

bool near(double value, double expected, double tolerance) {
  return std::abs(value - expected) <= tolerance;
}

LweSet thesis(std::int64_t n, std::int64_t q) { return {.n = n, .m = 32, .q = q, .beta = 1}; }

TEST_CASE("a tail by tilted transform is the tail by direct convolution, and below its bound") {
  const Distribution skewed(-1, {5, 1, 0, 2});
  const Distribution term = binomial(2) * ternary();
  Distribution sum = constant(0);
  for (int i = 0; i < 90; ++i) {
    const Distribution& next = i < 60 ? term : skewed;
    std::vector<double> masses(static_cast<std::size_t>(sum.highest() - sum.lowest() + 5));
    const std::int64_t lowest = sum.lowest() + next.lowest();
    sum.for_each([&](std::int64_t x, double a) {
      next.for_each([&](std::int64_t y, double b) {
        masses[static_cast<std::size_t>(x + y - lowest)] += a * b;
      });
    });
    sum = {lowest, masses};
  }
  const Noise noise = Noise().add(term, 60).add(skewed, 30);
  CHECK((noise.highest() == 180 && noise.lowest() == -150));
  CHECK(near(noise.deviation(), sum.deviation(), 1e-9));
  double tail = 0;
  for (std::int64_t limit = 179; limit >= -152; --limit) {
    tail += sum.probability(limit + 1);
    REQUIRE(near(noise.log2_above(limit), std::log2(tail), 1e-6));
    REQUIRE(noise.log2_above(limit, Method::chernoff) >= std::log2(tail) - 1e-9);
  }
  CHECK((noise.log2_above(180) == never && noise.never_exceeds(180) && !noise.never_exceeds(179)));
}

TEST_CASE("the distribution of a rounding error is that of the library's rounding") {
  std::map<std::int64_t, double> counts;
  for (int x = 0; x < 3329; ++x) {
    const rf::Zq<3329> a = x;
    ++counts[(rf::switch_modulus<3329>(rf::switch_modulus<100>(a)) - a).centered()];
  }
  const Distribution error = rounding_error(3329, 100);
  for (std::int64_t e = -20; e <= 20; ++e)
    CHECK(near(3329 * error.probability(e), counts[e], 1e-9));
}

TEST_CASE("the thesis's bound for correctness is too low") {
  LweSet plain{.n = 1, .m = 32, .q = 199, .beta = 1};
  CHECK(2 * plain.p * (plain.m + 1) < plain.q);  // the printed condition
  CHECK(near(plain.log2_failure(), -30.8, 0.05));
  CHECK(plain.never_failing_q() == 395);
  plain.q = 393;
  CHECK((!plain.never_fails() && plain.log2_failure() > never));
  plain.q = 395;
  CHECK((plain.never_fails() && plain.log2_failure() == never));
}

TEST_CASE("the failure rates of the thesis's table") {
  struct Row {
    std::int64_t n, q;
    double failure;
    std::uint64_t safe_prime;
  };
  for (const Row& row : {Row{256, 7681, -158.7, 101377}, Row{512, 12289, -203.3, 202753},
                         Row{1024, 12289, -97.8, 417793}, Row{4096, 12289, -16.9, 1589249},
                         Row{4096, 40961, -281.2, 1589249}, Row{8192, 65537, -361.2, 3194881},
                         Row{16384, 65537, -175.0, 6455297}}) {
    const LweSet set = thesis(row.n, row.q);
    CHECK(near(set.log2_failure(), row.failure, 0.051));
    CHECK(rf::estimate::detail::is_ntt_prime(row.q, row.n) == (row.n != 4096 || row.q != 12289));
    CHECK(rf::smallest_ntt_prime(static_cast<std::size_t>(row.n), rf::Shape::negacyclic,
                                 static_cast<std::uint64_t>(set.never_failing_q())) ==
          row.safe_prime);
  }
}

TEST_CASE("the figures of Lwe640 and Mlwe768") {
  CHECK((lwe640.sizes() == Sizes{16672, 17056, 3840} && mlwe768.sizes() == Sizes{1280, 1664, 288}));
  CHECK((near(lwe640.log2_failure(), -227.9, 0.05) && near(mlwe768.log2_failure(), -189.0, 0.05)));
  CHECK((lwe640.security().block_size == 492 && mlwe768.security().block_size == 613));
  CHECK(near(lwe640.security().classical_bits(), 144, 0.5));
  CHECK(near(mlwe768.security().quantum_bits(), 162, 0.5));
  CHECK(LweSet{.m = 2}.security().block_size == 373);
  CHECK(near(LweSet{.beta = 3}.log2_failure(), -43, 0.5));
  CHECK(LweSet{.q = 7680}.security().block_size == Security::least_block_size);
  CHECK((rejection_rate(7681) == 511.0 / 8192 && rejection_rate(8192) == 0));
}

TEST_CASE("the figures of MlwrP1 to MlwrP4") {
  struct Row {
    MlwrSet set;
    Sizes sizes;
    double failure;
    std::int64_t block_size;
    double classical, quantum, if_binomial;
  };
  for (const Row& row : {Row{mlwr_p1, {864, 960, 256}, -1030, 354, 103, 94, 95},
                         Row{mlwr_p2, {1280, 1376, 288}, -2365, 541, 158, 143, 151},
                         Row{mlwr_p3, {1696, 1792, 512}, -511, 823, 240, 218, 224},
                         Row{mlwr_p4, {2112, 2208, 640}, -407, 1069, 312, 283, 291}}) {
    const MlwrSet& set = row.set;
    CHECK((set.sizes() == row.sizes && !set.never_fails()));
    CHECK((set.log2_failure() <= row.failure && set.log2_failure() > 1.01 * row.failure));
    CHECK(set.security().block_size == row.block_size);
    CHECK(near(set.security().classical_bits(), row.classical, 0.5));
    CHECK(near(set.security().quantum_bits(), row.quantum, 0.5));
    const auto problem =
        lwr_problem(256 * set.k, 256 * set.k, 8380417, 4159, binomial(set.eta).deviation());
    CHECK(near(primal_attack(problem).classical_bits(), row.if_binomial, 0.5));
  }
  CHECK(MlwrSet{.k = 1, .eta = 1}.never_fails());
}

TEST_CASE("ML-KEM's block sizes come out within 1%") {
  for (const auto& [n, published] : {std::pair{512, 406.0}, {768, 626.0}, {1024, 878.0}}) {
    const double deviation = binomial(n == 512 ? 3 : 2).deviation();
    const Security security = primal_attack({n, n + 256, 3329, deviation, deviation});
    CHECK(near(static_cast<double>(security.block_size), published, published / 100));
  }
}

TEST_CASE("a suggested modulus works, and the one before it does not") {
  CHECK(nearest_working_q(mlwe768) == 7681);
  CHECK(nearest_working_q(thesis(4096, 12289)) == 40961);
  CHECK(!nearest_working_q(LweSet{.m = 1}).has_value());
  LweSet set = lwe640;
  set.q = 1000;
  set.q = nearest_working_q(set).value_or(0);
  CHECK((set.log2_failure() <= -128 && set.security().block_size >= 406));
  set.q -= 2;
  CHECK(set.log2_failure() > -128);

  MlwrSet weak = mlwr_p1;
  weak.p = nearest_working_p(weak).value_or(0);
  CHECK((weak.security().block_size >= 406 && weak.log2_failure() <= -128));
  ++weak.p;
  CHECK(weak.security().block_size < 406);
}

TEST_CASE("parameters that make no sense are refused") {
  CHECK_THROWS_AS(Distribution(0, {}), std::invalid_argument);
  CHECK_THROWS_AS(ternary(1.5), std::invalid_argument);
  CHECK_THROWS_AS(bounded(std::int64_t{1} << 40), std::invalid_argument);
  CHECK_THROWS_AS(LweSet{.n = 100}.sizes(), std::invalid_argument);
  CHECK_THROWS_AS(MlwrSet{.p = 8380417}.security(), std::invalid_argument);
  CHECK_THROWS_AS(primal_attack({512, 512, 3329, 1, 0}), std::invalid_argument);
  CHECK_THROWS_AS(Noise().add(bounded(10000), 100000).log2_above(1000), std::length_error);
}

}  // namespace estimate_test
