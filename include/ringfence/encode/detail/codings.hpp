// The ways in which a coefficient becomes a field of so many bits, and back.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

/// The value itself. A field of q or more is invalid.
template <int Bits>
struct Verbatim {
  static constexpr int bits = Bits;
};

/// Compress_d and Decompress_d (FIPS 203, section 4.2.1).
template <int Bits>
struct Compressed {
  static constexpr int bits = Bits;
};

/// b - x, for x in [-a, b]: BitPack (FIPS 204, Algorithm 17). A field over a + b is invalid.
template <i32 A, i32 B>
struct Offset {
  static constexpr int bits = std::bit_width(static_cast<u32>(A + B));
};

/// `Factor` times the field, for a factor of -2^d. It only decodes.
template <int Bits, i32 Factor>
struct Scaled {
  static constexpr int bits = Bits;
};

/// The upper part of Power2Round (FIPS 204, Algorithm 35). It only encodes.
template <int Bits, int Drop>
struct UpperPart {
  static constexpr int bits = Bits;
};

/// The lower part of Power2Round, packed as an `Offset`.
template <int Drop>
struct LowerPart : Offset<(1 << (Drop - 1)) - 1, 1 << (Drop - 1)> {};

/// HighBits (FIPS 204, Algorithm 37). It only encodes.
template <u64 q, i32 Gamma2>
struct HighBits {
  static constexpr i32 steps = (q - 1) / (2 * Gamma2);
  static constexpr int bits = std::bit_width(static_cast<u32>(steps - 1));
};

/// The centred binomial distribution, as a coding that only decodes.
template <int Eta>
struct Binomial {
  static constexpr int bits = 2 * Eta;
};

/// The nearest of `Levels` evenly spaced values. A field of `Levels` or more is invalid.
template <u32 Levels>
struct Rounded {
  static constexpr int bits = std::bit_width(Levels - 1);
};

/// A bit that decodes to 0 or ⌊q/2⌋, and is encoded as the nearer of the two.
struct HalfBit : Rounded<2> {};

/// A byte that decodes to itself, and is invalid from `P` on. A coefficient is encoded as its
/// centred representative mod `P`.
template <u32 P>
struct Digit {
  static constexpr int bits = 8;
};

/// `Scale` times ⌊(2β + 1)·x / 2^16⌋ - β: all but uniform on [-β, β], with no rejection. It only
/// decodes.
template <i32 Beta, i32 Scale = 1>
struct Small {
  static constexpr int bits = 16;
};

/// The bytes that `N` fields take.
template <class Coding, size_t N = 256>
inline constexpr size_t encoded_size = N * Coding::bits / 8;

}  // namespace ringfence::detail
