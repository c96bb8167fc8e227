// The encoding of an ML-DSA signature's hints: the positions of all, then where each row's end.
// Hints are public, so these functions branch on them.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"

namespace ringfence::detail {

template <size_t Rows>
using HintRows = std::array<ByteArray<32>, Rows>;

/// How many hints are set, in constant time.
template <size_t Rows>
u32 count_hints(const HintRows<Rows>& hints) noexcept {
  u32 count = 0;
  for (const auto& row : hints) {
    for (size_t i = 0; i < row.size(); i += 4) count += count_ones(load_as<u32>(&row[i]));
  }
  return count;
}

/// HintBitPack (FIPS 204, Algorithm 20), for at most `Omega` hints.
template <size_t Omega, size_t Rows>
void pack_hints(std::span<u8, Omega + Rows> out, const HintRows<Rows>& hints) noexcept {
  std::ranges::fill(out, u8{0});
  size_t count = 0;
  for (size_t row = 0; row < Rows; ++row) {
    for (size_t i = 0; i < 256; i += 64) {
      u64 bits = load64<std::endian::little>(&hints[row][i / 8]);
      for (; bits != 0 && count < Omega; bits &= bits - 1) {
        out[count++] = static_cast<u8>(i + static_cast<size_t>(std::countr_zero(bits)));
      }
    }
    out[Omega + row] = static_cast<u8>(count);
  }
}

/// HintBitUnpack (FIPS 204, Algorithm 21). Returns zero only for the one valid encoding: counts
/// that do not fall or pass `Omega`, positions that rise within a row, and zero padding.
template <size_t Omega, size_t Rows>
u32 unpack_hints(HintRows<Rows>& hints, FixedBytes<Omega + Rows> in) noexcept {
  hints = {};
  u32 flaws = 0;
  size_t next = 0;
  for (size_t row = 0; row < Rows; ++row) {
    const size_t end = in[Omega + row];
    flaws |= static_cast<u32>(end < next || end > Omega);
    for (size_t lowest = 0; next < std::min<size_t>(end, Omega); ++next) {
      const size_t position = in[next];
      flaws |= static_cast<u32>(position < lowest);
      hints[row][position / 8] |= static_cast<u8>(1U << (position % 8));
      lowest = position + 1;
    }
  }
  for (; next < Omega; ++next) flaws |= in[next];
  return flaws;
}

}  // namespace ringfence::detail
