// Coefficients as bit planes, in which Boolean gadgets work on 32 at once.
#pragma once

#include "ringfence/masking/shares.hpp"
#include "ringfence/symmetric/kernels/keccak_m4.hpp"

namespace ringfence::masked {

/// `N` numbers of `Bits` bits. Word b·N/32 + g holds bit b of numbers 32g to 32g + 31, with
/// number 32g + 2k in bit k and number 32g + 2k + 1 in bit 16 + k.
template <std::size_t N, std::size_t Bits>
struct Planes : std::array<std::uint32_t, Bits * N / 32> {
  static_assert(N > 0 && N % 32 == 0, "Bit planes hold a multiple of 32 numbers.");

  /// Number `i`, of planes that are not masked.
  constexpr std::uint32_t number(std::size_t i) const {
    std::uint32_t value = 0;
    for (std::size_t b = 0; b < Bits; ++b) {
      value |= (((*this)[b * (N / 32) + i / 32] >> (i % 32 / 2 + i % 2 * 16)) & 1) << b;
    }
    return value;
  }
};

/// `N` coefficients that are -1, 0 or 1. Plane 0 marks those that are 1, and plane 1 those of -1.
template <std::size_t N>
using Trits = Planes<N, 2>;

namespace detail {

// A *pair* is two neighbouring numbers, in the halves of a word.

inline constexpr u32 pair_of_ones = 0x0001'0001;

template <u64 Q>
RINGFENCE_INLINE u32 load_pair(const Zq<Q>* from) {
  const auto pair = load_as<u32>(from);
  return std::endian::native == std::endian::little ? pair : std::rotl(pair, 16);
}

template <u64 Q>
RINGFENCE_INLINE void store_pair(Zq<Q>* to, u32 pair) {
  store_as(to, std::endian::native == std::endian::little ? pair : std::rotl(pair, 16));
}

/// Spreads bit 0 of each half over that half.
RINGFENCE_INLINE u32 pair_mask(u32 bits) { return opaque(bits << 16) - bits; }

/// From [0, 2q) to [0, q), in each half.
template <u64 Q>
RINGFENCE_INLINE u32 reduce_pair(u32 pair) {
  static_assert(Q > 256 && Q < 32768, "Masking takes a modulus between 2^8 and 2^15.");
  const u32 large = ((pair + (0x8000 - u32{Q}) * pair_of_ones) >> 15) & pair_of_ones;
  return pair - opaque(large) * u32{Q};
}

/// Transposes the two matrices of 16 by 16 bits that are the halves of `rows`.
RINGFENCE_NOINLINE inline void transpose(Words<16>& rows) {
  const auto four = [&]<size_t Step>(size_t first) {
    u32* at = &rows[first];
    Words<4> x = {at[0], at[Step], at[2 * Step], at[3 * Step]};
    exchange_bits<2 * Step>(x[0], x[2]);
    exchange_bits<2 * Step>(x[1], x[3]);
    exchange_bits<Step>(x[0], x[1]);
    exchange_bits<Step>(x[2], x[3]);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 4; ++i) at[i * Step] = x[i];
  };
  for (size_t i = 0; i < 4; ++i) four.operator()<4>(i);
  for (size_t i = 0; i < 4; ++i) four.operator()<1>(4 * i);
}

/// Writes the planes of the `N` numbers whose pair k is `pair(k)`.
template <size_t N, size_t Bits, class Pair>
RINGFENCE_INLINE void slice(u32* planes, Pair pair) {
  SecretScratch<Words<16>> rows;
  for (size_t group = 0; group < N / 32; ++group) {
    for (size_t k = 0; k < 16; ++k) (*rows)[k] = pair(16 * group + k);
    transpose(*rows);
    for (size_t b = 0; b < Bits; ++b) planes[b * (N / 32) + group] = (*rows)[b];
  }
}

}  // namespace detail
}  // namespace ringfence::masked
