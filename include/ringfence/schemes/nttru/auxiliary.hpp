// The constants, encodings and symmetric primitives of NTTRU. Each function only describes its
// result, which a policy computes where it is used: see docs/compose.md.
#pragma once

#include "ringfence/compose/policies/ntru.hpp"
#include "ringfence/symmetric/suites.hpp"

namespace ringfence::detail::nttru {

using namespace compose;

using Ring = NttruRing;

/// In bytes: a seed, what Sample takes, and what Pack13 gives.
inline constexpr size_t seed_size = 32;
inline constexpr size_t noise_size = Ring::n / 2;
inline constexpr size_t spectrum_size = 13 * Ring::n / 8;

/// The public key is stored times 2^16, as its authors' software leaves it.
inline constexpr u64 key_scale = radix<Ring::q, 16>.value();
inline constexpr u64 key_unscale = radix<Ring::q, 16>.inverse().value();

/// H, and the first `Size` bytes of Stream.
template <class Suite>
struct Symmetric {
  static constexpr bool sha3 = std::same_as<Suite, suite::Sha3Shake>;
  static_assert(sha3 || std::same_as<Suite, suite::Sha2Aes>,
                "Unknown suite: use suite::Sha2Aes or suite::Sha3Shake.");

  using H = std::conditional_t<sha3, HashFunction<sha3_kind<512>, 64>, Sha512Function>;
  template <size_t Size>
  using Stream = std::conditional_t<sha3, HashFunction<shake256_kind, Size>, AesStream<Size>>;
};

/// Sample: a ternary polynomial from 384 bytes.
auto sample(const auto& bytes) { return packed<Nibbles<>>(bytes); }

/// Pack2, of a ternary polynomial.
auto pack2(const auto& m) { return coded<Pack2>(m); }

/// Pack13 into `bytes`, of the spectrum that the policy is told to `write` there.
auto pack13(auto&& bytes) { return packed<Pack13<>>(bytes); }

/// Unpack13.
inline auto unpack13(FixedBytes<spectrum_size> bytes) { return in_ntt_domain(pack13(bytes)); }

}  // namespace ringfence::detail::nttru
