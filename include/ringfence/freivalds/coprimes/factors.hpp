// Small primes, and a test for common factors that takes constant time.
#pragma once

#include "ringfence/freivalds/coprimes/secret_modulus.hpp"
#include "ringfence/ring/detail/modular.hpp"

namespace ringfence::detail::freivalds {

inline constexpr std::array<u8, 15> first_primes{2,  3,  5,  7,  11, 13, 17, 19,
                                                 23, 29, 31, 37, 41, 43, 47};

/// All ones if the odd `candidate`, from 3 to 2^bits, shares no factor with any of `others`.
inline u64 coprime_mask(u64 candidate, std::span<const u64> others, int bits) noexcept {
  const SecretModulus modulus(candidate);
  u64 product = 1;  // but for a power of two, which changes no common factor
  for (const u64 other : others) product = modulus.multiply(product, static_cast<i64>(other));
  return ~zero_mask(invert_mod_odd(product, candidate, bits));
}

}  // namespace ringfence::detail::freivalds
