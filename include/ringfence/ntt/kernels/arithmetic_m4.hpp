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

  /// The product for one lane, in the upper half of the result.
  template <bool Upper>
  RINGFENCE_INLINE u32 multiply_lane(u32 x, Twiddle w) const {
    if constexpr (Upper) asm volatile("smulwt %0, %1, %2" : "=r"(x) : "r"(w[0]), "r"(x));
    if constexpr (!Upper) asm volatile("smulwb %0, %1, %2" : "=r"(x) : "r"(w[0]), "r"(x));
    return half_product<false, false>(x, modulus, rounding);
  }
  RINGFENCE_INLINE u32 multiply(u32 x, Twiddle w) const {
    const u32 low = multiply_lane<false>(x, w);
    return join_upper(low, multiply_lane<true>(x, w));
  }
  RINGFENCE_INLINE u32 reduce(u32 x) const { return multiply(x, {one}); }
  RINGFENCE_INLINE static void add_and_subtract(u32& a, u32& b) {
    const u32 difference = subtract_lanes(a, b);
    a = add_lanes(a, b);
    b = difference;
  }
  RINGFENCE_INLINE static u32 add(u32 a, u32 b) { return add_lanes(a, b); }
  RINGFENCE_INLINE void cooley_tukey(u32& a, u32& b, Twiddle w) const {
    b = multiply(b, w);
    add_and_subtract(a, b);
  }
  /// For lanes in (-q, q). Adding q to a negative one carries, which selects the sum.
  RINGFENCE_INLINE u32 canonical(u32 x) const {
    u32 lifted;
    asm volatile("uadd16 %1, %2, %3\n sel %0, %1, %2"
                 : "=r"(x), "=&r"(lifted)
                 : "r"(x), "r"(modulus)
                 : "cc");
    return x;
  }

  u32 modulus = opaque(both_lanes(q));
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
    const u32 quotient = rounded_product(x, w[1]);
    asm volatile("mul %0, %1, %2" : "=r"(x) : "r"(x), "r"(w[0]));
    return minus_product(x, quotient, modulus);
  }
  RINGFENCE_INLINE u32 reduce(u32 x) const {
    return minus_product(x, rounded_product(x, static_cast<u32>(Shoup32<q>::reciprocal)), modulus);
  }
  RINGFENCE_INLINE static void add_and_subtract(u32& a, u32& b) {
    asm volatile("add %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    asm volatile("sub %0, %1, %2, lsl #1" : "=r"(b) : "r"(a), "r"(b));
  }
  RINGFENCE_INLINE static u32 add(u32 a, u32 b) { return a + b; }
  /// The sum takes the product as it is made, and the difference is 2a less the sum.
  RINGFENCE_INLINE void cooley_tukey(u32& a, u32& b, Twiddle w) const {
    const u32 quotient = rounded_product(b, w[1]);
    const u32 sum = minus_product(plus_product(a, b, w[0]), quotient, modulus);
    asm volatile("rsb %0, %1, %2, lsl #1" : "=r"(b) : "r"(sum), "r"(a));
    a = sum;
  }
  RINGFENCE_INLINE u32 canonical(u32 x) const { return lift_negative(x, modulus); }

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
