// The cost of the primal attack on LWE and LWR in the core-SVP model, capped at that of guessing.
#pragma once

#include <tuple>

#include "ringfence/estimate/detail/guessing.hpp"
#include "ringfence/estimate/distribution.hpp"

namespace ringfence::estimate {

inline constexpr const char* attacks_left_out =
    "dual, hybrid, combinatorial (BKW, representations) and algebraic attacks, those on a ring's "
    "structure, and those that use decryption failures";

/// A secret of `dimension` integers, and up to `samples` noisy equations in it mod q. In a module,
/// both count coefficients.
struct LweProblem {
  std::int64_t dimension;
  std::int64_t samples;
  double q;
  double secret_deviation;
  double noise_deviation;
};

/// LWR as LWE: rounding from q to p is noise of deviation q/(p√12). Above p = q/2 it changes only
/// q - p residues, each by one, which may be less.
inline LweProblem lwr_problem(std::int64_t dimension, std::int64_t samples, double q, double p,
                              double secret_deviation) {
  detail::require(p >= 2 && p < q, "rounding needs a p of at least 2 and below q");
  const double noise = q / (p * std::sqrt(12.0));
  return {dimension, samples, q, secret_deviation,
          p > q / 2 ? (std::min)(noise, std::sqrt((q - p) / q)) : noise};
}

struct Security {
  /// The model does not hold below this block size, which is broken in practice and is reported
  /// for anything weaker too.
  static constexpr std::int64_t least_block_size = 50;
  /// A secret or noise of less deviation gets a `warning`. A ternary one then has fewer than a
  /// quarter of its coefficients set.
  static constexpr double least_deviation = 0.5;
  /// Core-SVP bits for each unit of block size.
  static constexpr double classical_rate = 0.292, quantum_rate = 0.265;

  std::int64_t block_size;  ///< of BKZ; if guessing is cheaper, the one that costs as much
  std::int64_t samples;     ///< how many the primal attack uses
  /// The cost of guessing the secret or the errors, in bits.
  double classical_guess = std::numeric_limits<double>::infinity();
  double quantum_guess = std::numeric_limits<double>::infinity();
  const char* warning = nullptr;  ///< why the figures may be far too high, if they may

  double classical_bits() const {
    return (std::min)(classical_rate * static_cast<double>(block_size), classical_guess);
  }
  double quantum_bits() const {
    return (std::min)(quantum_rate * static_cast<double>(block_size), quantum_guess);
  }

  /// For `auto [block_size, samples] = security`.
  template <std::size_t Index>
  std::int64_t& get() {
    return Index == 0 ? block_size : samples;
  }
  template <std::size_t Index>
  const std::int64_t& get() const {
    return Index == 0 ? block_size : samples;
  }
};

namespace detail {

/// The smallest block size b that finds the secret as a unique shortest vector, under the geometric
/// series assumption: σ√b <= δ^(2b - d)·volume^(1/d), in a lattice of dimension d = n + m + 1 whose
/// secret and embedding coordinates are scaled to the noise. If none does, it is the whole of d.
inline Security unique_svp(const LweProblem& problem) {
  const auto n = static_cast<double>(problem.dimension);
  const double log_q = std::log(problem.q);
  const double log_noise = std::log(problem.noise_deviation);
  // log(volume) = d·log(q) - deficit.
  const double deficit = (n + 1) * (log_q - log_noise) + n * std::log(problem.secret_deviation);
  const std::int64_t largest =
      std::min<std::int64_t>(problem.dimension + problem.samples + 1, 1 << 24);

  // The samples with which a block size succeeds, or zero.
  const auto samples_for = [&](std::int64_t block) {
    const auto b = static_cast<double>(block);
    const double log_delta = (std::log(std::numbers::pi * b) / b +
                              std::log(b / (2 * std::numbers::pi * std::numbers::e))) /
                             (2 * (b - 1));
    // d·log(δ) + deficit/d is least at this d.
    const double best = (std::round)(std::sqrt((std::max)(deficit, 0.0) / log_delta));
    const double d = std::clamp(best, (std::max)(n + 2, b), static_cast<double>(largest));
    const bool found = log_noise + std::log(b) / 2 <= (2 * b - d) * log_delta + log_q - deficit / d;
    return found ? static_cast<std::int64_t>(d - n - 1) : 0;
  };
  // Success need not last as b grows, so this goes up in strides of a thousandth and does not
  // bisect.
  for (std::int64_t block = Security::least_block_size; block < largest;) {
    const std::int64_t last = (std::min)(block + block / 1024, largest - 1);
    if (samples_for(last) != 0) {
      while (samples_for(block) == 0) ++block;
      return {block, samples_for(block)};
    }
    block = last + 1;
  }
  return {(std::max)(largest, Security::least_block_size), problem.samples};
}

}  // namespace detail

/// The cost of the primal attack, or of guessing if that is less.
inline Security primal_attack(const LweProblem& problem) {
  const auto& [dimension, samples, q, secret, noise] = problem;
  detail::require(dimension >= 1 && samples >= 1 && dimension <= (1 << 22) &&
                      samples <= (std::int64_t{1} << 40),
                  "the dimension must be from 1 to 2^22, and the samples from 1 to 2^40");
  detail::require(q >= 2 && secret > 0 && noise > 0 && std::isfinite(q + secret + noise),
                  "q must be at least 2, both deviations above zero, and all three finite");
  Security security = detail::unique_svp(problem);

  // Any n values, of the secret and the errors together, give the rest by linear algebra. Meeting
  // in the middle takes the square root of their number, and a quantum claw search the cube root.
  const auto n = static_cast<double>(dimension);
  const auto m = static_cast<double>(samples);
  const double each = detail::entropy(secret, q);
  const double errors = (std::min)(n, m);
  const double values =
      (std::min)(n * each, errors * detail::entropy(noise, q) + (n - errors) * each);
  const double draws = detail::log2_draws_without_error(n, m, noise);
  security.classical_guess = (std::min)(values / 2, draws);
  security.quantum_guess = (std::min)(values / 3, draws / 2);

  const auto as_costly =
      static_cast<std::int64_t>(std::ceil(security.classical_guess / Security::classical_rate));
  security.block_size = std::clamp(as_costly, Security::least_block_size, security.block_size);
  if (secret < Security::least_deviation) {
    security.warning = "the secret's deviation is below 0.5, where hybrid attacks cost far less";
  } else if (noise < Security::least_deviation) {
    security.warning = "the noise's deviation is below 0.5, where hybrid attacks cost far less";
  }
  return security;
}

}  // namespace ringfence::estimate

template <>
struct std::tuple_size<ringfence::estimate::Security> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index>
struct std::tuple_element<Index, ringfence::estimate::Security> {
  using type = std::int64_t;
};
