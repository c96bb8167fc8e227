// The trapdoors behind secret keys, and statistics of what they sample.
#pragma once

#include <numeric>

#include <ringfence/freivalds.hpp>

#include "support/test.hpp"

namespace test {

namespace fv = rf::detail::freivalds;

struct Dice {
  rf::SeededRandom stream{"dice"};
  fv::Coins coins{stream};
};

/// The trapdoor of a secret key, made anew so that a test can take its steps one by one.
template <class Format>
auto trapdoor_of(const rf::UnstructuredSecretKey<Format>& sk) {
  auto trapdoor = std::make_unique<fv::Trapdoor<Format>>();
  rf::SeededRandom stream(sk.bytes().first(32));
  fv::Coins coins(stream);
  REQUIRE(trapdoor->expand(coins, field(sk.bytes(), 32, 8), {{}, 1}));
  return trapdoor;
}

/// The standard deviation of a coordinate of N(0, σ²·I), given that the norm is within `bound`.
/// With F_n the distribution of χ² in an even dimension n, the variance shrinks by F_(n+2)/F_n.
inline double sigma_within(double bound, double sigma, int n) {
  const double half = bound * bound / (2 * sigma * sigma);
  double term = std::exp(-half);
  double inside = 1;
  for (int i = 1; i <= n / 2; term *= half / i++) inside -= term;
  return sigma * std::sqrt(1 - term / inside);
}

/// By how many standard errors the samples differ at most from N(0, σ²·I): in a coordinate's mean,
/// in an entry of the covariance, and in the variance along the trapdoor, by direction or in all.
struct Deviations {
  double mean = 0;
  double covariance = 0;
  double trapdoor = 0;
};

/// `directions` holds orthonormal vectors, one after another.
template <std::size_t N>
Deviations deviations(int samples, double sigma, std::span<const double> directions,
                      const std::function<void(fv::IntegerArray<N>&)>& sample) {
  constexpr auto n = static_cast<fv::Index>(N);
  std::vector<double> sums(N);
  std::vector<double> products(N * N);
  std::vector<double> squares(directions.size() / N);
  for (int count = 0; count < samples; ++count) {
    fv::IntegerArray<N> s{};
    sample(s);
    std::array<double, N> x{};
    for (std::size_t i = 0; i < N; ++i) sums[i] += x[i] = s[i] / sigma;
    const fv::ConstRealVector vector(x.data(), n);
    for (std::size_t i = 0; i < N; ++i) fv::RealVector(&products[i * N], n) -= -x[i] * vector;
    for (std::size_t i = 0; i < squares.size(); ++i) {
      squares[i] += std::pow(vector.dot(fv::ConstRealVector(&directions[i * N], n)), 2) - 1;
    }
  }
  Deviations found;
  const auto include = [&](double& most, double sum, double variance) {
    most = std::max<double>(most, std::abs(sum) / std::sqrt(variance * samples));
  };
  for (const double sum : sums) include(found.mean, sum, 1);
  for (std::size_t i = 0; i < N * N; ++i) {
    const bool diagonal = i / N == i % N;
    include(found.covariance, products[i] - (diagonal ? samples : 0), diagonal ? 2 : 1);
  }
  for (const double sum : squares) include(found.trapdoor, sum, 2);
  include(found.trapdoor, std::accumulate(squares.begin(), squares.end(), 0.0),
          2 * static_cast<double>(squares.size()));
  return found;
}

}  // namespace test
