// The cost of guessing a small secret or small errors, as the log2 of a number of trials.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace ringfence::estimate::detail {

/// The most entropy, in bits, that a residue mod q of this deviation around zero can have. The
/// discrete Gaussian has it: weights exp(-tx²), for the t that gives the deviation.
inline double entropy(double deviation, double q) {
  const double variance = deviation * deviation;
  double bits = std::log2(deviation * std::sqrt(2 * std::numbers::pi * std::numbers::e));
  if (deviation < 1) {  // from 1 on, the continuous figure is right to 10^-7
    double low = 0.25;
    double high = 750;
    for (int step = 0; step < 50; ++step) {
      const double t = (low + high) / 2;
      double others = 0;  // the weight of all but zero
      double second = 0;
      for (int x = 1; x <= 12; ++x) {
        const double weight = 2 * std::exp(-t * x * x);
        others += weight;
        second += weight * x * x;
      }
      (second / (1 + others) > variance ? low : high) = t;
      bits = (std::log1p(others) + t * variance) / std::numbers::ln2;
    }
  }
  return (std::min)(bits, std::log2(q));
}

/// Prange's attack: draw n of the m samples until none has an error, and solve. Integer errors of
/// deviation σ leave all but mσ² of the samples exact.
inline double log2_draws_without_error(double n, double m, double deviation) {
  const double errors = m * deviation * deviation;
  if (errors > m - n) return std::numeric_limits<double>::infinity();
  // The chance that each error falls outside the draw is least for the last one.
  return errors * std::log2(1 + n / (m - n - errors + 1));
}

}  // namespace ringfence::estimate::detail
