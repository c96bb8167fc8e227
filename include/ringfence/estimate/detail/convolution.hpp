// Products of real polynomials mod X^2M + 1, by a complex transform of length M.
#pragma once

#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <vector>

namespace ringfence::estimate::detail {

/// The distribution of a sum of independent integers that stays within a window of `size` values,
/// a power of two. A value x is the monomial X^x. A real polynomial mod X^2M + 1 is known from its
/// remainder mod X^M - i, which halves the work.
class Convolution {
 public:
  explicit Convolution(std::size_t size) : roots_(size / 2), sum_(size / 2, 1) {
    // Node j of the tree of factors splits into X^m - roots_[j] and X^m + roots_[j].
    for (std::size_t level = 1; level < roots_.size(); level *= 2) {
      roots_[level] = turn(4 * level);
      for (std::size_t done = 1; done < level; done *= 2) {
        const Point step = turn(2 * done);
        for (std::size_t j = level; j < level + done; ++j) roots_[j + done] = roots_[j] * step;
      }
    }
  }

  /// Adds `count` values whose weights `each` gives, by calling its argument with (x, weight).
  void add(auto each, std::int64_t count) {
    term_.assign(sum_.size(), 0);
    double total = 0;
    each([&](std::int64_t x, double weight) {
      term_[slot(x)] += weight * phase(x);
      total += weight;
    });
    forward(term_.data(), term_.size(), 1);
    const double negligible = std::exp2(-200 / static_cast<double>(count));  // 2^-100 in the end
    for (std::size_t i = 0; i < sum_.size(); ++i) {
      Point base = term_[i] / total;
      if (std::norm(base) < negligible) {
        sum_[i] = 0;
        continue;
      }
      for (std::int64_t rest = count; rest != 0; rest /= 2, base *= base) {
        if (rest % 2 != 0) sum_[i] *= base;
      }
    }
  }

  /// The probabilities in the window from `start` on.
  std::vector<double> finish(std::int64_t start) && {
    term_ = std::vector<Point>();
    inverse(sum_.data(), sum_.size(), 1);
    std::vector<double> masses(2 * sum_.size());
    const double scale = 1 / static_cast<double>(sum_.size());
    for (std::int64_t x = start; double& mass : masses) {
      mass = scale * (sum_[slot(x)] * std::conj(phase(x))).real();
      ++x;
    }
    return masses;
  }

 private:
  using Point = std::complex<double>;

  static Point turn(std::size_t parts) {
    return std::polar(1.0, std::numbers::pi / static_cast<double>(parts));
  }

  /// X^x is `phase(x)` times X^slot(x).
  std::size_t slot(std::int64_t x) const { return static_cast<std::size_t>(x) & (sum_.size() - 1); }
  Point phase(std::int64_t x) const {
    const auto bits = static_cast<std::size_t>(x);
    const double sign = (bits & (2 * sum_.size())) != 0 ? -1 : 1;
    return (bits & sum_.size()) != 0 ? Point(0, sign) : Point(sign, 0);
  }

  /// The operator also tests each product for infinities, which takes longer than the product.
  static Point times(const Point& a, const Point& b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }

  void forward(Point* x, std::size_t length, std::size_t node) const {
    const std::size_t half = length / 2;
    const Point root = roots_[node];
    for (std::size_t k = 0; k < half; ++k) {
      const Point twisted = times(x[half + k], root);
      x[half + k] = x[k] - twisted;
      x[k] += twisted;
    }
    if (half == 1) return;
    forward(x, half, 2 * node);
    forward(x + half, half, 2 * node + 1);
  }

  /// It leaves a factor of `length`.
  void inverse(Point* x, std::size_t length, std::size_t node) const {
    const std::size_t half = length / 2;
    if (half > 1) {
      inverse(x, half, 2 * node);
      inverse(x + half, half, 2 * node + 1);
    }
    const Point root = std::conj(roots_[node]);
    for (std::size_t k = 0; k < half; ++k) {
      const Point difference = x[k] - x[half + k];
      x[k] += x[half + k];
      x[half + k] = times(difference, root);
    }
  }

  std::vector<Point> roots_, sum_, term_;
};

}  // namespace ringfence::estimate::detail
