// UseHint on the Cortex-M4. rounding.inl has the method.
#pragma once

#include "ringfence/arch/detail/cortex_m4.hpp"
#include "ringfence/ring/zq.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// Where a high part is half a byte, eight coefficients take their hints at once, in two words of
/// bytes.
template <i32 Gamma2, u64 q, size_t N>
  requires(q == u64{32} * Gamma2 + 1 && Gamma2 > (1 << 17) && q < (1U << 23) && N % 8 == 0)
RINGFENCE_KERNEL void encode_hinted(Isa /*isa*/, u8* out, const Zq<q>* r, const u8* hints) {
  const u32 reciprocal = opaque(u32{(u64{1} << 48) / Gamma2 + 1});
  for (const u8* end = hints + N / 8; hints < end; move_on<8>(r), move_on<4>(out)) {
    u32 x[8];
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 8; ++i) x[i] = read_word(r, i);
    // Bits 2i and 2i + 1 of the hints go to the bottom of byte i.
    u32 bits = *hints++;
    bits = (bits | bits << 12) & 0x000F'000F;
    bits |= bits << 6;
    // k = ⌊(r - 1) / γ2⌋, mod 32. The even coefficients are in one word, and the odd in the other.
    u32 k[2] = {};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 8; ++i)
      k[i % 2] |= bits_of<16, 5>(high_product(x[i] - 1, reciprocal), 0) << (8 * (i / 2));
    constexpr u32 ones = 0x0101'0101;
    const u32 even = (k[0] ^ (bits & ones)) + ones;
    const u32 odd = (k[1] ^ ((bits >> 1) & ones)) + ones;
    write_word(out, 0, ((even >> 1) & 0x0F0F'0F0F) | ((odd << 3) & 0xF0F0'F0F0));
  }
}

}  // namespace ringfence::detail::m4
#endif
