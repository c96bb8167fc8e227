// The transforms on the Cortex-M4. Their bounds are those of transform.inl.
#pragma once

#include "ringfence/ntt/detail/schedule.hpp"
#include "ringfence/ntt/kernels/arithmetic_m4.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// Flat passes of up to three layers, each over the whole polynomial. A register is a leaf,
/// but for the trinomial ring, whose last layer lies within three registers and has its own pass.
template <class Ring, bool Inverse>
class Transform {
  static constexpr u64 q = Ring::q;
  using A = Arithmetic<q>;
  using Twiddle = typename A::Twiddle;
  static constexpr size_t layers = Ring::layers;
  static constexpr size_t leaves = Ring::leaves;
  static constexpr bool trinomial = TripleRing<Ring>;
  static constexpr size_t words = Ring::n * sizeof(LaneWord<q>) / 4;
  /// The layers whose butterflies join whole registers.
  static constexpr size_t outer = layers - (trinomial ? 1 : 0);
  static constexpr Schedule<layers> schedule{BoundsOf<A, q>{}, layers};

  /// The first pass has two pointers to keep, so it is never one of three layers. The last may
  /// have to reduce, and has three only if it must. So does any whose twiddles take two words,
  /// since only two layers' worth of those stay in registers.
  static constexpr size_t pass_layers(size_t first) {
    const size_t left = outer - first;
    if (left == 0) return 1;
    const bool two = first == 0 || left == 4 || (sizeof(Twiddle) == 8 && left % 2 == 0);
    return two ? 2 : std::min<size_t>(3, left);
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
          entries[(size_t{1} << first) + (j >> depth) * per_node + within] =
              A::twiddle(constants.next());
        }
      }
    }
    const Zq<q> top = NodeConstants<Ring>(1, true, true).next();
    if (trinomial && Inverse) entries[1] = A::twiddle((1 - 2 * top).inverse());  // 1 / (u - v)
    Zq<q> scale = Zq<q>{leaves}.inverse();
    for (const size_t i : {leaves, leaves + 2}) {
      entries[i] = A::twiddle(scale);
      entries[i + 1] = A::twiddle(scale * (trinomial ? 2 : top));
      scale *= radix<q, 8 * sizeof(LaneWord<q>)>;
    }
    return entries;
  }();

  template <u64 Bound, u64 Room>
  RINGFENCE_INLINE static u32 fit(const A& arithmetic, u32 x) {
    static_assert(Bound <= A::limit && (Bound <= Room || A::reduced(Bound) <= Room));
    return Bound <= Room ? x : arithmetic.reduce(x);
  }

  /// Only one register in four goes through the last two layers with no product. It may do to
  /// reduce that one before them, and none after it.
  static constexpr bool reduces_early = [] {
    const Magnitude bound = schedule.left[layers - 1].bound;
    return !trinomial && schedule.left[layers - 1].needed() &&
           !schedule.left[layers - 2].needed() &&
           A::reduced(bound) + 2 * A::twiddled(bound) <= spectrum_bound<q>;
  }();

  /// The inverse transform's bounds, by layer and register of a group: after each butterfly, and at
  /// `outer` for the operands. Few results are sums of sums, so few need reducing.
  static constexpr auto inverse_fits = [] {
    const auto fitted = [](Fit f) { return f.needed() ? A::reduced(f.bound) : Magnitude{f.bound}; };
    std::array<std::array<Fit, 8>, outer + 1> fits{};
    fits[outer].fill({trinomial ? u64{A::twiddled(A::limit)} : spectrum_bound<q>, A::limit / 2});
    std::array<size_t, outer> firsts{};
    for (size_t first = 0; first < outer; first += pass_layers(first))
      std::fill_n(&firsts[first], pass_layers(first), first);
    std::array<Magnitude, 8> bounds{};
    bounds.fill(fitted(fits[outer][0]));
    for (size_t layer = outer; layer-- > 0;) {
      const size_t first = firsts[layer];
      const size_t size = size_t{1} << pass_layers(first);
      const size_t half = size >> (layer - first + 1);
      // What ends a pass leaves room for all the sums of the next, if a reduction can.
      u64 room = trinomial && layer == 1 ? (A::limit - q) / 2 : A::limit / 2;
      if (layer == first && layer > 0) {
        room = std::min<u64>(
            room, std::max<u64>(A::limit >> pass_layers(firsts[layer - 1]), A::reduced(A::limit)));
      }
      for (size_t i = 0; i < size; ++i) {
        const Magnitude sum = bounds[i] + bounds[i ^ half];
        fits[layer][i] = {(i & half) == 0 ? sum : A::twiddled(sum), layer == 0 ? A::limit : room};
      }
      std::ranges::transform(fits[layer], bounds.begin(), fitted);
      if (layer == first) bounds.fill(Magnitude{*std::max_element(bounds.begin(), bounds.end())});
    }
    return fits;
  }();

  /// The butterfly whose first operand is register `At` of its group.
  template <size_t Layer, size_t At>
  RINGFENCE_INLINE static void butterfly(const A& arithmetic, u32& a, u32& b, Twiddle w) {
    if constexpr (Inverse) {
      A::add_and_subtract(a, b);
      b = arithmetic.multiply(b, w);
      a = fit<inverse_fits[Layer][At].bound, inverse_fits[Layer][At].room>(arithmetic, a);
    } else {
      if constexpr (!reduces_early || Layer + 2 < layers) {
        a = fit<schedule.left[Layer].bound, schedule.left[Layer].room>(arithmetic, a);
      } else if constexpr (Layer + 2 == layers && At % 4 == 0) {
        a = arithmetic.reduce(a);
      }
      arithmetic.cooley_tukey(a, b, w);
    }
  }

  /// Layer 0 of the trinomial ring: see `fill_last_layer`. Its children's constants u and v add up
  /// to 1.
  RINGFENCE_INLINE static void top_butterfly(const A& arithmetic, u32& a, u32& b, Twiddle w,
                                             const Twiddle* factors) {
    if constexpr (Inverse) {
      static_assert(inverse_fits[0][0].bound + q <= A::limit);
      A::add_and_subtract(a, b);
      b = arithmetic.multiply(b, w);
      a = arithmetic.canonical(arithmetic.multiply(subtract_lanes(a, b), read_twiddle(factors)));
      b = arithmetic.canonical(arithmetic.multiply(b, read_twiddle(factors + 1)));
    } else {
      // a + b - q may be -q, which is one more than the schedule allows for.
      static_assert(
          std::ranges::none_of(schedule.left, [](Fit f) { return f.bound == A::limit; }) &&
          schedule.spectrum.bound < spectrum_bound<q>);
      const u32 sum = subtract_lanes(A::add(a, b), arithmetic.modulus);
      const u32 product = arithmetic.multiply(b, w);
      a = A::add(a, product);
      b = subtract_lanes(sum, product);
    }
  }

  /// The trinomial ring's last layer, on the registers (a0, a1), (a2, b0) and (b1, b2).
  RINGFENCE_INLINE static void triple_butterfly(const A& arithmetic, u32* x, Twiddle w) {
    const auto lower = [&](u32 lanes, Twiddle factor) __attribute__((always_inline)) {
      return arithmetic.template multiply_lane<false>(lanes, factor);
    };
    const auto upper = [&](u32 lanes) __attribute__((always_inline)) {
      return arithmetic.template multiply_lane<true>(lanes, w);
    };
    if constexpr (Inverse) {
      static_assert(2 * spectrum_bound<q> <= A::limit);
      u32 b = (x[1] >> 16) | (x[2] << 16);
      A::add_and_subtract(x[0], b);
      x[0] = arithmetic.reduce(x[0]);
      const u32 last = lower(x[1] - (x[2] >> 16), w);
      x[1] = join_upper(lower(x[1] + (x[2] >> 16), {arithmetic.one}), lower(b, w));
      x[2] = join_upper(upper(b), last);
    } else {
      u32 b = join_upper(upper(x[1]), lower(x[2], w));
      const u32 last = upper(x[2]) >> 16;
      x[0] = fit<schedule.left[outer].bound, schedule.left[outer].room>(arithmetic, x[0]);
      const u32 a2 = fit<schedule.left[outer].bound, schedule.left[outer].room>(arithmetic, x[1]);
      A::add_and_subtract(x[0], b);
      x[1] = join_lower(a2 + last, b);
      x[2] = (b >> 16) | ((a2 - last) << 16);
    }
  }

  RINGFENCE_INLINE static void triple_pass(Word32* out, const Word32* in) {
    const A arithmetic;
    const Twiddle* twiddles = opaque(&table[leaves / 2]);
    for (const Word32* end = out + words; out < end; out = opaque(out + 12)) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 12; i += 3) {
        u32 x[] = {read(in + i), read(in + i + 1), read(in + i + 2)};
        triple_butterfly(arithmetic, x, read_twiddle(twiddles + i / 3));
        RINGFENCE_UNROLL
        for (size_t k = 0; k < 3; ++k) write(out + i + k, x[k]);
      }
      in = opaque(in + 12);
      twiddles = opaque(twiddles + 4);
    }
  }

  /// Butterfly `At` of a pass, counted in the order of execution. Each is written out, whatever the
  /// optimisation level, and loads its twiddle if it is the first to need it.
  template <size_t First, size_t Count, size_t At>
  RINGFENCE_INLINE static void step(const A& arithmetic, u32* x, Twiddle& w, const auto& twiddle,
                                    const Twiddle* factors) {
    constexpr size_t per_layer = size_t{1} << (Count - 1);
    constexpr size_t depth = Inverse ? Count - 1 - At / per_layer : At / per_layer;
    constexpr size_t half = per_layer >> depth;
    constexpr size_t block = At % per_layer / half;
    constexpr size_t i = 2 * half * block + At % half;
    constexpr bool scales = Inverse && First + depth == 0 && !trinomial;
    if constexpr (At % half == 0)
      w = scales ? read_twiddle(factors + 1) : twiddle[(1 << depth) - 1 + block];
    if constexpr (trinomial && First + depth == 0) {
      top_butterfly(arithmetic, x[i], x[i + half], w, factors);
    } else {
      butterfly<First + depth, i>(arithmetic, x[i], x[i + half], w);
    }
  }

  /// The end of a loop. It is kept on the stack unless a register is left for it.
  template <bool InRegister>
  using Limit = std::conditional_t<InRegister, const void*, const void* volatile>;

  /// A node's twiddles: in registers if there are three, and else loaded at each use.
  template <size_t Count>
  struct NodeTwiddles {
    RINGFENCE_INLINE explicit NodeTwiddles(const Twiddle* first) : in_memory(first) {
      if constexpr (Count == 2)
        held = {read_twiddle(first), read_twiddle(first + 1), read_twiddle(first + 2)};
    }
    RINGFENCE_INLINE Twiddle operator[](size_t i) const {
      return Count == 2 ? held[i] : read_twiddle(in_memory + i);
    }
    const Twiddle* in_memory;
    std::array<Twiddle, 3> held{};
  };

  template <size_t First, size_t Stride, size_t... R, size_t... At>
  RINGFENCE_INLINE static void group(const A& arithmetic, Word32* out, const Word32* in,
                                     const auto& twiddle, const Twiddle* factors,
                                     std::index_sequence<R...>, std::index_sequence<At...>) {
    u32 x[] = {read(in + R * Stride)...};
    if constexpr (Inverse && Stride == 1)
      ((x[R] = fit<inverse_fits[outer][0].bound, inverse_fits[outer][0].room>(arithmetic, x[R])),
       ...);
    Twiddle w{};
    (step<First, pass_layers(First), At>(arithmetic, x, w, twiddle, factors), ...);
    if constexpr (Inverse && First == 0 && !trinomial) {
      w = read_twiddle(factors);
      ((x[R] = arithmetic.canonical(R < 2 ? arithmetic.multiply(x[R], w) : x[R])), ...);
    }
    (write(out + R * Stride, x[R]), ...);
  }

  template <size_t First>
  RINGFENCE_INLINE static void pass(Word32* out, const Word32* in, const Twiddle* factors) {
    constexpr size_t count = pass_layers(First);
    constexpr size_t size = size_t{1} << count;
    constexpr size_t stride = words >> (First + count);
    constexpr bool innermost = stride == 1;
    constexpr bool reads_input = Inverse ? innermost : First == 0;
    // Short groups go several to an iteration: nodes if they are innermost, else columns.
    constexpr size_t most = sizeof(Twiddle) == 8 && !Inverse ? 4 : 2;
    constexpr size_t together = count != 2 ? 1 : !innermost && stride <= 4 ? stride : most;
    constexpr bool loops_in_node = !innermost && together < stride;
    constexpr size_t gap = innermost ? size : 1;
    constexpr std::make_index_sequence<size> registers;
    constexpr std::make_index_sequence<count * size / 2> butterflies;
    static_assert(Inverse || schedule.spectrum.bound <= spectrum_bound<q>);
    const A arithmetic;
    const Twiddle* twiddles = opaque(&table[size_t{1} << First]);
    Limit<(First == 0 || (count == 2 && innermost && sizeof(Twiddle) == 4))> end = out + words;
    do {
      NodeTwiddles<count> twiddle(twiddles);
      Limit<(!loops_in_node || (count == 2 && (sizeof(Twiddle) == 4 || First > 0)))> node_end =
          out + stride;
      do {
        const Word32* from = reads_input ? in : out;
        for_each_index<together>([&](size_t i) __attribute__((always_inline)) {
          if (innermost && i > 0) twiddle = NodeTwiddles<count>(twiddles + i * (size - 1));
          group<First, stride>(arithmetic, out + i * gap, from + i * gap, twiddle, factors,
                               registers, butterflies);
        });
        move_on<together * gap>(out);
        if constexpr (reads_input) move_on<together * gap>(in);
      } while (loops_in_node && out < node_end);
      if constexpr (!innermost) out += (size - 1) * stride;
      if constexpr (First > 0) move_on<(innermost ? together : 1) * (size - 1)>(twiddles);
    } while (First > 0 && out < end);
    // A fault in the rounding constant adds the same errors to any input, so a checksum that missed
    // them once would always. This adds one that depends on the data.
    if constexpr (requires { arithmetic.rounding; }) {
      if (afresh(arithmetic.rounding) != 2 * q) [[unlikely]] {
        write(out - 1, 0);
      }
    }
  }

  template <size_t First>
  RINGFENCE_INLINE static void passes(Word32* out, const Word32* in, const Twiddle* factors) {
    if constexpr (trinomial && First == outer) {
      triple_pass(out, Inverse ? in : out);
    } else if constexpr (First < layers) {
      constexpr size_t count = pass_layers(First);
      Word32* volatile start = out;
      const Twiddle* volatile kept = factors;
      if constexpr (Inverse) passes<First + count>(out, in, factors);
      pass<First>(start, in, kept);
      if constexpr (!Inverse) passes<First + count>(start, in, factors);
    }
  }

 public:
  RINGFENCE_KERNEL static void run(Word32* out, const Word32* in, bool of_products) {
    passes<0>(out, in, &table[leaves + (of_products ? 2 : 0)]);
  }
  static u32 flaws() { return table_flaws<table>(Isa{}); }
};

template <class Ring>
  requires DspRing<Ring> || TripleRing<Ring>
RINGFENCE_INLINE void forward_transform(Isa /*isa*/, LaneWord<Ring::q>* out,
                                        const Zq<Ring::q>* in) {
  Transform<Ring, false>::run(registers_of(out), registers_of(in), false);
}

template <class Ring>
  requires DspRing<Ring> || TripleRing<Ring>
RINGFENCE_INLINE void inverse_transform(Isa /*isa*/, Zq<Ring::q>* out, LaneWord<Ring::q>* /*work*/,
                                        const LaneWord<Ring::q>* in, bool of_products) {
  Transform<Ring, true>::run(registers_of(out), registers_of(in), of_products);
}

template <DspRing Ring>
u32 twiddle_flaws(Isa /*isa*/) {
  return Transform<Ring, false>::flaws() | Transform<Ring, true>::flaws();
}

}  // namespace ringfence::detail::m4
#endif
