// Sizes, failure and security of the library's encryption schemes, for parameters given at run
// time.
#pragma once

#include <map>

#include "ringfence/estimate/noise.hpp"
#include "ringfence/estimate/security.hpp"

namespace ringfence::estimate {

/// In bytes.
struct Sizes {
  std::int64_t public_key, ciphertext, secret_key;
  friend bool operator==(const Sizes&, const Sizes&) = default;
};

struct LweSet;

namespace detail {

/// `set.log2_failure(method)` from the tails of its noise, which all q share.
inline double log2_failure(const LweSet& set, Method method, Tails& tails);

/// The bytes for `count` fields that can each take so many values.
inline std::int64_t bytes_for(std::int64_t count, std::int64_t values) {
  const auto bits =
      static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(values - 1)));
  return (count * bits + 7) / 8;
}

inline void require_ring(std::int64_t n, std::int64_t rank, std::int64_t q) {
  require(n >= 1 && n <= (1 << 17) && (n & (n - 1)) == 0, "N must be a power of two, up to 2^17");
  require(rank >= 1 && rank <= (1 << 22) / n,
          "the dimension, rank times N, must be from 1 to 2^22");
  require(q >= 3 && q < (std::int64_t{1} << 36), "q must be at least 3 and below 2^36");
}

}  // namespace detail

/// The share of candidates that sampling mod q rejects, each having as many bits as q - 1.
inline double rejection_rate(std::int64_t q) {
  detail::require(q >= 2, "q must be at least 2");
  return 1 -
         static_cast<double>(q) / static_cast<double>(std::bit_ceil(static_cast<std::uint64_t>(q)));
}

/// `Mlwe` of rank m, with k = l = 1; or with n = 1, `Lwe`.
struct LweSet {
  std::int64_t n = 256, m = 3, k = 1, l = 1, q = 7681, p = 3, beta = 2;

  void validate() const {
    detail::require_ring(n, m, q);
    detail::require(k >= 1 && l >= 1 && k <= 4096 && l <= 4096, "k and l must be from 1 to 4096");
    detail::require(p >= 2 && p <= 256 && p < q, "p must be from 2 to 256, and below q");
    detail::require(beta >= 1 && beta <= 127, "beta must be from 1 to 127");
  }

  Sizes sizes() const {
    validate();
    return {32 + detail::bytes_for(m * l * n, q), detail::bytes_for(k * (m + l) * n, q),
            detail::bytes_for(m * l * n, 2 * beta + 1)};
  }

  /// One coefficient of RE1 + E3 - E2·S.
  Noise noise() const {
    validate();
    return Noise().add(bounded(beta) * bounded(beta), 2 * m * n).add(bounded(beta));
  }

  /// The least q with p(2β²mN + β) + p - 1 <= (q - 1)/2, from which on decryption never fails.
  std::int64_t never_failing_q() const { return 2 * (p * noise().highest() + p - 1) + 1; }
  bool never_fails() const { return q >= never_failing_q(); }

  /// For each message, with the worst digit in every place.
  double log2_failure(Method method = Method::exact) const {
    const Noise sum = noise();
    detail::Tails tails = detail::tails_of(sum);
    return detail::log2_failure(*this, method, tails);
  }

  /// A ciphertext gives more samples than the key does. The factor p adds nothing, if it is prime
  /// to q.
  LweProblem problem() const {
    validate();
    const double deviation = bounded(beta).deviation();
    return {m * n, (m + l) * n, static_cast<double>(q), deviation, deviation};
  }

  /// If p and q share a factor, there is no noise mod that, and no security.
  Security security() const {
    Security found = primal_attack(problem());
    if (std::gcd(p, q) != 1) {
      found.block_size = Security::least_block_size;
      found.samples = m * n;
    }
    return found;
  }
};

inline double detail::log2_failure(const LweSet& set, Method method, Tails& tails) {
  set.validate();
  std::map<std::int64_t, double> known;
  const auto above = [&](std::int64_t room) {  // the noise is symmetric
    const std::int64_t limit = (room + set.p) / set.p - 1;
    if (!known.contains(limit)) known[limit] = tails.log2_above(limit, method);
    return known[limit];
  };
  double worst = never;
  for (std::int64_t digit = 0; digit < set.p; ++digit) {
    worst = (std::max)(worst, log2_sum(above(set.q / 2 - digit), above((set.q - 1) / 2 + digit)));
  }
  return any_of(set.k * set.l * set.n, worst);
}

/// `Mlwr` of rank k.
struct MlwrSet {
  std::int64_t n = 256, k = 4, q = 8380417, p = 4159, t = 16, eta = 4;

  void validate() const {
    detail::require_ring(n, k, q);
    detail::require(p >= 2 && p <= q / 2, "p must be from 2 to q/2");
    detail::require(t >= 4 && t <= q / 2, "t must be from 4 to q/2");
    detail::require(eta >= 1 && eta <= 7, "eta must be from 1 to 7");
  }

  Sizes sizes() const {
    validate();
    const std::int64_t vector = detail::bytes_for(k * n, p);
    return {32 + vector, vector + detail::bytes_for(n, t), detail::bytes_for(k * n, 2 * eta + 1)};
  }

  /// What the rounding of b and u adds to one coefficient, if its errors are independent.
  Noise noise() const {
    validate();
    return Noise().add(rounding_error(q, p) * bounded(eta), 2 * k * n);
  }

  /// The most noise that both values of a bit survive, however c was rounded.
  std::int64_t margin() const {
    validate();
    return (q - 2) / 4 - (q + t) / (2 * t);
  }
  bool never_fails() const { return noise().never_exceeds(margin()); }

  /// For each message. The exact method takes the rounding of c as one more independent term, and
  /// the bound takes its worst case.
  double log2_failure(Method method = Method::chernoff) const {
    Noise sum = noise();
    if (method == Method::chernoff) {  // the noise is symmetric
      return detail::any_of(2 * n, sum.log2_above(margin(), method));
    }
    return sum.add(rounding_error(q, t)).log2_failure((q - 2) / 4, n, method);
  }

  /// From b or u. The samples in c count only if they are no noisier than those.
  LweProblem problem() const {
    validate();
    return lwr_problem(k * n, (k + (t >= p ? 1 : 0)) * n, static_cast<double>(q),
                       static_cast<double>(p), bounded(eta).deviation());
  }
  Security security() const { return primal_attack(problem()); }
};

inline constexpr LweSet lwe640{.n = 1, .m = 640, .k = 16, .l = 16};
inline constexpr LweSet mlwe768{};
inline constexpr MlwrSet mlwr_p1{.k = 2};
inline constexpr MlwrSet mlwr_p2{.k = 3, .eta = 2};
inline constexpr MlwrSet mlwr_p3{};
inline constexpr MlwrSet mlwr_p4{.k = 5};

}  // namespace ringfence::estimate
