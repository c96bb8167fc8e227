// The codings of NTTRU, whose fields are not adjacent. nttru_pack.hpp packs them.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail::nttru {

/// The encodings see 16 columns of 16-bit words, and pack each column by itself.
inline constexpr size_t columns = 16;

/// Bit i is set if nibble i is sampled as +1, or as -1.
inline constexpr u32 positive_nibbles = 0x540A;
inline constexpr u32 negative_nibbles = 0x03E0;

/// Sample, times `Scale`: a coefficient from each nibble, the low one first. It only decodes.
template <u64 Scale = 1>
struct Nibbles {};

/// Pack2: bits 2k and 2k + 1 of little-endian 16-bit word 16i + j are m[128i + 16k + j] + 1. It
/// only encodes.
struct Pack2 {};

/// Pack13, of the canonical values of a spectrum. They are decoded times `Scale`. A field of q or
/// more is invalid.
template <u64 Scale = 1>
struct Pack13 {};

}  // namespace ringfence::detail::nttru
