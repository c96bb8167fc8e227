// The constants of NTTRU.
#pragma once

#include "ringfence/ntt/ntt.hpp"

namespace ringfence::detail::nttru {

using Ring = NttruRing;
using Poly = Ring::Poly;
using Z = Ring::Coefficient;
inline constexpr size_t n = Ring::n;
inline constexpr u64 q = Ring::q;

/// In bytes: a seed, what `sample` takes, and what `pack2` and `pack13` give.
inline constexpr size_t seed_size = 32;
inline constexpr size_t noise_size = n / 2;
inline constexpr size_t message_size = n / 4;
inline constexpr size_t spectrum_size = 13 * n / 8;

/// The public key is stored times 2^16, as its authors' software leaves it.
inline constexpr u64 key_scale = radix<q, 16>.value();
inline constexpr u64 key_unscale = radix<q, 16>.inverse().value();

/// Bit i is set if nibble i is sampled as +1, or as -1.
inline constexpr u32 positive_nibbles = 0x540A;
inline constexpr u32 negative_nibbles = 0x03E0;

/// The encodings see 16 columns of 16-bit words, and pack each column by itself.
inline constexpr size_t columns = 16;

}  // namespace ringfence::detail::nttru
