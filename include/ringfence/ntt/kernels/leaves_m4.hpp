// Products and sums of spectra on the Cortex-M4. Operands and results are within `spectrum_bound`.
#pragma once

#include "ringfence/ntt/kernels/arithmetic_m4.hpp"
#include "ringfence/ring/detail/lanes.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

template <class Ring>
inline constexpr auto leaf_twiddles = [] {
  std::array<typename Packed<Ring::q>::Twiddle, Ring::leaves> entries{};
  NodeConstants<Ring> constants(Ring::layers, false, false);
  for (auto& entry : entries) entry = Packed<Ring::q>::twiddle(constants.next());
  return entries;
}();

/// Σ a[t][leaf]·b[t][leaf] / 2^32, for leaves of degree 1.
template <u64 q>
struct LeafProduct {
  template <class Operands>
  RINGFENCE_INLINE u32 operator()(const Operands& a, const Operands& b, size_t leaf) const {
    u32 low;
    u32 high;
    RINGFENCE_UNROLL
    for (size_t t = 0; t < a.size(); ++t) {
      const u32 x = read(registers_of(a[t]) + leaf);
      const u32 y = read(registers_of(b[t]) + leaf);
      if (t == 0) asm volatile("smull %0, %1, %2, %3" : "=r"(low), "=r"(high) : "r"(x), "r"(y));
      if (t > 0) asm volatile("smlal %0, %1, %2, %3" : "+r"(low), "+r"(high) : "r"(x), "r"(y));
    }
    u32 multiple;
    asm volatile("mul %2, %0, %3\n smlal %0, %1, %2, %4"
                 : "+r"(low), "+r"(high), "=&r"(multiple)
                 : "r"(negated_inverse), "r"(modulus));
    return high;
  }

  u32 modulus;
  u32 negated_inverse = opaque(static_cast<u32>(0 - modulus_inverse<q>));
};

/// Moves every operand on by so many words, in a way that keeps the pointers in registers.
template <class Operands>
RINGFENCE_INLINE void advance(Operands& operands, size_t words) {
  RINGFENCE_UNROLL
  for (size_t t = 0; t < operands.size(); ++t) operands[t] = opaque(operands[t] + words);
}

/// Whether a sum of so many products, divided by the radix, fits a lane.
template <class Ring, size_t Terms>
concept Foldable =
    portable::ScalarModel<Ring::q>::folded(Terms * Ring::leaf_degree, spectrum_bound<Ring::q>,
                                           spectrum_bound<Ring::q>) <= Arithmetic<Ring::q>::limit;

template <DspRing Ring, bool Exact, size_t Terms>
  requires Foldable<Ring, Terms>
RINGFENCE_KERNEL void multiply_leaves(Isa /*isa*/, LaneWord<Ring::q>* out,
                                      std::array<const LaneWord<Ring::q>*, Terms> a,
                                      std::array<const LaneWord<Ring::q>*, Terms> b) {
  constexpr u64 q = Ring::q;
  using A = Arithmetic<q>;
  constexpr auto constant_scale = A::twiddle(Exact ? radix<q, 8 * sizeof *out> : 1);
  auto scale = constant_scale;
  for (u32& word : scale) word = opaque(word);
  const A arithmetic;
  const LeafProduct<q> leaf_product{arithmetic.modulus};
  for (size_t first = 0; first < Ring::leaves; first += 8) {
    RINGFENCE_UNROLL
    for (size_t leaf = 0; leaf < 8; ++leaf) {
      u32 product = 0;
      if constexpr (Ring::leaf_degree == 1) {
        product = leaf_product(a, b, leaf);
      } else {
        u32 constant = 0;
        u32 linear = 0;
        const u32 gamma = read(leaf_twiddles<Ring>[first + leaf].data());
        RINGFENCE_UNROLL
        for (size_t t = 0; t < Terms; ++t) {
          const u32 x = read(registers_of(a[t]) + leaf);
          const u32 y = read(registers_of(b[t]) + leaf);
          u32 wrapped;  // (y0, γ·y1)
          asm volatile(
              "smulwt %1, %4, %3\n smlabb %1, %1, %5, %6\n pkhbt %1, %3, %1\n smlad %0, %2, %1, %0"
              : "+r"(constant), "=&r"(wrapped)
              : "r"(x), "r"(y), "r"(gamma), "r"(arithmetic.modulus), "r"(arithmetic.rounding));
          linear = add_cross_products(linear, x, y);
        }
        // Montgomery's reduction of both, into the two halves.
        asm volatile(
            "smulbb %0, %1, %3\n smlabb %1, %0, %4, %1\n smulbb %0, %2, %3\n smlabb %2, %0, %4, "
            "%2\n"
            "pkhtb %0, %2, %1, asr #16"
            : "=&r"(product), "+&r"(constant), "+&r"(linear)
            : "r"(leaf_product.negated_inverse), "r"(arithmetic.modulus));
      }
      write(registers_of(out) + leaf, arithmetic.multiply(product, scale));
    }
    out += 8 * Ring::leaf_degree;
    advance(a, 8 * Ring::leaf_degree);
    advance(b, 8 * Ring::leaf_degree);
  }
}

/// sum + x·y in a leaf of degree 1, by Barrett's reduction of the top of the product.
template <u64 q>
RINGFENCE_INLINE u32 add_leaf_product(const Single<q>& arithmetic, u32 sum, u32 x, u32 y) {
  constexpr int drop = std::bit_width(q) - 2;
  static_assert(spectrum_bound<q> * (spectrum_bound<q> + 1) >> drop < 1U << 28);
  u32 top;
  asm volatile("asr %1, %0, #31\n smlal %0, %1, %2, %3\n lsl %1, %1, %4\n orr %1, %1, %0, lsr %5"
               : "+&r"(sum), "=&r"(top)
               : "r"(x), "r"(y), "i"(32 - drop), "i"(drop));
  return minus_product(sum, rounded_product(top, u32{(u64{1} << (32 + drop)) / q}),
                       arithmetic.modulus);
}

/// The same in a leaf of degree 2, modulo X^2 - γ.
template <u64 q>
RINGFENCE_INLINE u32 add_leaf_product(const Packed<q>& arithmetic, u32 sum, u32 x, u32 y,
                                      u32 gamma) {
  static_assert(spectrum_bound<q> * (2 * spectrum_bound<q> + 1) < 1U << 31);
  const auto reduce = [&](u32 wide) __attribute__((always_inline)) {
    // Only the lower half of the result counts, so the modulus may be in both.
    return minus_product(wide, rounded_product(wide, u32{(u64{1} << 32) / q}), arithmetic.modulus);
  };
  const u32 wrapped = arithmetic.template multiply_lane<true>(y, {gamma});
  const u32 lower = half_product<false, false>(x, y, static_cast<u32>(static_cast<i16>(sum)));
  const u32 constant = reduce(half_product<true, true>(x, wrapped, lower));
  const u32 linear = add_cross_products(static_cast<u32>(static_cast<i32>(sum) >> 16), x, y);
  return join_lower(constant, reduce(linear));
}

/// sum += a∘b.
template <DspRing Ring>
RINGFENCE_KERNEL void add_leaf_products(Isa /*isa*/, LaneWord<Ring::q>* sum,
                                        const LaneWord<Ring::q>* a, const LaneWord<Ring::q>* b) {
  constexpr size_t step = Ring::leaf_degree == 1 ? 16 : 8;
  const Arithmetic<Ring::q> arithmetic;
  Word32* out = registers_of(sum);
  const Word32* x = registers_of(a);
  const Word32* y = registers_of(b);
  [[maybe_unused]] const Word32* gamma = nullptr;
  if constexpr (Ring::leaf_degree == 2) gamma = leaf_twiddles<Ring>[0].data();
  for (const Word32* end = out + Ring::leaves; out < end; move_on<step>(out, x, y)) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < step; i += 2 / Ring::leaf_degree) {
      const u32 first[] = {read(out + i), read(x + i), read(y + i)};
      if constexpr (Ring::leaf_degree == 2) {
        write(out + i, add_leaf_product(arithmetic, first[0], first[1], first[2], read(gamma + i)));
      } else {
        const u32 next[] = {read(out + i + 1), read(x + i + 1), read(y + i + 1)};
        write(out + i, add_leaf_product(arithmetic, first[0], first[1], first[2]));
        write(out + i + 1, add_leaf_product(arithmetic, next[0], next[1], next[2]));
      }
    }
    if constexpr (Ring::leaf_degree == 2) move_on<step>(gamma);
  }
}

template <DspRing Ring>
u32 leaf_constant_flaws(Isa isa) {
  return table_flaws<leaf_twiddles<Ring>>(isa);
}

template <u64 q, size_t N, bool Subtract>
  requires(!Subtract && N % 8 == 0 && q < (1U << 24) &&
           2 * spectrum_bound<q> <= Arithmetic<q>::limit)
RINGFENCE_KERNEL void add_words(Isa /*isa*/, LaneWord<q>* sum, const LaneWord<q>* other) {
  const Arithmetic<q> arithmetic;
  Word32* a = registers_of(sum);
  const Word32* b = registers_of(other);
  for (const Word32* end = registers_of(sum + N); a < end; move_on<4>(a, b)) {
    const u32 x[] = {read(a), read(a + 1), read(a + 2), read(a + 3),
                     read(b), read(b + 1), read(b + 2), read(b + 3)};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 4; ++i) write(a + i, arithmetic.reduce(arithmetic.add(x[i], x[4 + i])));
  }
}

template <u64 q, size_t N>
  requires(N % 8 == 0 && q > 256 && q < (1U << 14))
RINGFENCE_KERNEL void reduce_words(Isa /*isa*/, Zq<q>* out, const LaneWord<q>* in) {
  const Packed<q> arithmetic;
  for (const auto* end = in + N; in < end; move_on<8>(in, out)) {
    const u32 x[] = {read_word(in, 0), read_word(in, 1), read_word(in, 2), read_word(in, 3)};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 4; ++i)
      write_word(out, i, arithmetic.canonical(arithmetic.reduce(x[i])));
  }
}

}  // namespace ringfence::detail::m4
#endif
