// The transforms and the leaf products on the Cortex-M4. Their bounds are those of transform.inl.
#pragma once

#include "ringfence/ntt/kernels/arithmetic_m4.hpp"
#include "ringfence/ntt/lanes.hpp"
#include "ringfence/ntt/schedule.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// Flat passes of up to three layers, each over the whole polynomial. A register is a leaf.
template <class Ring, bool Inverse>
class Transform {
  static constexpr u64 q = Ring::q;
  using A = Arithmetic<q>;
  using Twiddle = typename A::Twiddle;
  static constexpr size_t layers = Ring::layers;
  static constexpr size_t leaves = Ring::leaves;
  static constexpr ForwardSchedule<A, q, layers> up{};
  static constexpr InverseSchedule<A, q, layers> down{};

  /// The first pass has two pointers to keep, so it is never one of three layers.
  static constexpr size_t pass_layers(size_t first) {
    return first == 0 ? 2 : (layers - first) / ((layers - first + 2) / 3);
  }

  /// The twiddles in the order of their use: by pass, by node, and within a node by layer. Then
  /// the inverse transform's two final factors, for a spectrum and for products.
  static constexpr auto table = [] {
    std::array<Twiddle, leaves + 4> entries{};
    for (size_t first = 0; first < layers; first += pass_layers(first)) {
      const size_t per_node = (size_t{1} << pass_layers(first)) - 1;
      for (size_t depth = 0; depth < pass_layers(first); ++depth) {
        NodeConstants<Ring> constants(first + depth + 1, true, Inverse);
        for (size_t j = 0; j < size_t{1} << (first + depth); ++j) {
          const size_t within = (size_t{1} << depth) - 1 + j % (size_t{1} << depth);
          entries[(size_t{1} << first) + (j >> depth) * per_node + within] = A::twiddle(constants.next());
        }
      }
    }
    const Zq<q> top = NodeConstants<Ring>(1, true, true).next();
    Zq<q> scale = Zq<q>{leaves}.inverse();
    for (const size_t i : {leaves, leaves + 2}) {
      entries[i] = A::twiddle(scale);
      entries[i + 1] = A::twiddle(scale * top);
      scale *= radix<q, 8 * sizeof(LaneWord<q>)>;
    }
    return entries;
  }();

  template <u64 Bound, u64 Room>
  RINGFENCE_INLINE static u32 fit(const A& arithmetic, u32 x) {
    static_assert(Bound <= A::limit && (Bound <= Room || A::reduced(Bound) <= Room));
    return Bound <= Room ? x : arithmetic.reduce(x);
  }

  template <size_t Layer>
  RINGFENCE_INLINE static void butterfly(const A& arithmetic, u32& a, u32& b, Twiddle w) {
    if constexpr (Inverse) {
      A::add_and_subtract(a, b);
      b = arithmetic.multiply(b, w);
      if constexpr (Layer > 0) a = fit<2 * down.bound[Layer], down.room>(arithmetic, a);
    } else {
      a = fit<up.bound[Layer], up.room[Layer]>(arithmetic, a);
      arithmetic.cooley_tukey(a, b, w);
    }
  }

  /// Butterfly `I` of a pass, counted in the order of execution. Each is written out, whatever the
  /// optimisation level, and loads its twiddle if it is the first to need it.
  template <size_t First, size_t Count, size_t I>
  RINGFENCE_INLINE static void step(const A& arithmetic, u32* x, Twiddle& w, const Twiddle* twiddles,
                                    const Twiddle* factors) {
    constexpr size_t per_layer = size_t{1} << (Count - 1);
    constexpr size_t depth = Inverse ? Count - 1 - I / per_layer : I / per_layer;
    constexpr size_t half = per_layer >> depth;
    constexpr size_t block = I % per_layer / half;
    constexpr size_t i = 2 * half * block + I % half;
    constexpr bool scales = Inverse && First + depth == 0;
    if constexpr (I % half == 0) w = read_twiddle(scales ? factors + 1 : twiddles + (1 << depth) - 1 + block);
    butterfly<First + depth>(arithmetic, x[i], x[i + half], w);
    if constexpr (scales) {
      x[i] = arithmetic.canonical(arithmetic.multiply(x[i], read_twiddle(factors)));
      x[i + half] = arithmetic.canonical(x[i + half]);
    }
  }

  template <size_t First, size_t... R, size_t... I>
  RINGFENCE_INLINE static void pass(Word32* out, const Word32* in, const Twiddle* factors,
                                    std::index_sequence<R...>, std::index_sequence<I...>) {
    constexpr size_t count = pass_layers(First);
    constexpr size_t stride = leaves >> (First + count);
    constexpr bool innermost = stride == 1;
    constexpr bool reads_input = Inverse ? innermost : First == 0;
    static_assert(Inverse || up.bound[layers] <= spectrum_bound<q>);
    const A arithmetic;
    const Twiddle* twiddles = opaque(&table[size_t{1} << First]);
    // No register is left for the ends of the loops.
    Word32* volatile end = out + leaves;
    do {
      Word32* volatile node_end = innermost ? nullptr : out + stride;
      do {
        u32 x[] = {read((reads_input ? in : out) + R * stride)...};
        if constexpr (Inverse && innermost) ((x[R] = fit<spectrum_bound<q>, down.room>(arithmetic, x[R])), ...);
        Twiddle w{};
        (step<First, count, I>(arithmetic, x, w, twiddles, factors), ...);
        (write(out + R * stride, x[R]), ...);
        out = opaque(out + (innermost ? sizeof...(R) : 1));
        if constexpr (reads_input) in = opaque(in + (innermost ? sizeof...(R) : 1));
      } while (!innermost && out < node_end);
      if constexpr (!innermost) out += (sizeof...(R) - 1) * stride;
      twiddles = opaque(twiddles + sizeof...(R) - 1);
    } while (First > 0 && out < end);
  }

  template <size_t First>
  RINGFENCE_INLINE static void passes(Word32* out, const Word32* in, const Twiddle* factors) {
    if constexpr (First < layers) {
      constexpr size_t count = pass_layers(First);
      Word32* volatile start = out;
      const Twiddle* volatile kept = factors;
      if constexpr (Inverse) passes<First + count>(out, in, factors);
      pass<First>(start, in, kept, std::make_index_sequence<(1 << count)>{},
                  std::make_index_sequence<(count << (count - 1))>{});
      if constexpr (!Inverse) passes<First + count>(start, in, factors);
    }
  }

 public:
  RINGFENCE_KERNEL static void run(Word32* out, const Word32* in, bool of_products) {
    passes<0>(out, in, &table[leaves + (of_products ? 2 : 0)]);
  }
};

template <DspRing Ring>
RINGFENCE_INLINE void forward_transform(Isa /*isa*/, LaneWord<Ring::q>* out, const Zq<Ring::q>* in) {
  Transform<Ring, false>::run(registers_of(out), registers_of(in), false);
}

template <DspRing Ring>
RINGFENCE_INLINE void inverse_transform(Isa /*isa*/, Zq<Ring::q>* out, LaneWord<Ring::q>* /*work*/,
                                        const LaneWord<Ring::q>* in, bool of_products) {
  Transform<Ring, true>::run(registers_of(out), registers_of(in), of_products);
}

template <class Ring>
inline constexpr auto leaf_twiddles = [] {
  std::array<typename Packed<Ring::q>::Twiddle, Ring::leaves> entries{};
  NodeConstants<Ring> constants(Ring::layers, false, false);
  for (auto& entry : entries) entry = Packed<Ring::q>::twiddle(constants.next());
  return entries;
}();

/// Σ a[t][leaf]·b[t][leaf] / 2^32, for leaves of degree 1.
template <u64 q, class Operands>
RINGFENCE_INLINE u32 leaf_product(const Operands& a, const Operands& b, size_t leaf) {
  i64 sum = 0;
  RINGFENCE_UNROLL
  for (size_t t = 0; t < a.size(); ++t) {
    const auto x = static_cast<i32>(read(registers_of(a[t]) + leaf));
    sum += i64{x} * static_cast<i32>(read(registers_of(b[t]) + leaf));
  }
  add_product(sum, static_cast<u32>(sum) * opaque(static_cast<u32>(0 - modulus_inverse<q>)), q);
  return static_cast<u32>(sum >> 32);
}

/// Whether a sum of so many products, divided by the radix, fits a lane.
template <class Ring, size_t Terms>
concept Foldable = portable::ScalarModel<Ring::q>::folded(Terms * Ring::leaf_degree, spectrum_bound<Ring::q>,
                                                        spectrum_bound<Ring::q>) <= Arithmetic<Ring::q>::limit;

template <DspRing Ring, bool Exact, size_t Terms>
  requires Foldable<Ring, Terms>
RINGFENCE_KERNEL void multiply_leaves(Isa /*isa*/, LaneWord<Ring::q>* out,
                                      std::array<const LaneWord<Ring::q>*, Terms> a,
                                      std::array<const LaneWord<Ring::q>*, Terms> b) {
  constexpr u64 q = Ring::q;
  using A = Arithmetic<q>;
  constexpr auto scale = A::twiddle(Exact ? radix<q, 8 * sizeof *out> : 1);
  const A arithmetic;
  for (size_t first = 0; first < Ring::leaves; first += 4) {
    RINGFENCE_UNROLL
    for (size_t leaf = 0; leaf < 4; ++leaf) {
      u32 product = 0;
      if constexpr (Ring::leaf_degree == 1) {
        product = leaf_product<q>(a, b, leaf);
      } else {
        u32 constant = 0;
        u32 linear = 0;
        const u32 gamma = read(leaf_twiddles<Ring>[first + leaf].data());
        RINGFENCE_UNROLL
        for (size_t t = 0; t < Terms; ++t) {
          const u32 x = read(registers_of(a[t]) + leaf);
          const u32 y = read(registers_of(b[t]) + leaf);
          u32 wrapped;  // (y0, γ·y1)
          asm volatile("smulwt %1, %4, %3\n smlabb %1, %1, %5, %6\n pkhbt %1, %3, %1\n smlad %0, %2, %1, %0"
                       : "+r"(constant), "=&r"(wrapped)
                       : "r"(x), "r"(y), "r"(gamma), "r"(arithmetic.modulus), "r"(arithmetic.rounding));
          linear = add_cross_products(linear, x, y);
        }
        // Montgomery's reduction of both, into the two halves.
        asm volatile(
            "smulbb %0, %1, %3\n smlabb %1, %0, %4, %1\n smulbb %0, %2, %3\n smlabb %2, %0, %4, %2\n"
            "pkhtb %0, %2, %1, asr #16"
            : "=&r"(product), "+&r"(constant), "+&r"(linear)
            : "r"(static_cast<u16>(0 - modulus_inverse<q>)), "r"(arithmetic.modulus));
      }
      write(registers_of(out) + leaf, arithmetic.multiply(product, scale));
    }
    out += 4 * Ring::leaf_degree;
    for (size_t t = 0; t < Terms; ++t) {
      a[t] += 4 * Ring::leaf_degree;
      b[t] += 4 * Ring::leaf_degree;
    }
  }
}

}  // namespace ringfence::detail::m4
#endif
