// Sums of many independent terms, and their tails. Probabilities are given as their log2.
#pragma once

#include "ringfence/estimate/tails.hpp"

namespace ringfence::estimate {

class Noise;

namespace detail {

/// For searches that ask for many limits. The noise must outlive the result.
inline Tails tails_of(const Noise& noise);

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
    const std::int64_t reach = (std::max)(-term.lowest(), term.highest());
    detail::require(reach <= (detail::max_value - reach_) / count, "a sum must stay below 2^62");
    terms_.push_back({term, count});
    reach_ += count * reach;
    return *this;
  }

  Noise operator-() const {
    Noise negated;
    for (const detail::Term& term : terms_) negated.add(-term.each, term.count);
    return negated;
  }

  std::int64_t highest() const { return tails().highest(); }
  std::int64_t lowest() const { return tails().lowest(); }
  double deviation() const { return std::sqrt(tails().variance()); }

  /// The log2 of the probability that the sum is above `limit`. The exact method throws
  /// std::length_error if the sum spreads over more than 2^22 values.
  double log2_above(std::int64_t limit, Method method = Method::exact) const {
    return tails().log2_above(limit, method);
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
  friend detail::Tails detail::tails_of(const Noise& noise);
  detail::Tails tails() const { return detail::Tails(terms_); }

  std::vector<detail::Term> terms_;
  std::int64_t reach_ = 0;  ///< no part of the sum is further from zero
};

inline detail::Tails detail::tails_of(const Noise& noise) { return noise.tails(); }

}  // namespace ringfence::estimate
