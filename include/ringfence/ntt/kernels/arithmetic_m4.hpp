// Butterflies on the Cortex-M4: two 16-bit lanes to a register, or one of 32 bits.
#pragma once

#include "ringfence/arch/detail/cortex_m4.hpp"
#include "ringfence/ntt/detail/tables.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// Rings whose leaves fill a register exactly, such as ML-KEM's and ML-DSA's.
template <class Ring>
concept DspRing = Ring::shape != Shape::trinomial && Ring::layers >= 6 && Ring::q < (1U << 24) &&
                  Ring::leaf_degree * sizeof(LaneWord<Ring::q>) == 4 &&
                  sizeof(Zq<Ring::q>) == sizeof(LaneWord<Ring::q>);

/// Trinomial rings such as NTTRU's, in which two leaves fill three registers.
template <class Ring>
concept TripleRing = Ring::shape == Shape::trinomial && Ring::layers >= 7 &&
                     Ring::leaf_degree == 3 && Ring::q > 256 && Ring::q < (1U << 13);

/// Plantard's multiplication. With p = a·factor mod 2^32, the upper half of ⌊p / 2^16⌋·q + 2q is
/// a·w, for any 16-bit a, and is within q/2 + 1.
template <u64 q>
struct Packed {
  static constexpr u64 limit = (1U << 15) - 1;
  static constexpr Magnitude twiddled(Magnitude /*a*/) { return q / 2 + 1; }
  static constexpr Magnitude reduced(Magnitude a) { return twiddled(a); }

  using Twiddle = std::array<u32, 1>;
  static constexpr Twiddle twiddle(Zq<q> w) {
    return {static_cast<u32>((-w * radix<q, 32>).centered()) *
            static_cast<u32>(modulus_inverse<q>)};
  }

  RINGFENCE_INLINE u32 multiply(u32 x, Twiddle w) const {
    u32 low;
    asm volatile(
        "smulwb %1, %2, %0\n smulwt %0, %2, %0\n smlabb %1, %1, %3, %4\n smlabb %0, %0, %3, %4\n"
        "pkhtb %0, %0, %1, asr #16"
        : "+&r"(x), "=&r"(low)
        : "r"(w[0]), "r"(modulus), "r"(rounding));
    return x;
  }
  /// The same for one lane. The product is the upper half of the result.
  template <bool Upper>
  RINGFENCE_INLINE u32 multiply_lane(u32 x, Twiddle w) const {
    if constexpr (Upper) asm volatile("smulwt %0, %1, %2" : "=r"(x) : "r"(w[0]), "r"(x));
    if constexpr (!Upper) asm volatile("smulwb %0, %1, %2" : "=r"(x) : "r"(w[0]), "r"(x));
    return half_product<false, false>(x, modulus, rounding);
  }
  RINGFENCE_INLINE u32 reduce(u32 x) const { return multiply(x, {one}); }
  RINGFENCE_INLINE static void add_and_subtract(u32& a, u32& b) {
    const u32 right = b;
    asm volatile("usub16 %0, %1, %2" : "=r"(b) : "r"(a), "r"(right) : "cc");
    a = add(a, right);
  }
  RINGFENCE_INLINE static u32 add(u32 a, u32 b) {
    asm volatile("uadd16 %0, %0, %1" : "+r"(a) : "r"(b) : "cc");
    return a;
  }
  RINGFENCE_INLINE static u32 subtract(u32 a, u32 b) {
    asm volatile("usub16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
    return a;
  }
  RINGFENCE_INLINE void cooley_tukey(u32& a, u32& b, Twiddle w) const {
    u32 product;
    asm volatile(
        "smulwb %2, %3, %1\n smulwt %1, %3, %1\n smlabb %2, %2, %4, %5\n smlabb %1, %1, %4, %5\n"
        "pkhtb %2, %1, %2, asr #16\n usub16 %1, %0, %2\n uadd16 %0, %0, %2"
        : "+&r"(a), "+&r"(b), "=&r"(product)
        : "r"(w[0]), "r"(modulus), "r"(rounding)
        : "cc");
  }
  /// For lanes in (-q, q). Adding q to a negative one carries, which selects the sum.
  RINGFENCE_INLINE u32 canonical(u32 x) const {
    u32 lifted;
    asm volatile("uadd16 %1, %0, %2\n sel %0, %1, %0"
                 : "+r"(x), "=&r"(lifted)
                 : "r"(modulus)
                 : "cc");
    return x;
  }

  u32 modulus = opaque(u32{q * 0x1'0001});
  u32 rounding = opaque(u32{2 * q});
  u32 one = opaque(std::integral_constant<u32, twiddle(1)[0]>::value);
};

/// Shoup's multiplication, with a rounded quotient.
template <u64 q>
struct Single {
  static constexpr u64 limit = Shoup32<q>::limit;
  static constexpr Magnitude twiddled(Magnitude a) { return q / 2 + scaled(a, q, 33); }
  static constexpr Magnitude reduced(Magnitude a) { return twiddled(a); }

  using Twiddle = std::array<u32, 2>;
  static constexpr Twiddle twiddle(Zq<q> w) {
    const auto entry = Shoup32<q>::multiplier(w);
    return {static_cast<u32>(entry.factor), static_cast<u32>(entry.helper)};
  }

  RINGFENCE_INLINE u32 multiply(u32 x, Twiddle w) const {
    u32 quotient;
    asm volatile("smmulr %1, %0, %3\n mul %0, %0, %2\n mls %0, %1, %4, %0"
                 : "+&r"(x), "=&r"(quotient)
                 : "r"(w[0]), "r"(w[1]), "r"(modulus));
    return x;
  }
  RINGFENCE_INLINE u32 reduce(u32 x) const {
    u32 quotient;
    asm volatile("smmulr %1, %0, %2\n mls %0, %1, %3, %0"
                 : "+r"(x), "=&r"(quotient)
                 : "r"(Shoup32<q>::reciprocal), "r"(modulus));
    return x;
  }
  RINGFENCE_INLINE static void add_and_subtract(u32& a, u32& b) {
    asm volatile("add %0, %0, %1\n sub %1, %0, %1, lsl #1" : "+&r"(a), "+&r"(b));
  }
  RINGFENCE_INLINE static u32 add(u32 a, u32 b) { return a + b; }
  /// The sum takes the product as it is made, and the difference is 2a less the sum.
  RINGFENCE_INLINE void cooley_tukey(u32& a, u32& b, Twiddle w) const {
    u32 sum;
    asm volatile(
        "smmulr %0, %1, %4\n mla %1, %1, %3, %2\n mls %0, %0, %5, %1\n rsb %1, %0, %2, lsl #1"
        : "=&r"(sum), "+&r"(b)
        : "r"(a), "r"(w[0]), "r"(w[1]), "r"(modulus));
    a = sum;
  }
  RINGFENCE_INLINE u32 canonical(u32 x) const {
    u32 lift;
    asm volatile("and %1, %2, %0, asr #31\n add %0, %0, %1" : "+r"(x), "=&r"(lift) : "r"(modulus));
    return x;
  }

  u32 modulus = opaque(u32{q});
};

template <u64 q>
using Arithmetic = std::conditional_t<sizeof(LaneWord<q>) == 2, Packed<q>, Single<q>>;

template <size_t Size>
RINGFENCE_INLINE std::array<u32, Size> read_twiddle(const std::array<u32, Size>* from) {
  if constexpr (Size == 1) return {read(from->data())};
  if constexpr (Size == 2) return {read(from->data()), read(from->data() + 1)};
}

RINGFENCE_INLINE Word32* registers_of(void* values) { return static_cast<Word32*>(values); }
RINGFENCE_INLINE const Word32* registers_of(const void* values) {
  return static_cast<const Word32*>(values);
}

}  // namespace ringfence::detail::m4
#endif
