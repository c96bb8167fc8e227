// Comparison and selection whose branches and addresses do not depend on the data.
#pragma once

#include "ringfence/core/bytes.hpp"
#include "ringfence/core/detail/barrier.hpp"
#include "ringfence/core/detail/declassify.hpp"
#include "ringfence/core/status.hpp"

namespace ringfence::detail {

/// All ones if the top bit of `x` is set, else zero.
template <std::unsigned_integral T>
RINGFENCE_INLINE constexpr T top_bit_mask(T x) noexcept {
  return opaque(static_cast<T>(T{0} - (opaque_on_thumb1(x) >> (8 * sizeof(T) - 1))));
}

/// All ones if `x` is zero, else zero.
template <std::unsigned_integral T>
RINGFENCE_INLINE constexpr T zero_mask(T x) noexcept {
  return top_bit_mask(static_cast<T>(~x & opaque(static_cast<T>(x - 1))));
}

/// Zero exactly if `x` is.
RINGFENCE_INLINE constexpr u32 fold_to_32(u64 x) noexcept {
  return static_cast<u32>(x) | static_cast<u32>(x >> 32);
}

/// a < b, for numbers up to 2^63, without the branches that Thumb-1 makes of a comparison.
RINGFENCE_INLINE constexpr bool is_below(u64 a, u64 b) noexcept {
  if constexpr (thumb1) return (top_bit_mask(a - b) & 1) != 0;
  return a < b;
}

/// The number of set bits, without the table that a CPU with no instruction for it would get.
constexpr u32 count_ones(u32 x) noexcept {
  x -= (x >> 1) & 0x5555'5555;
  x = opaque((x & 0x3333'3333) + ((x >> 2) & 0x3333'3333));
  return (((x + (x >> 4)) & 0x0F0F'0F0F) * 0x0101'0101) >> 24;
}

/// Zero exactly if the two ranges of `size` bytes are equal. Each call reads them anew, and a loop
/// that ends early counts as a difference.
inline u32 difference(const void* left, const void* right, size_t size) noexcept {
  const auto* a = afresh(static_cast<const u8*>(left));
  const auto* b = afresh(static_cast<const u8*>(right));
  size_t bits = 0;
  size_t done = 0;
  for (; hosted && size - done >= 32; done = opaque(done + 32)) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 32; i += sizeof bits) {
      bits |= load_as<size_t>(a + done + i) ^ load_as<size_t>(b + done + i);
    }
    bits = opaque(bits);
  }
  for (const size_t whole = size - size % sizeof bits; done < whole; done += sizeof bits) {
    bits = opaque(bits | (load_as<size_t>(a + done) ^ load_as<size_t>(b + done)));
    done = opaque(done);
  }
  for (const size_t end = done + size % sizeof bits; done < end; ++done) {
    bits = opaque(bits | static_cast<size_t>(a[done] ^ b[done]));
  }
  return fold_to_32(bits | (opaque(done) ^ size));
}

/// Sets `out` to `chosen` where `mask` is all ones, and to `fallback` where it is zero.
template <size_t N>
void select(std::span<u8, N> out, u32 mask, FixedBytes<N> chosen, FixedBytes<N> fallback) noexcept {
  static_assert(N % 4 == 0);
  for (size_t i = 0; i < N; i += 4) {
    const auto other = load_as<u32>(&fallback[i]);
    store_as<u32>(&out[i], other ^ (mask & (other ^ load_as<u32>(&chosen[i]))));
  }
  touch(out.data());
}

/// `ok` if both differences are zero, and `Failure` if neither is.
///
/// The result starts as the failure, and each difference, by being zero, flips half of the bits
/// that separate that from `ok`. Leaving out any one step therefore cannot give `ok`.
template <Status Failure>
RINGFENCE_INLINE Status verdict(u32 first, u32 second) noexcept {
  constexpr u32 distance = static_cast<u32>(Failure) ^ static_cast<u32>(Status::ok);
  // In two steps: were a single load skipped, an earlier `ok` might still be in the register.
  u32 status = afresh(~afresh(~static_cast<u32>(Failure)));
  status = afresh(status ^ (zero_mask(afresh(first)) & (distance & 0x0000'FFFF)));
  status = afresh(status ^ (zero_mask(afresh(second)) & (distance & 0xFFFF'0000)));
  return static_cast<Status>(status);
}

/// For a path that is taken only on failure: `status`, but never `ok`, even if a fault led here.
RINGFENCE_INLINE Status refusal(Status status) noexcept {
  // `ok` is read anew: the register that held it for the caller's test may be the faulty one.
  static constexpr Status ok = Status::ok;
  return afresh(status) == *afresh(&ok) ? Status::fault_detected : afresh(status);
}

}  // namespace ringfence::detail
