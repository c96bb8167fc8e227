// The nearest modulus with which a set of parameters works.
#pragma once

#include <optional>

#include "ringfence/estimate/schemes.hpp"
#include "ringfence/ring/primes.hpp"

namespace ringfence::estimate {

struct Targets {
  double log2_failure = -128;
  std::int64_t block_size = 406;  ///< ML-KEM-512's
};

namespace detail {

/// Whether q is a prime with which a ring of degree n has a complete transform.
inline bool is_ntt_prime(std::int64_t q, std::int64_t n) {
  return q > 2 && n > 0 && n <= q / 2 && (q - 1) % (2 * n) == 0 &&
         is_prime(static_cast<std::uint64_t>(q));
}

/// The first value in [low, high) for which `holds` does, if it then always does; or `high`.
std::int64_t first_that(std::int64_t low, std::int64_t high, auto holds) {
  while (low < high) {
    const std::int64_t middle = low + (high - low) / 2;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// The same for a value that is likely just below `high`. It looks no further off than it must.
std::int64_t first_near(std::int64_t low, std::int64_t high, auto holds) {
  std::int64_t step = 1;
  for (; high - step >= low && holds(high - step); step *= 2) high -= step;
  return first_that((std::max)(low, high - step + 1), high, holds);
}

/// The value in [low, high) nearest to `start` that is `allowed`.
std::optional<std::int64_t> nearest(std::int64_t start, std::int64_t low, std::int64_t high,
                                    auto allowed) {
  if (low >= high) return std::nullopt;
  start = std::clamp(start, low, high - 1);
  for (std::int64_t step = 0; start + step < high || start - step >= low; ++step) {
    if (start + step < high && allowed(start + step)) return start + step;
    if (start - step >= low && allowed(start - step)) return start - step;
  }
  return std::nullopt;
}

}  // namespace detail

/// A larger q fails less often and is easier to attack, so those that meet both targets are a
/// range. This is the nearest in it that `Lwe` or `Mlwe` takes: prime to p, from 257 to 2^24 - 1,
/// and for a ring a prime with a complete transform.
inline std::optional<std::int64_t> nearest_working_q(const LweSet& set,
                                                     const Targets& targets = {}) {
  const auto with = [&](std::int64_t q) {
    LweSet changed = set;
    changed.q = q;
    return changed;
  };
  const Noise noise = with(257).noise();
  detail::Tails tails = detail::tails_of(noise);
  const auto reliable = [&](std::int64_t q, Method method) {
    try {
      return detail::log2_failure(with(q), method, tails) <= targets.log2_failure;
    } catch (const std::length_error&) {
      return false;
    }
  };
  const auto coprime = [&](std::int64_t q) { return std::gcd(q, set.p) == 1; };
  const std::int64_t high = detail::first_that(257, 1 << 24, [&](std::int64_t q) {
    while (!coprime(q)) ++q;
    return with(q).security().block_size < targets.block_size;
  });
  // The bound comes close, and from there the exact figures can share a convolution.
  const std::int64_t enough =
      detail::first_that(257, high, [&](std::int64_t q) { return reliable(q, Method::chernoff); });
  const std::int64_t low =
      detail::first_near(257, enough, [&](std::int64_t q) { return reliable(q, Method::exact); });
  return detail::nearest(set.q, low, high, [&](std::int64_t q) {
    return (set.n == 1 || detail::is_ntt_prime(q, set.n)) && coprime(q);
  });
}

/// Module-LWR's noise grows in step with q, so q changes neither figure: there p plays its part.
/// This is the nearest p, up to 8192, that meets both targets.
inline std::optional<std::int64_t> nearest_working_p(const MlwrSet& set,
                                                     const Targets& targets = {}) {
  const auto with = [&](std::int64_t p) {
    MlwrSet changed = set;
    changed.p = p;
    return changed;
  };
  const std::int64_t least = std::max<std::int64_t>(2, set.q >> 18);  // still narrow enough
  const std::int64_t high = detail::first_that(
      least, std::min<std::int64_t>(8192, set.q / 2) + 1,
      [&](std::int64_t p) { return with(p).security().block_size < targets.block_size; });
  const std::int64_t low = detail::first_that(
      least, high, [&](std::int64_t p) { return with(p).log2_failure() <= targets.log2_failure; });
  return detail::nearest(set.p, low, high, [](std::int64_t /*p*/) { return true; });
}

/// `Mlwr` samples spectra, whose words are wider than residues in this gap.
inline bool suits_mlwr(std::int64_t q) { return q < (1 << 14) || q > (1 << 16); }

/// The nearest prime with a complete transform that `Mlwr` takes.
inline std::optional<std::int64_t> nearest_working_q(const MlwrSet& set) {
  if ((std::max)(set.p, set.t) >= (1 << 23)) return std::nullopt;
  return detail::nearest(
      set.q, 2 * std::max<std::int64_t>({128, set.p, set.t}) + 1, 1 << 24,
      [&](std::int64_t q) { return suits_mlwr(q) && detail::is_ntt_prime(q, set.n); });
}

}  // namespace ringfence::estimate
