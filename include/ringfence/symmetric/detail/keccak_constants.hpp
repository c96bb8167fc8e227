// The constants of Keccak-f[1600].
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

/// The round constants, from the shift register of FIPS 202, Algorithm 5.
inline constexpr std::array<u64, 24> keccak_constants = [] {
  std::array<u64, 24> constants{};
  u32 state = 1;
  for (u64& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= u64{state & 1} << ((1 << j) - 1);
      state = ((state << 1) ^ ((state >> 7) * 0x71)) & 0xFF;
    }
  }
  return constants;
}();

/// The rotations of ρ (FIPS 202, Algorithm 2).
inline constexpr std::array<int, 25> keccak_offsets = [] {
  std::array<int, 25> offsets{};
  size_t x = 1;
  size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

}  // namespace ringfence::detail
