// How much a set of moduli repeats itself, and how many coprime sets there are. These functions
// branch and divide: do not give them moduli that are in use.
#pragma once

#include <cmath>
#include <numeric>

#include "ringfence/freivalds/coprimes.hpp"
#include "ringfence/ring/primes.hpp"

namespace ringfence {

/// log2(product / least common multiple), which is 0 exactly for a pairwise coprime set. Zeros are
/// left out.
inline double redundancy(std::span<const std::uint64_t> set) noexcept {
  double bits = 0;
  for (std::size_t i = 0; i < set.size(); ++i) {
    std::uint64_t shared = 1;  // gcd(set[i], lcm of those before it), which divides set[i]
    for (const std::uint64_t earlier : set.first(i)) {
      if (earlier != 0 && set[i] != 0) shared = std::lcm(shared, std::gcd(set[i], earlier));
    }
    bits += std::log2(static_cast<double>(shared));
  }
  return bits;
}

/// P_k(d): the probability that d large random numbers are pairwise coprime, given that the first k
/// primes divide none of them. The primes that it leaves out change it by about d²/10^6 of itself.
inline double coprime_probability(std::size_t d, std::size_t k) noexcept {
  const auto count = static_cast<double>(d);
  double logarithm = 0;
  for (std::uint64_t p = 2, seen = 0; p < 50'000; p += 1 + p % 2) {
    if (!is_prime(p) || ++seen <= k) continue;
    const double share = 1 / static_cast<double>(p);
    logarithm += (count - 1) * std::log1p(-share) + std::log1p((count - 1) * share);
  }
  return std::exp(logarithm);
}

/// log2 of binom(φ(M_k), d), the number of sets of d outputs of BaseCop. 0 if there is none.
inline double combination_bits(std::size_t d, std::size_t k) noexcept {
  const std::uint64_t outputs = CoprimeGenerator(k).totient();
  double bits = 0;
  for (std::size_t i = 0; i < d && d <= outputs; ++i) {
    bits += std::log2(static_cast<double>(outputs - i) / static_cast<double>(i + 1));
  }
  return bits;
}

/// d moduli below M_k, and log2 of the number of such sets that are pairwise coprime.
struct CoprimeChoice {
  std::size_t d = 0;
  std::size_t k = 0;
  double bits = 0;
};

/// The fewest moduli of at most `modulus_bits` bits that leave 2^`security` sets to guess from.
/// Gives `out_of_range` if 64 are too few. This count does not bound the chance of a forgery:
/// `moduli::Coprimes::error_bits` does.
inline Status choose_coprimes(CoprimeChoice& choice, unsigned security,
                              unsigned modulus_bits = 32) noexcept {
  std::size_t k = CoprimeGenerator::max_k;
  while (k > 0 && std::cmp_greater(std::bit_width(CoprimeGenerator(k).primorial()), modulus_bits)) {
    --k;
  }
  for (std::size_t d = 1; d <= 64 && k > 0; ++d) {
    const double all = combination_bits(d, k);
    if (all < security) continue;
    choice = {d, k, all + std::log2(coprime_probability(d, k))};
    if (choice.bits >= security) return Status::ok;
  }
  choice = {};
  return Status::out_of_range;
}

}  // namespace ringfence
