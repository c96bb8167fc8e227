// Gaussians of any centre and width, on the integers and on lattices. They use floating point, and
// do not take constant time.
//
// Eigen only works on memory that is given to it, through products of a matrix and a vector. Its
// own decompositions would leave copies of the trapdoor in workspace that nobody wipes.
#pragma once

#if __has_include(<Eigen/Core>)
#include <Eigen/Core>
#else
#include <eigen3/Eigen/Core>
#endif

#include <cmath>
#include <numbers>

#include "ringfence/freivalds/signatures/trapdoor.hpp"

namespace ringfence::detail::freivalds {

using Index = Eigen::Index;
using RealVector = Eigen::Map<Eigen::VectorXd>;
using RealMatrix = Eigen::Map<Eigen::MatrixXd>;
using ConstRealVector = Eigen::Map<const Eigen::VectorXd>;
using ConstRealMatrix = Eigen::Map<const Eigen::MatrixXd>;

/// The least standard deviation at which the integers look smooth.
inline constexpr double smoothing = 1.5;

/// Uniform on (0, 1], from the top 53 of the bits.
inline double unit_interval(u64 bits) noexcept {
  return static_cast<double>((bits >> 11) + 1) * 0x1p-53;
}

/// Box and Muller's method.
inline double standard_normal(Coins& coins) {
  const double radius = std::sqrt(-2 * std::log(unit_interval(coins.next<8>())));
  return radius * std::cos(2 * std::numbers::pi * unit_interval(coins.next<8>()));
}

/// An integer z with probability proportional to exp(-(z - centre)²/2σ²).
///
/// It proposes the kth integer on either side of the centre with weight exp(-k/σ). That is at least
/// k away, so the ratio of the two weights is at most exp(1/2).
inline double integer_gaussian(double centre, double sigma, Coins& coins) {
  for (;;) {
    const u64 bits = coins.next<8>();
    const double k = std::floor(-sigma * std::log(unit_interval(bits)));
    const double z = std::floor(centre) + ((bits & 1) != 0 ? 1 + k : -k);
    const double distance = (z - centre) / sigma;
    if (unit_interval(coins.next<8>()) <= std::exp(k / sigma - (distance * distance + 1) / 2)) {
      return z;
    }
  }
}

/// The two ways to round in `Basis::reduce`: Babai's nearest plane, and Klein's sampler.
inline double nearest_plane(double centre, double /*length*/) { return (std::round)(centre); }
inline auto klein(double sigma, Coins& coins) {
  return [sigma, &coins](double centre, double length) {
    return integer_gaussian(centre, sigma / length, coins);
  };
}

/// Replaces the lower triangle of a symmetric matrix, stored column by column, by the L for which
/// it is L·Lᵀ. False if it is not positive definite.
template <size_t N>
bool cholesky(std::array<double, N * N>& entries, const Meter& meter, const char* stage) {
  constexpr auto n = static_cast<Index>(N);
  RealMatrix l(entries.data(), n, n);
  for (Index j = 0; j < n; ++j) {
    RealVector column(&l(j, j), n - j);
    column.noalias() -= l.block(j, 0, n - j, j) * l.row(j).head(j).transpose();
    if (column[0] <= 0) return false;
    column /= std::sqrt(column[0]);
    meter(stage, static_cast<size_t>(j) + 1, N);
  }
  return true;
}

/// N integer vectors, one after another, with their Gram–Schmidt directions and lengths.
template <size_t N>
struct Basis {
  static constexpr auto n = static_cast<Index>(N);

  /// Works out the directions and the lengths. False as soon as a length is out of range.
  bool orthogonalise(double shortest, double longest, const Meter& meter) {
    SecretScratch<std::array<double, N>> scratch;
    for (Index i = 0; i < n; ++i) {
      const ConstRealMatrix earlier(directions.data(), n, i);
      RealVector direction(directions.data() + i * n, n);
      RealVector shares(scratch->data(), i);
      direction = ConstRealVector(vectors.data() + i * n, n);
      for (int pass = 0; pass < 2; ++pass) {  // the second removes what rounding left of the first
        shares.noalias() = earlier.transpose() * direction;
        direction.noalias() -= earlier * shares;
      }
      const double length = lengths[static_cast<size_t>(i)] = direction.norm();
      if (length < shortest || length > longest) return false;
      direction /= length;
      meter("orthogonalising", static_cast<size_t>(i) + 1, N);
    }
    return true;
  }

  /// Subtracts a lattice vector from an integer point, exactly. `choose(centre, length)` gives its
  /// coefficients, from the last to the first.
  void reduce(std::array<double, N>& point, const auto& choose) const {
    RealVector rest(point.data(), n);
    for (size_t i = N; i-- > 0;) {
      const double centre = rest.dot(ConstRealVector(&directions[i * N], n)) / lengths[i];
      rest -= choose(centre, lengths[i]) * ConstRealVector(&vectors[i * N], n);
    }
  }

  std::array<double, N * N> vectors;
  std::array<double, N * N> directions;
  std::array<double, N> lengths;
};

}  // namespace ringfence::detail::freivalds
