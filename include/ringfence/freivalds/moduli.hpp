// The moduli in which a verifier tests its relation.
//
// Let e be the non-zero error of a false claim, and g the gcd of its entries. With uniform weights,
// it passes the test mod ω with probability gcd(g, ω)/ω. Each `error_bits` bounds the product of
// those: a false claim passes with probability at most 2^-error_bits.
#pragma once

#include "ringfence/freivalds/coprimes.hpp"
#include "ringfence/freivalds/linear/bounds.hpp"
#include "ringfence/ring/primes.hpp"

namespace ringfence::moduli {

/// `D` distinct secret primes of 61 bits. They suit every relation.
template <std::size_t D = 3>
struct SecretPrimes {
  /// There are over 2^54.6 such primes, and at most log2(E)/60 of them divide an error.
  static constexpr int error_bits(const LinearRelation& relation) noexcept {
    using namespace detail::freivalds;
    if (!has_bounds(relation)) return 0;
    const auto divisors = static_cast<std::uint64_t>(error_magnitude_bits(relation) / 60);
    const double each = -log2_of(0x1p-60 + static_cast<double>(divisors) / 2.73e16);
    return whole_bits(each * static_cast<double>(D));
  }
};

/// The paper's moduli: `D` secret, pairwise coprime outputs of BaseCop between M_K/2 and M_K.
template <std::size_t D = 7, std::size_t K = 9>
struct Coprimes {
  /// The gcds are pairwise coprime, so their product is at most E.
  static constexpr int error_bits(const LinearRelation& relation) noexcept {
    using namespace detail::freivalds;
    if (!has_bounds(relation)) return 0;
    const double each = log2_of(static_cast<double>(CoprimeGenerator(K).primorial()) / 2);
    return whole_bits(each * static_cast<double>(D) - error_magnitude_bits(relation));
  }
};

/// `Alpha` secret vectors mod the relation's own prime q. It needs no quotients.
template <std::size_t Alpha = 6>
struct ModQ {
  static constexpr int error_bits(const LinearRelation& relation) noexcept {
    using namespace detail::freivalds;
    if (!is_prime(relation.q)) return 0;
    return whole_bits(log2_of(static_cast<double>(relation.q)) * static_cast<double>(Alpha));
  }
};

}  // namespace ringfence::moduli
