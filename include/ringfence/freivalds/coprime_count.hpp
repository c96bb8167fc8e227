// How much a set of moduli repeats itself, and how many coprime sets there are. These functions
// branch and divide: do not give them moduli that are in use.
#pragma once

#include <cmath>
#include <numbers>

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
inline double coprime_probability(AnyInteger d, AnyInteger k) noexcept {
  const auto count = static_cast<double>(d.clamped());
  double logarithm = 0;
  for (std::uint64_t p = 2, seen = 0; p < 50'000; p += 1 + p % 2) {
    if (!is_prime(p) || ++seen <= k.clamped()) continue;
    const double share = 1 / static_cast<double>(p);
    logarithm += (count - 1) * std::log1p(-share) + std::log1p((count - 1) * share);
  }
  return std::exp(logarithm);
}

/// log2 of binom(φ(M_k), d), the number of sets of d outputs of BaseCop. 0 if there is none.
inline double combination_bits(AnyInteger d, AnyInteger k) noexcept {
  const std::uint64_t outputs = CoprimeGenerator(k).totient();
  if (d.clamped() > outputs) return 0;
  const std::uint64_t fewer = std::min<std::uint64_t>(d.clamped(), outputs - d.clamped());
  if (fewer > 100'000) {  // Stirling's formula, which is then within 10^-5 of a bit
    const auto taken = static_cast<double>(fewer);
    const double share = taken / static_cast<double>(outputs);
    const double logarithm = -taken * std::log(share) -
                             static_cast<double>(outputs - fewer) * std::log1p(-share) -
                             std::log(2 * std::numbers::pi * taken * (1 - share)) / 2;
    return logarithm / std::numbers::ln2;
  }
  double bits = 0;
  for (std::uint64_t i = 0; i < fewer; ++i) {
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
inline Status choose_coprimes(CoprimeChoice& choice, AnyInteger security,
                              AnyInteger modulus_bits = 32) noexcept {
  const auto wanted = static_cast<double>(security.clamped());
  const std::uint64_t width = modulus_bits.clamped();
  std::size_t k = CoprimeGenerator::max_k;
  while (k > 0 && std::cmp_greater(std::bit_width(CoprimeGenerator(k).primorial()), width)) {
    --k;
  }
  for (std::size_t d = 1; d <= 64 && k > 0; ++d) {
    const double all = combination_bits(d, k);
    if (all < wanted) continue;
    choice = {d, k, all + std::log2(coprime_probability(d, k))};
    if (choice.bits >= wanted) return Status::ok;
  }
  choice = {};
  return Status::out_of_range;
}

}  // namespace ringfence
