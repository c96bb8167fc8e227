// The DSP instructions of Thumb-2, as on the Cortex-M4, M7 and M33.
//
// Kernels for this back end are overloads on `m4::Isa`. Where there is none, or its constraint
// fails, the portable kernel is found through the base class.
//
// These cores run in order and have fourteen registers. Loads, stores and arithmetic are therefore
// all volatile: they stay in the order written, in which loads overlap and little is live at once.
#pragma once

#include "ringfence/arch/backend.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// A word, or two 16-bit lanes, in memory of any type.
using Word32 [[gnu::may_alias]] = u32;

RINGFENCE_INLINE u32 read(const Word32* from) { return *static_cast<const volatile Word32*>(from); }
RINGFENCE_INLINE void write(Word32* to, u32 x) { *static_cast<volatile Word32*>(to) = x; }

/// The same at any alignment. The core splits a word that straddles two.
struct [[gnu::packed, gnu::may_alias]] LooseWord {
  u32 value;
};
RINGFENCE_INLINE u32 read_word(const void* from, size_t index) {
  return static_cast<const volatile LooseWord*>(from)[index].value;
}
RINGFENCE_INLINE void write_word(void* to, size_t index, u32 x) {
  static_cast<volatile LooseWord*>(to)[index].value = x;
}

/// Moves pointers on, each in its own register and after the accesses that come before.
template <size_t Count, class... T>
RINGFENCE_INLINE void move_on(T*&... pointers) {
  const auto move = [](auto*& pointer) __attribute__((always_inline)) {
    asm volatile("add %0, %0, %1" : "+r"(pointer) : "i"(Count * sizeof *pointer));
  };
  (move(pointers), ...);
}

/// An index that the compiler works out, at any level of optimisation.
template <size_t Index>
inline constexpr size_t fixed = Index;

/// Calls `visit` with each index below `Count`, as a constant.
template <size_t Count, size_t At = 0>
RINGFENCE_INLINE void for_each_index(auto visit) {
  if constexpr (At < Count) {
    visit(std::integral_constant<size_t, At>{});
    for_each_index<Count, At + 1>(visit);
  }
}

/// `Width` bits from bit `First` on, of the two words as one number.
template <size_t First, size_t Width>
RINGFENCE_INLINE u32 bits_of(u32 low, u32 high) {
  if constexpr (First + Width <= 32) {
    asm volatile("ubfx %0, %1, %2, %3" : "=r"(low) : "r"(low), "i"(First), "i"(Width));
  } else {
    low >>= First;
    asm volatile("bfi %0, %1, %2, %3"
                 : "+r"(low)
                 : "r"(high), "i"(32 - First), "i"(First + Width - 32));
  }
  return low;
}

template <int Count>
RINGFENCE_INLINE u32 rotated(u32 a) {
  if constexpr ((Count & 31) != 0)
    asm volatile("ror %0, %1, %2" : "=r"(a) : "r"(a), "i"(-Count & 31));
  return a;
}

/// a ^ (b <<< Count) and a & ~(b <<< Count). The barrel shifter makes the rotation free.
template <int Count>
RINGFENCE_INLINE u32 xor_rotated(u32 a, u32 b) {
  if constexpr ((Count & 31) == 0) {
    asm volatile("eor %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  } else {
    asm volatile("eor %0, %1, %2, ror %3" : "=r"(a) : "r"(a), "r"(b), "i"(-Count & 31));
  }
  return a;
}
template <int Count>
RINGFENCE_INLINE u32 and_not_rotated(u32 a, u32 b) {
  if constexpr ((Count & 31) == 0) {
    asm volatile("bic %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  } else {
    asm volatile("bic %0, %1, %2, ror %3" : "=r"(a) : "r"(a), "r"(b), "i"(-Count & 31));
  }
  return a;
}

/// Adds the product of a half of `a` and a half of `b` to `sum`. `true` is the upper half.
template <bool UpperA, bool UpperB>
RINGFENCE_INLINE void add_half_product(i64& sum, u32 a, u32 b) {
  if constexpr (UpperA && UpperB)
    asm volatile("smlaltt %Q0, %R0, %1, %2" : "+r"(sum) : "r"(a), "r"(b));
  if constexpr (UpperA && !UpperB)
    asm volatile("smlaltb %Q0, %R0, %1, %2" : "+r"(sum) : "r"(a), "r"(b));
  if constexpr (!UpperA && UpperB)
    asm volatile("smlalbt %Q0, %R0, %1, %2" : "+r"(sum) : "r"(a), "r"(b));
  if constexpr (!UpperA && !UpperB)
    asm volatile("smlalbb %Q0, %R0, %1, %2" : "+r"(sum) : "r"(a), "r"(b));
}

/// The product of a half of `a` and a half of `b`, and `sum` plus that, in one word.
template <bool UpperA, bool UpperB>
RINGFENCE_INLINE u32 half_product(u32 a, u32 b) {
  if constexpr (UpperB && !UpperA) return half_product<true, false>(b, a);
  if constexpr (UpperA && UpperB) asm volatile("smultt %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  if constexpr (UpperA && !UpperB) asm volatile("smultb %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  if constexpr (!UpperA && !UpperB) asm volatile("smulbb %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  return a;
}
template <bool UpperA, bool UpperB>
RINGFENCE_INLINE u32 half_product(u32 a, u32 b, u32 sum) {
  if constexpr (UpperB && !UpperA) return half_product<true, false>(b, a, sum);
  if constexpr (UpperA && UpperB)
    asm volatile("smlatt %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  if constexpr (UpperA && !UpperB)
    asm volatile("smlatb %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  if constexpr (!UpperA && !UpperB)
    asm volatile("smlabb %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}

/// A word made of the lower halves of two words, or of their upper halves.
RINGFENCE_INLINE u32 join_lower(u32 first, u32 second) {
  asm volatile("pkhbt %0, %1, %2, lsl #16" : "=r"(first) : "r"(first), "r"(second));
  return first;
}
RINGFENCE_INLINE u32 join_upper(u32 first, u32 second) {
  asm volatile("pkhtb %0, %2, %1, asr #16" : "=r"(first) : "r"(first), "r"(second));
  return first;
}

/// `x` in both halves.
constexpr u32 both_lanes(u64 x) { return static_cast<u32>(x * 0x1'0001); }

/// Sums and differences of the halves, each mod 2^16.
RINGFENCE_INLINE u32 add_lanes(u32 a, u32 b) {
  asm volatile("uadd16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
  return a;
}
RINGFENCE_INLINE u32 subtract_lanes(u32 a, u32 b) {
  asm volatile("usub16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
  return a;
}

/// Takes `modulus` from each half that reaches it.
RINGFENCE_INLINE u32 reduce_lanes_once(u32 x, u32 modulus) {
  u32 less;
  asm volatile("usub16 %1, %2, %3\n sel %0, %1, %2"
               : "=r"(x), "=&r"(less)
               : "r"(x), "r"(modulus)
               : "cc");
  return x;
}

/// Adds `modulus` to a negative word.
RINGFENCE_INLINE u32 lift_negative(u32 x, u32 modulus) {
  u32 lift;
  asm volatile("and %0, %1, %2, asr #31" : "=r"(lift) : "r"(modulus), "r"(x));
  asm volatile("add %0, %1, %2" : "=r"(x) : "r"(x), "r"(lift));
  return x;
}

/// sum + ⌊factor·x / 2^16⌋, for a half of `x`.
template <bool Upper>
RINGFENCE_INLINE u32 add_scaled_half(u32 sum, u32 factor, u32 x) {
  if constexpr (Upper)
    asm volatile("smlawt %0, %1, %2, %3" : "=r"(x) : "r"(factor), "r"(x), "r"(sum));
  if constexpr (!Upper)
    asm volatile("smlawb %0, %1, %2, %3" : "=r"(x) : "r"(factor), "r"(x), "r"(sum));
  return x;
}

/// a·b / 2^32, signed: its floor, and the nearest integer.
RINGFENCE_INLINE u32 high_product(u32 a, u32 b) {
  asm volatile("smmul %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  return a;
}
RINGFENCE_INLINE u32 rounded_product(u32 a, u32 b) {
  asm volatile("smmulr %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
  return a;
}
/// sum + a·b and sum - a·b, mod 2^32.
RINGFENCE_INLINE u32 plus_product(u32 sum, u32 a, u32 b) {
  asm volatile("mla %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}
RINGFENCE_INLINE u32 minus_product(u32 sum, u32 a, u32 b) {
  asm volatile("mls %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}

/// Adds the signed product of two words to `sum`.
RINGFENCE_INLINE void add_product(i64& sum, u32 a, u32 b) {
  asm volatile("smlal %Q0, %R0, %1, %2" : "+r"(sum) : "r"(a), "r"(b));
}

/// sum + a0·b1 + a1·b0, for the halves of `a` and `b`.
RINGFENCE_INLINE u32 add_cross_products(u32 sum, u32 a, u32 b) {
  asm volatile("smladx %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
  return sum;
}

}  // namespace ringfence::detail::m4
#endif
