// The upper tail of a sum of independent terms, by tilting.
#pragma once

#include <array>
#include <bit>
#include <limits>
#include <span>

#include "ringfence/estimate/detail/convolution.hpp"
#include "ringfence/estimate/distribution.hpp"

namespace ringfence::estimate {

/// The log2 of probability zero.
inline constexpr double never = -std::numeric_limits<double>::infinity();

enum class Method {
  exact,     ///< by convolution
  chernoff,  ///< an upper bound, for noise of any width
};

namespace detail {

struct Term {
  Distribution each;
  std::int64_t count;
};

/// A value's depth is how far it is below the highest. Tilting weighs depth d by exp(-θd), and
/// divides by the total. It commutes with convolution, and moves a far tail to the middle, where
/// doubles can resolve it. One convolution serves all limits near that middle.
class Tails {
 public:
  /// The terms must outlive it. It convolves at most `budget` values in its life.
  explicit Tails(std::span<const Term> terms, std::int64_t budget = 2 * max_width)
      : terms_(terms), budget_(budget) {
    for (const auto& [each, count] : terms) {
      highest_ += count * each.highest();
      lowest_ += count * each.lowest();
      widest_ = (std::max)(widest_, each.highest() - each.lowest());
    }
  }

  std::int64_t highest() const { return highest_; }
  std::int64_t lowest() const { return lowest_; }
  double variance() const { return tilt(0).variance; }

  /// The exact method throws std::length_error rather than convolve more than 2^22 values at once,
  /// or more than is left of the budget.
  double log2_above(std::int64_t limit, Method method) {
    if (limit >= highest_) return never;
    if (limit < lowest_) return 0;
    const std::int64_t depth = highest_ - limit - 1;  // the last that is above the limit
    if (method == Method::chernoff) return (std::min)(0.0, centred(depth).log2_bound(depth));
    if (share(depth) <= resolved_) convolve(depth);
    return (std::min)(0.0, convolved_.log2_bound(depth) + std::log2(share(depth)));
  }

 private:
  /// The weights add up to exp(log_scale). The mean is a depth.
  struct Tilt {
    double theta = 0, log_scale = 0, mean = 0, variance = 0;

    double log2_bound(std::int64_t depth) const {
      return (log_scale + theta * static_cast<double>(depth)) / std::numbers::ln2;
    }
  };

  /// Calls `visit(depth, weight)`, until all that is left weighs less than 2^-100 of one value.
  static void weigh(const Distribution& each, double theta, auto visit) {
    constexpr std::size_t run = 64;  // values that share one call of exp
    std::array<double, run> factors{};
    for (std::size_t i = 0; i < run; ++i) factors[i] = std::exp(-theta * static_cast<double>(i));
    const std::int64_t top = each.highest();
    const double negligible = each.probability(top) * 0x1p-100;
    for (std::int64_t depth = 0; top - depth >= each.lowest();) {
      const double first = std::exp(-theta * static_cast<double>(depth));
      if (first <= negligible) return;
      for (const double factor : factors) {
        visit(depth, each.probability(top - depth) * first * factor);
        ++depth;
      }
    }
  }

  Tilt tilt(double theta) const {
    Tilt sum{.theta = theta};
    for (const Term& term : terms_) {
      double total = 0;
      double first = 0;
      double second = 0;
      weigh(term.each, theta, [&](std::int64_t depth, double weight) {
        total += weight;
        first += weight * static_cast<double>(depth);
        second += weight * static_cast<double>(depth) * static_cast<double>(depth);
      });
      const auto count = static_cast<double>(term.count);
      sum.log_scale += count * std::log(total);
      sum.mean += count * first / total;
      sum.variance += count * (std::max)(0.0, second / total - std::pow(first / total, 2));
    }
    return sum;
  }

  /// The tilt whose mean is near `depth`, by Newton's method within a bracket. Any θ >= 0 gives a
  /// true result.
  Tilt centred(std::int64_t depth) const {
    double low = 0;
    double high = std::numeric_limits<double>::infinity();
    Tilt at = tilt(0);
    for (int step = 0; step < 64; ++step) {
      const double excess = at.mean - (static_cast<double>(depth) + 0.5);
      (excess > 0 ? low : high) = at.theta;
      if (high == 0 || excess * excess <= 1e-8 * at.variance) break;
      const double next = (std::min)(at.theta + excess / at.variance, 2 * at.theta + 1);
      at = tilt(next > low && next < high ? next : (low + high) / 2);
    }
    return at;
  }

  /// Convolves the tilted terms, on a window around their mean that leaves out next to nothing.
  void convolve(std::int64_t depth) {
    const Tilt tilted = centred(depth);
    const std::int64_t needed =
        static_cast<std::int64_t>(18 * std::sqrt(tilted.variance)) + 2 * widest_ + 64;
    if (needed > (std::min)(max_width, budget_)) {
      throw std::length_error("this noise is too wide to convolve: use Method::chernoff");
    }
    const auto size = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::size_t>(needed)));
    Convolution sum(static_cast<std::size_t>(size));
    for (const Term& term : terms_) {
      sum.add([&](auto visit) { weigh(term.each, tilted.theta, visit); }, term.count);
    }
    budget_ -= size;
    convolved_ = tilted;
    start_ = std::llround(tilted.mean) - size / 2;
    shares_ = std::move(sum).finish(start_);
    const double decay = std::exp(-tilted.theta);
    for (std::size_t i = 1; i < shares_.size(); ++i) shares_[i] += decay * shares_[i - 1];
    resolved_ = (std::max)(0.0, share(depth) / 1000);
  }

  /// The tail as a share of its bound: Σ P(d)·exp(-θ(depth - d)) over d <= depth, for the tilted P.
  double share(std::int64_t depth) const {
    if (shares_.empty() || depth < start_) return 0;
    const std::int64_t last = (std::min)(depth, start_ + std::ssize(shares_) - 1);
    return shares_[static_cast<std::size_t>(last - start_)] *
           std::exp(-convolved_.theta * static_cast<double>(depth - last));
  }

  std::span<const Term> terms_;
  std::int64_t budget_;
  std::int64_t highest_ = 0, lowest_ = 0, widest_ = 0;
  // The last convolution. A share above `resolved_` stands well clear of its rounding errors.
  Tilt convolved_;
  std::int64_t start_ = 0;
  std::vector<double> shares_;
  double resolved_ = 0;
};

}  // namespace detail
}  // namespace ringfence::estimate
