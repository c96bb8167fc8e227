// The cost of the primal attack on LWE and LWR, in the core-SVP model.
#pragma once

#include <numbers>

#include "ringfence/estimate/distribution.hpp"

namespace ringfence::estimate {

inline constexpr const char* attacks_left_out =
    "dual, hybrid, combinatorial (BKW, meet-in-the-middle) and algebraic attacks, those on a "
    "ring's structure, and those that use decryption failures";

/// A secret of `dimension` integers, and up to `samples` noisy equations in it mod q. In a module,
/// both count coefficients.
struct LweProblem {
  std::int64_t dimension;
  std::int64_t samples;
  double q;
  double secret_deviation;
  double noise_deviation;
};

/// LWR as LWE: rounding from q to p is noise of deviation q/(p√12).
inline LweProblem lwr_problem(std::int64_t dimension, std::int64_t samples, double q, double p,
                              double secret_deviation) {
  detail::require(p >= 2 && p < q, "rounding needs a p of at least 2 and below q");
  return {dimension, samples, q, secret_deviation, q / (p * std::sqrt(12.0))};
}

struct Security {
  /// The model does not hold below this block size, which is broken in practice and is reported
  /// for anything weaker too.
  static constexpr std::int64_t least_block_size = 50;

  std::int64_t block_size;  ///< of BKZ
  std::int64_t samples;     ///< how many the attack uses

  double classical_bits() const { return 0.292 * static_cast<double>(block_size); }
  double quantum_bits() const { return 0.265 * static_cast<double>(block_size); }
};

/// The smallest block size b that finds the secret as a unique shortest vector, under the geometric
/// series assumption: σ√b <= δ^(2b - d)·volume^(1/d), in a lattice of dimension d = n + m + 1 whose
/// secret and embedding coordinates are scaled to the noise. If none does, it is the whole of d.
inline Security primal_attack(const LweProblem& problem) {
  detail::require(problem.dimension >= 1 && problem.samples >= 1 &&
                      problem.dimension <= (1 << 22) && problem.samples <= (std::int64_t{1} << 40),
                  "the dimension must be from 1 to 2^22, and the samples from 1 to 2^40");
  detail::require(problem.q >= 2 && problem.secret_deviation > 0 && problem.noise_deviation > 0,
                  "q must be at least 2, and both deviations above zero");
  const auto n = static_cast<double>(problem.dimension);
  const double log_q = std::log(problem.q);
  const double log_noise = std::log(problem.noise_deviation);
  // log(volume) = d·log(q) - deficit.
  const double deficit = (n + 1) * (log_q - log_noise) + n * std::log(problem.secret_deviation);

  const std::int64_t largest =
      std::min<std::int64_t>(problem.dimension + problem.samples + 1, 1 << 24);
  for (std::int64_t block = Security::least_block_size; block < largest; ++block) {
    const auto b = static_cast<double>(block);
    const double log_delta = (std::log(std::numbers::pi * b) / b +
                              std::log(b / (2 * std::numbers::pi * std::numbers::e))) /
                             (2 * (b - 1));
    // d·log(δ) + deficit/d is least at this d.
    const double best = std::round(std::sqrt((std::max)(deficit, 0.0) / log_delta));
    const double d = std::clamp(best, (std::max)(n + 2, b), static_cast<double>(largest));
    if (log_noise + std::log(b) / 2 <= (2 * b - d) * log_delta + log_q - deficit / d) {
      return {block, static_cast<std::int64_t>(d - n - 1)};
    }
  }
  return {(std::max)(largest, Security::least_block_size), problem.samples};
}

}  // namespace ringfence::estimate
