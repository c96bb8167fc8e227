// Keccak on one and two states by the SHA-3 instructions of 64-bit Arm.
#pragma once

#include "ringfence/symmetric/detail/keccak_extension.hpp"

#if RINGFENCE_NEON
/// An instruction on operands 0 to 2, by its encoding. By name, binutils takes these only for
/// Armv8.2, and a header cannot raise the target for them without lowering it for some programs.
#define RINGFENCE_ENCODED(bits)                                                       \
  ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27," \
  "28,29,30,31\n .set .Lringfence_v\\n,\\n\n .endr\n"                                 \
  ".inst (" bits ") | .Lringfence_%0 | (.Lringfence_%1 << 5) | (.Lringfence_%2 << 16)"

namespace ringfence::detail::arm_sha3 {

struct Isa {
  static constexpr size_t vector_bytes = 16;
  static constexpr size_t registers = 32;
};

using Two = neon::Vec<u64>;

// Each is volatile, so that none is moved above the test of the CPU, and all stay in order.

RINGFENCE_INLINE Two in_order(Two x) { return x; }

/// EOR3.
RINGFENCE_INLINE Two xor3(Two a, Two b, Two c) {
  asm volatile(RINGFENCE_ENCODED("0xCE000000 | (.Lringfence_%3 << 10)")
               : "=w"(a)
               : "w"(a), "w"(b), "w"(c));
  return a;
}

/// BCAX.
RINGFENCE_INLINE Two xor_and_not(Two a, Two b, Two c) {
  asm volatile(RINGFENCE_ENCODED("0xCE200000 | (.Lringfence_%3 << 10)")
               : "=w"(a)
               : "w"(a), "w"(c), "w"(b));
  return a;
}

/// RAX1.
RINGFENCE_INLINE Two xor_rotated_once(Two a, Two b) {
  asm volatile(RINGFENCE_ENCODED("0xCE608C00") : "=w"(a) : "w"(a), "w"(b));
  return a;
}

/// XAR, which rotates to the right.
template <int Count>
RINGFENCE_INLINE Two rotated_xor(Two a, Two b) {
  asm volatile(RINGFENCE_ENCODED("0xCE800000 | (%c3 << 10)")
               : "=w"(a)
               : "w"(a), "w"(b), "n"((64 - Count) % 64));
  return a;
}

using neon::rotate_left;
#include "ringfence/symmetric/kernels/keccak_rounds.inl"

}  // namespace ringfence::detail::arm_sha3

namespace ringfence::detail {

template <class Backend>
  requires(Backend::level >= backend::Neon::level)
struct KeccakExtension<Backend> {
  static constexpr size_t width = 2;
  static bool available() noexcept { return keccak_unit() != KeccakUnit::none; }
  static constexpr bool limits_lanes() noexcept { return false; }

  template <size_t Count>
  RINGFENCE_INLINE static bool permute(u64* words, size_t stride) noexcept {
    if (Count == 1 ? keccak_unit() != KeccakUnit::sha3_always : !available()) return false;
    for (size_t i = 0; i < Count; i += 2) {
      arm_sha3::KeccakRounds<arm_sha3::Two>::permute_pair(words + i, stride, i + 1 < Count);
    }
    return true;
  }
};

}  // namespace ringfence::detail

#undef RINGFENCE_ENCODED
#endif
