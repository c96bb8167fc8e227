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

/// The same out of line, so that two comparisons cannot share a register for their length.
template <size_t Size>
RINGFENCE_NOINLINE u32 difference_of(const u8* left, const u8* right) noexcept {
  return difference(left, right, Size);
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

/// Zero exactly if `status` is `ok`.
RINGFENCE_INLINE constexpr u32 flaws_of(Status status) noexcept {
  return static_cast<u32>(status) ^ static_cast<u32>(Status::ok);
}

// An earlier call may have left `ok` in any register, and a skipped move would pass that on. So on
// Thumb-2 each function below is one piece of assembly that works in r0, where a function returns
// its result and where `require_ok` takes it.
#ifdef __thumb2__
#define RINGFENCE_LOAD_OK "movw %[d], #0xA53C\n movt %[d], #0x5AC3\n"
#define RINGFENCE_NEVER_OK         \
  RINGFENCE_LOAD_OK                \
  "cmp %[status], %[d]\n itt eq\n" \
  "movweq %[status], #0x5AC3\n movteq %[status], #0xA53C\n"
static_assert(Status::ok == Status{0x5AC3'A53C} && Status::fault_detected == Status{0xA53C'5AC3});
#endif

/// For a path that is taken only on failure: `failure`, but never `ok`, even if a fault led here.
RINGFENCE_INLINE Status refusal(Status failure) noexcept {
#ifdef __thumb2__
  u32 d;
  register Status status asm("r0") = failure;
  asm volatile(RINGFENCE_NEVER_OK "mov %[d], #0"
               : [status] "+r"(status), [d] "=&r"(d)
               :
               : "cc", "memory");
  return status;
#else
  // `ok` is read anew: the register that held it for the caller's test may be the faulty one.
  static constexpr Status ok = Status::ok;
  return afresh(failure) == *afresh(&ok) ? Status::fault_detected : afresh(failure);
#endif
}

/// `ok` if both differences are zero, and the `refusal` of `failure` if neither is.
///
/// The result starts as that refusal, and each difference, by being zero, flips half of the bits
/// that separate it from `ok`. Leaving out any one step therefore cannot give `ok`. Read each
/// difference from memory by itself, and let nothing come between this and the use of its result.
/// `failure` may be `ok` only where nothing but a fault can make a difference.
RINGFENCE_INLINE Status verdict(Status failure, u32 first, u32 second) noexcept {
  first = afresh(first);
  second = afresh(second);
#ifdef __thumb2__
  u32 d;
  register Status status asm("r0") = failure;
  asm volatile(RINGFENCE_NEVER_OK
               "eor %[d], %[d], %[status]\n"
               "subs %[a], %[a], #1\n sbc %[a], %[a], %[a]\n and %[a], %[a], %[d]\n"
               "uxth %[a], %[a]\n eor %[status], %[status], %[a]\n"
               "subs %[b], %[b], #1\n sbc %[b], %[b], %[b]\n and %[b], %[b], %[d]\n"
               "lsr %[b], %[b], #16\n eor %[status], %[status], %[b], lsl #16"
               : [status] "+&r"(status), [a] "+&r"(first), [b] "+&r"(second), [d] "=&r"(d)
               :
               : "cc", "memory");
  return status;
#else
  u32 status = afresh(static_cast<u32>(refusal(failure)));
  const u32 distance = status ^ static_cast<u32>(Status::ok);
  status = afresh(status ^ (zero_mask(first) & distance & 0x0000'FFFF));
  status = afresh(status ^ (zero_mask(second) & distance & 0xFFFF'0000));
  return static_cast<Status>(status);
#endif
}

/// As `flaws_of`, but two calls share no register that holds `ok`.
RINGFENCE_INLINE u32 flaws_afresh(Status status) noexcept {
#ifdef __thumb2__
  u32 d;
  asm volatile(RINGFENCE_LOAD_OK "eor %[d], %[d], %[status]" : [d] "=&r"(d) : [status] "r"(status));
  return d;
#else
  return afresh(flaws_of(status));
#endif
}

#undef RINGFENCE_NEVER_OK
#undef RINGFENCE_LOAD_OK

template <Status Failure>
RINGFENCE_INLINE Status verdict(u32 first, u32 second) noexcept {
  return verdict(Failure, first, second);
}

}  // namespace ringfence::detail
