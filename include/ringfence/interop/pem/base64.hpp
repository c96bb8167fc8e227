// The digits of base64 (RFC 4648), by arithmetic: no branch or address depends on their values.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"

namespace ringfence::detail::base64 {

/// All ones if `first` <= x <= `last`, else zero. All three are below 256.
RINGFENCE_INLINE u32 within(u32 x, u32 first, u32 last) noexcept {
  return ~top_bit_mask(opaque((x - first) | (last - x)));
}

/// The character for a value below 64.
inline u8 digit(u32 value) noexcept {
  return static_cast<u8>((within(value, 0, 25) & (value + 'A')) |
                         (within(value, 26, 51) & (value - 26 + 'a')) |
                         (within(value, 52, 61) & (value - 52 + '0')) |
                         (within(value, 62, 62) & '+') | (within(value, 63, 63) & '/'));
}

/// The value of a digit, or 64 for any other character.
inline u32 value(u8 character) noexcept {
  const u32 c = character;
  const u32 complement = (within(c, 'A', 'Z') & (64 - (c - 'A'))) |
                         (within(c, 'a', 'z') & (64 - (c - 'a' + 26))) |
                         (within(c, '0', '9') & (64 - (c - '0' + 52))) | (within(c, '+', '+') & 2) |
                         (within(c, '/', '/') & 1);
  return 64 - complement;
}

inline constexpr u8 any_digit = 'A';

/// The character itself, or `any_digit` for all 64 digits. A parser branches on this alone.
inline u8 outline(u8 character) noexcept {
  const u32 is_digit = within(value(character), 0, 63);
  return declassify(static_cast<u8>((is_digit & any_digit) | (~is_digit & character)),
                    "where the digits stand says nothing about their values");
}

}  // namespace ringfence::detail::base64
