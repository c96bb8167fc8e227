// The forward and inverse transform, for registers of any width.
//
// A *pass* loads a few registers, runs several layers on them and stores them. Passes recurse depth
// first, so each works on data that the one before left in the cache. The innermost, the *tail*,
// goes on with the layers whose butterflies lie within a pair of registers.
//
// Forward: canonical coefficients in, words within `spectrum_bound` out. Inverse: the reverse.

template <class Ring>
class Transform {
  static constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  using Model = typename L::Model;
  using V = typename L::V;
  using Twiddle = typename L::Twiddle;
  using Word = LaneWord<q>;
  using Forward = Twiddles<Ring, Model, false>;
  using Inverse = Twiddles<Ring, Model, true>;
  using Last = LastLayer<Ring, Model>;

  static constexpr size_t n = Ring::n;
  static constexpr size_t layers = Ring::layers;
  static constexpr size_t width = L::width;
  static constexpr bool trinomial = Ring::shape == Shape::trinomial;
  /// The trinomial ring's innermost layers work on triples of registers.
  static constexpr size_t unit = n / even_part(n);

  /// The layers whose butterflies join whole registers, and the rest.
  static constexpr size_t outer = std::min<size_t>(layers, complete_layers(n / width));
  static constexpr size_t inner = layers - outer;
  /// A butterfly is a long chain, so a pass holds as many of them as fit in half the registers.
  static constexpr size_t most_per_pass = std::bit_width(Isa::registers / 2) - 1;
  static constexpr size_t tail_layers =
      inner == 0 ? 0 : std::min<size_t>(outer, most_per_pass - (trinomial ? 2 : 0));
  static constexpr size_t tail_start = outer - tail_layers;

  /// The layers of the pass that starts at `first`, spread evenly over those that remain.
  static constexpr size_t pass_layers(size_t first) {
    const size_t left = tail_start - first;
    return left == 0 ? 0 : left / ((left + most_per_pass - 1) / most_per_pass);
  }

  static constexpr ForwardSchedule<Model, q, layers> up{};
  static constexpr InverseSchedule<Model, q, layers> down{};

  /// What the passes of an inverse transform share.
  struct InverseJob {
    Zq<q>* out;
    Word* work;
    const Word* in;
    const Inverse& twiddles;
    size_t last_layer;
  };

 public:
  static void forward(Word* out, const Zq<q>* in) {
    forward_node<0>(out, in, 1, table_for<Forward, n>());
  }

  /// `work` has room for n words, and may be `in` or the memory of `out`.
  static void inverse(Zq<q>* out, Word* work, const Word* in, bool of_products) {
    inverse_node<0>({out, work, in, table_for<Inverse, n>(), of_products ? Last::for_products : 0},
                    0, 1);
  }

 private:
  // Forward.

  template <size_t Layer>
  RINGFENCE_INLINE static void cooley_tukey(V& a, V& b, const Twiddle& w) {
    const V left = L::template fit<up.bound[Layer], up.room[Layer]>(a);
    const V right = L::multiply(b, w);
    if constexpr (trinomial && Layer == 0) {
      b = L::add(left, L::multiply(b, L::broadcast(table_for<Forward, n>(), 0)));
    } else {
      b = L::subtract(left, right);
    }
    a = L::add(left, right);
  }

  /// Layers `First` + `Depth` and up of a pass over 2^Count groups of `Unit` registers.
  template <size_t First, size_t Count, size_t Unit, size_t Depth = 0>
  RINGFENCE_INLINE static void forward_layers(V* x, size_t node, const Forward& table) {
    if constexpr (Depth < Count) {
      constexpr size_t half = Unit << (Count - 1 - Depth);
      RINGFENCE_UNROLL
      for (size_t block = 0; block < (size_t{1} << Depth); ++block) {
        const Twiddle w = L::broadcast(table, (node << Depth) + block);
        RINGFENCE_UNROLL
        for (size_t i = 0; i < half; ++i) {
          cooley_tukey<First + Depth>(x[2 * half * block + i], x[2 * half * block + half + i], w);
        }
      }
      forward_layers<First, Count, Unit, Depth + 1>(x, node, table);
    }
  }

  /// Takes each pair of the tail from arrangement `From` to `To`, and runs that one's layer.
  template <size_t From, size_t To, bool Inverted, class Table>
  RINGFENCE_INLINE static void inner_layer(V* x, size_t node, const Table& table) {
    RINGFENCE_UNROLL
    for (size_t pair = 0; pair < (size_t{1} << (tail_layers - 1)); ++pair) {
      V* a = x + 2 * unit * pair;
      RINGFENCE_UNROLL
      for (size_t k = 0; k < unit; ++k) rearrange<From, To>(a[k], a[unit + k]);
      if constexpr (To > 0) {
        const size_t i = ((node << (tail_layers - 1)) + pair) << To;
        const Twiddle w = L::twiddle(spread<To>(table.factor + i), spread<To>(table.helper + i));
        RINGFENCE_UNROLL
        for (size_t k = 0; k < unit; ++k) {
          if constexpr (Inverted) {
            gentleman_sande<outer - 1 + To>(a[k], a[unit + k], w);
          } else {
            cooley_tukey<outer - 1 + To>(a[k], a[unit + k], w);
          }
        }
      }
    }
    if constexpr (To > 0) {
      inner_layer<To, (Inverted ? To - 1 : (To + 1) % (inner + 1)), Inverted>(x, node, table);
    }
  }

  template <bool Inverted, class Table>
  RINGFENCE_INLINE static void inner_layers(V* x, size_t node, const Table& table) {
    if constexpr (trinomial) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < (size_t{1} << tail_layers); ++i) split_triples(x + 3 * i);
    }
    inner_layer<0, (Inverted ? inner : 1), Inverted>(x, node, table);
    if constexpr (trinomial) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < (size_t{1} << tail_layers); ++i) join_triples(x + 3 * i);
    }
  }

  /// The shape of the pass that starts at layer `First`.
  template <size_t First>
  struct Pass {
    static constexpr bool tail = inner > 0 && First == tail_start;
    static constexpr size_t count = tail ? tail_layers : pass_layers(First);
    static constexpr size_t children = size_t{1} << count;
    static constexpr size_t stride = (n >> First) / children;
    /// How many neighbouring registers of each child are worked on together.
    static constexpr size_t group =
        tail         ? unit
        : width == 1 ? 1
                     : std::min<size_t>(even_part(stride / width), 1U << (most_per_pass - count));
    static constexpr size_t registers = group * children;
    static constexpr bool innermost = tail || First + count == layers;

    static constexpr size_t position(size_t i) { return i / group * stride + i % group * width; }
  };

  /// Transforms the block of node `node` in layer `First`. Only the first pass reads `in`.
  template <size_t First>
  static void forward_node(Word* data, const Zq<q>* in, size_t node, const Forward& table) {
    using P = Pass<First>;
    for (size_t offset = 0; offset < P::stride; offset += P::group * width) {
      V x[P::registers];
      RINGFENCE_UNROLL
      for (size_t i = 0; i < P::registers; ++i) {
        const size_t at = P::position(i) + offset;
        x[i] = First == 0 ? L::read(in + at) : load<typename L::Entry>(data + at);
      }
      forward_layers<First, P::count, P::group>(x, node, table);
      if constexpr (P::tail) inner_layers<false>(x, node, table);
      RINGFENCE_UNROLL
      for (size_t i = 0; i < P::registers; ++i) {
        if constexpr (P::innermost) {
          L::template write<up.bound[layers]>(data + P::position(i) + offset, x[i]);
        } else {
          store(data + P::position(i) + offset, x[i]);
        }
      }
    }
    if constexpr (!P::innermost) {
      for (size_t i = 0; i < P::children; ++i) {
        forward_node<First + P::count>(data + i * P::stride, in, (node << P::count) + i, table);
      }
    }
  }

  // Inverse.

  template <size_t Layer>
  RINGFENCE_INLINE static void gentleman_sande(V& a, V& b, const Twiddle& w) {
    constexpr Magnitude bound = 2 * down.bound[Layer];
    const V difference = L::subtract(a, b);
    a = L::template fit<bound, down.room>(L::add(a, b));
    b = L::template fit<Model::twiddled(bound), down.room>(L::multiply(difference, w));
  }

  /// Layers `First` + `Depth` - 1 and down of a pass, but not layer 0.
  template <size_t First, size_t Count, size_t Unit, size_t Depth = Count>
  RINGFENCE_INLINE static void inverse_layers(V* x, size_t node, const Inverse& table) {
    if constexpr (Depth > 0 && First + Depth > 1) {
      constexpr size_t half = Unit << (Count - Depth);
      RINGFENCE_UNROLL
      for (size_t block = 0; block < (size_t{1} << (Depth - 1)); ++block) {
        const Twiddle w = L::broadcast(table, (node << (Depth - 1)) + block);
        RINGFENCE_UNROLL
        for (size_t i = 0; i < half; ++i) {
          V* a = x + 2 * half * block + i;
          gentleman_sande<First + Depth - 1>(a[0], a[half], w);
        }
      }
      inverse_layers<First, Count, Unit, Depth - 1>(x, node, table);
    }
  }

  /// Layer 0 with the final scaling: see `LastLayer`.
  RINGFENCE_INLINE static void finish(Zq<q>* out, const V* x, size_t first_factor) {
    using P = Pass<0>;
    const Last& factors = constant_table<Last>;
    const Twiddle of_sum = L::broadcast(factors, first_factor + Last::of_sum);
    if constexpr (layers == 0) {
      for (size_t i = 0; i < P::registers; ++i) {
        L::template write<Model::twiddled(down.room)>(out + P::position(i),
                                                      L::multiply(x[i], of_sum));
      }
    } else {
      constexpr Magnitude bound = Model::twiddled(2 * down.bound[0]);
      const Twiddle of_difference = L::broadcast(factors, first_factor + Last::of_difference);
      RINGFENCE_UNROLL
      for (size_t i = 0; i < P::registers / 2; ++i) {
        const V difference = L::subtract(x[i], x[P::registers / 2 + i]);
        const V low = L::multiply(L::add(x[i], x[P::registers / 2 + i]), of_sum);
        Zq<q>* to = out + P::position(i);
        if constexpr (trinomial) {
          const V correction =
              L::multiply(difference, L::broadcast(factors, first_factor + Last::correction));
          L::template write<L::sum_bound(bound, bound)>(
              to, L::template combine<bound, bound, true>(low, correction));
        } else {
          L::template write<bound>(to, low);
        }
        L::template write<bound>(to + n / 2, L::multiply(difference, of_difference));
      }
    }
  }

  /// Inverts the block at `start`, which is that of node `node` in layer `First`.
  template <size_t First>
  static void inverse_node(const InverseJob& job, size_t start, size_t node) {
    using P = Pass<First>;
    if constexpr (!P::innermost) {
      for (size_t i = 0; i < P::children; ++i) {
        inverse_node<First + P::count>(job, start + i * P::stride, (node << P::count) + i);
      }
    }
    const auto [out, work, in, table, last_layer] = job;
    for (size_t offset = start; offset < start + P::stride; offset += P::group * width) {
      V x[P::registers];
      RINGFENCE_UNROLL
      for (size_t i = 0; i < P::registers; ++i) {
        const size_t at = P::position(i) + offset;
        if constexpr (P::innermost) {
          x[i] = L::template fit<spectrum_bound<q>, down.room>(L::read(in + at));
        } else {
          x[i] = load<typename L::Entry>(work + at);
        }
      }
      if constexpr (P::tail) inner_layers<true>(x, node, table);
      inverse_layers<First, P::count, P::group>(x, node, table);
      if constexpr (First == 0) {
        finish(out + offset, x, last_layer);
      } else {
        RINGFENCE_UNROLL
        for (size_t i = 0; i < P::registers; ++i) store(work + P::position(i) + offset, x[i]);
      }
    }
  }
};

template <class Ring>
RINGFENCE_KERNEL void forward_transform(Isa /*isa*/, LaneWord<Ring::q>* out,
                                        const Zq<Ring::q>* in) {
  Transform<Ring>::forward(out, in);
}

template <class Ring>
RINGFENCE_KERNEL void inverse_transform(Isa /*isa*/, Zq<Ring::q>* out, LaneWord<Ring::q>* work,
                                        const LaneWord<Ring::q>* in, bool of_products) {
  Transform<Ring>::inverse(out, work, in, of_products);
}

template <class Ring>
u32 twiddle_flaws(Isa isa) {
  using Model = typename Lanes<Ring::q>::Model;
  return table_flaws<constant_table<Twiddles<Ring, Model, false>>,
                     constant_table<Twiddles<Ring, Model, true>>,
                     constant_table<LastLayer<Ring, Model>>>(isa);
}
