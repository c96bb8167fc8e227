// Sums of many independent terms, and their tails. Probabilities are given as their log2.
#pragma once

#include <bit>
#include <complex>
#include <limits>
#include <numbers>

#include "ringfence/estimate/distribution.hpp"

namespace ringfence::estimate {

/// The log2 of probability zero.
inline constexpr double never = -std::numeric_limits<double>::infinity();

enum class Method {
  exact,     ///< by convolution
  chernoff,  ///< an upper bound, for noise of any width
};

namespace detail {

using Complex = std::complex<double>;

/// The discrete Fourier transform, in place, for a length that is a power of two.
inline void fourier(std::vector<Complex>& x) {
  const std::size_t n = x.size();
  for (std::size_t i = 1, j = 0; i < n; ++i) {
    std::size_t bit = n / 2;
    for (; (j & bit) != 0; bit /= 2) j ^= bit;
    j ^= bit;
    if (i < j) std::swap(x[i], x[j]);
  }
  std::vector<Complex> roots;
  for (std::size_t half = 1; half < n; half *= 2) {
    roots.resize(half);
    for (std::size_t k = 0; k < half; ++k) {
      roots[k] =
          std::polar(1.0, std::numbers::pi * static_cast<double>(k) / static_cast<double>(half));
    }
    for (std::size_t start = 0; start < n; start += 2 * half) {
      for (std::size_t k = 0; k < half; ++k) {
        const Complex twisted = x[start + half + k] * roots[k];
        x[start + half + k] = x[start + k] - twisted;
        x[start + k] += twisted;
      }
    }
  }
}

/// log2(2^a + 2^b).
inline double log2_sum(double a, double b) {
  const double larger = (std::max)(a, b);
  return larger == never ? never : larger + std::log2(1 + std::exp2((std::min)(a, b) - larger));
}

/// The union bound over `count` events.
inline double any_of(std::int64_t count, double log2_each) {
  return (std::min)(0.0, log2_each + std::log2(static_cast<double>(count)));
}

}  // namespace detail

/// A sum of independent terms: `Noise().add(binomial(2) * binomial(2), 1536).add(binomial(2))`.
class Noise {
 public:
  Noise& add(const Distribution& term, std::int64_t count = 1) {
    detail::require(count >= 1 && count <= (1 << 30), "a term's count must be from 1 to 2^30");
    terms_.push_back({term, count});
    return *this;
  }

  Noise operator-() const {
    Noise negated;
    for (const Term& term : terms_) negated.add(-term.each, term.count);
    return negated;
  }

  std::int64_t highest() const {
    std::int64_t sum = 0;
    for (const Term& term : terms_) sum += term.count * term.each.highest();
    return sum;
  }
  std::int64_t lowest() const { return -(-*this).highest(); }
  double deviation() const { return std::sqrt(tilt(0).variance); }

  /// The log2 of the probability that the sum is above `limit`. The exact method throws
  /// std::length_error if the sum spreads over more than 2^22 values.
  double log2_above(std::int64_t limit, Method method = Method::exact) const {
    if (limit >= highest()) return never;
    if (limit < lowest()) return 0;
    const double theta = centring(static_cast<double>(limit) + 0.5);
    const Tilt tilted = tilt(theta);
    const double bound =
        (tilted.log_scale - theta * static_cast<double>(limit + 1)) / std::numbers::ln2;
    if (method == Method::chernoff) return (std::min)(0.0, bound);
    return (std::min)(0.0, bound + std::log2(tilted_tail(limit, theta, tilted)));
  }

  /// The same for a sum outside [-limit, limit], in any of `coefficients` places, by a union bound.
  double log2_failure(std::int64_t limit, std::int64_t coefficients,
                      Method method = Method::exact) const {
    detail::require(coefficients >= 1, "there must be at least one coefficient");
    return detail::any_of(coefficients, detail::log2_sum(log2_above(limit, method),
                                                         (-*this).log2_above(limit, method)));
  }

  bool never_exceeds(std::int64_t limit) const { return highest() <= limit && -lowest() <= limit; }

 private:
  struct Term {
    Distribution each;
    std::int64_t count;
  };

  /// Tilting weighs each value x by exp(θx), and divides by the total, exp(log_scale). It commutes
  /// with convolution, and moves a far tail to the middle, where doubles can resolve it.
  struct Tilt {
    double log_scale = 0, mean = 0, variance = 0;
  };

  static double weight(const Distribution& each, std::int64_t x, double theta) {
    return each.probability(x) * std::exp(theta * static_cast<double>(x - each.highest()));
  }

  Tilt tilt(double theta) const {
    Tilt sum;
    for (const Term& term : terms_) {
      double total = 0;
      double first = 0;
      double second = 0;
      term.each.for_each([&](std::int64_t x, double /*mass*/) {
        const double mass = weight(term.each, x, theta);
        total += mass;
        first += mass * static_cast<double>(x);
        second += mass * static_cast<double>(x) * static_cast<double>(x);
      });
      const auto count = static_cast<double>(term.count);
      sum.log_scale += count * (std::log(total) + theta * static_cast<double>(term.each.highest()));
      sum.mean += count * first / total;
      sum.variance += count * (std::max)(0.0, second / total - std::pow(first / total, 2));
    }
    return sum;
  }

  /// The θ >= 0 that brings the mean near `target`. Any θ gives a true result.
  double centring(double target) const {
    const Tilt plain = tilt(0);
    if (plain.mean >= target) return 0;
    double low = 0;
    double high = (std::min)(1.0, (target - plain.mean) / plain.variance);
    while (tilt(high).mean < target) low = std::exchange(high, 2 * high);
    for (int i = 0; i < 20; ++i) {
      const double middle = (low + high) / 2;
      (tilt(middle).mean < target ? low : high) = middle;
    }
    return high;
  }

  /// Σ P(x)·exp(-θ(x - limit - 1)) over x > limit, for the tilted P. The convolution is cyclic, on
  /// a window around the tilted mean that leaves out next to nothing.
  double tilted_tail(std::int64_t limit, double theta, const Tilt& tilted) const {
    std::int64_t widest = 0;
    for (const Term& term : terms_) {
      widest = (std::max)(widest, term.each.highest() - term.each.lowest());
    }
    const std::int64_t needed =
        static_cast<std::int64_t>(18 * std::sqrt(tilted.variance)) + 2 * widest + 64;
    if (needed > detail::max_width) {
      throw std::length_error("this noise is too wide to convolve: use Method::chernoff");
    }
    const std::size_t size = std::bit_ceil(static_cast<std::size_t>(needed));
    const auto slot = [&](std::int64_t x) { return static_cast<std::size_t>(x) & (size - 1); };

    std::vector<detail::Complex> sum(size, 1);
    std::vector<detail::Complex> one;
    for (const Term& term : terms_) {
      one.assign(size, 0);
      term.each.for_each(
          [&](std::int64_t x, double /*mass*/) { one[slot(x)] = weight(term.each, x, theta); });
      detail::fourier(one);
      const double total = one[0].real();
      for (std::size_t i = 0; i < size; ++i) {
        detail::Complex base = one[i] / total;
        for (std::int64_t rest = term.count; rest != 0; rest /= 2, base *= base) {
          if (rest % 2 != 0) sum[i] *= base;
        }
      }
    }
    detail::fourier(sum);  // twice over, it reverses the order and scales by the size

    const std::int64_t start = std::llround(tilted.mean) - std::ssize(sum) / 2;
    double tail = 0;
    for (std::int64_t x = (std::max)(limit + 1, start); x < start + std::ssize(sum); ++x) {
      tail += sum[slot(-x)].real() * std::exp(-theta * static_cast<double>(x - limit - 1));
    }
    return tail / static_cast<double>(size);
  }

  std::vector<Term> terms_;
};

}  // namespace ringfence::estimate
