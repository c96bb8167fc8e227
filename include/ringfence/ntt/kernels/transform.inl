// The passes of a ring that is known at compile time.

/// A reduction that the compiler decides, and proves sufficient.
template <class Model, Fit Where>
struct FixedRule {
  static constexpr u64 bound = Where.bound;
  static constexpr bool needed = Where.needed();
  static constexpr bool possible = needed;
  static_assert(bound <= Model::limit, "A lazy value may have overflowed its lane.");
  static_assert(!needed || Model::reduced(bound) <= Where.room,
                "A reduction does not make enough room.");
};

/// The transforms in arithmetic `A`, whose spectra are within `Bound`. If they are `Fused`, they
/// serve only `multiply`.
template <class Ring, class A = Arithmetic<Ring::q>, u64 Bound = spectrum_bound<Ring::q>,
          bool Fused = false>
class Transform {
  static constexpr u64 q = Ring::q;
  using M = typename A::Model;
  using Word = typename M::Word;
  using Forward = Twiddles<Ring, M, false>;
  using Inverse = Twiddles<Ring, M, true>;

  static constexpr size_t n = Ring::n;
  static constexpr size_t layers = Ring::layers;
  static constexpr size_t width = lanes<Word>;
  static constexpr bool triples = Ring::shape == Shape::trinomial;

  /// The layers whose butterflies join whole registers.
  static constexpr size_t outer = std::min<size_t>(layers, complete_layers(n / width));
  static constexpr size_t tail_layers =
      outer == layers ? 0 : std::min<size_t>(outer, most_per_pass - (triples ? 2 : 0));
  static constexpr size_t tail_start = outer - tail_layers;

  using LeafProduct = ProductSum<Lanes<q, A>, 1, Bound, Bound>;
  static constexpr Schedule<layers> schedule{M{}, layers, triples, Bound,
                                             Fused ? u64{LeafProduct::bound} : Bound};

  /// The pass that starts at layer `First`, as `Passes` wants it.
  template <size_t First>
  struct Pass {
    using Arithmetic = A;
    using Product = LeafProduct;
    static constexpr bool trinomial = triples;
    static constexpr bool fused = Fused;
    static constexpr bool canonical = false;
    static constexpr bool first = First == 0;
    static constexpr bool may_be_first = first;
    static constexpr bool tail = layers > outer&& First == tail_start;
    static constexpr size_t inner = tail ? layers - outer : 0;
    static constexpr size_t most_inner = inner;
    static constexpr size_t count =
        tail ? tail_layers
             : layers_of_pass(tail_start - First, most_per_pass, (n >> First) * sizeof(Word));
    static constexpr size_t most_layers = count;
    static constexpr size_t children = size_t{1} << count;
    static constexpr size_t stride = (n >> First) / children;
    /// How many neighbouring registers of each child are worked on together.
    static constexpr size_t group =
        tail         ? n / even_part(n)
        : width == 1 ? 1
                     : std::min<size_t>(even_part(stride / width), 1U << (most_per_pass - count));
    static constexpr size_t step = group * width;
    static constexpr size_t registers = group * children;
    static constexpr bool innermost = tail || First + count == layers;

    static constexpr size_t span = stride;

    RINGFENCE_INLINE static constexpr Spacing spacing() { return {stride, width}; }
    template <Place Where, size_t Depth = 0>
    RINGFENCE_INLINE static constexpr auto rule() {
      return FixedRule<M, schedule.at(Where, First + Depth)>{};
    }
  };

  /// What the passes of an inverse transform share.
  struct InverseJob {
    Zq<q>* out;
    Word* work;
    Factors<Word> in;
    const Inverse& twiddles;
    size_t scaling;
  };

 public:
  static void forward(Word* out, const Zq<q>* in) {
    forward_node<0>(out, in, 1, table_for<Forward, n>());
  }

  /// `work` has room for n words, and may be `in` or the memory of `out`.
  static void inverse(Zq<q>* out, Word* work, const Word* in, bool of_products) {
    inverse_node<0>(
        {out, work, {in, in}, table_for<Inverse, n>(), of_products ? Scaling::for_products : 0}, 0,
        1);
  }

  /// f·g, for leaves of degree 1, by way of n words at each of `f_hat` and `g_hat`. The first may
  /// be the memory of `out`, which may be `f` or `g`. `watch(factors, start, count)` is shown each
  /// block of the two spectra before it is multiplied.
  template <class Watch>
  static void multiply(Zq<q>* out, Word* f_hat, Word* g_hat, const Zq<q>* f, const Zq<q>* g,
                       Watch& watch) {
    const InverseJob job{
        out, f_hat, {f_hat, g_hat}, table_for<Inverse, n>(), Scaling::for_products};
    multiply_node<0>({job, g_hat, f, g, table_for<Forward, n>()}, 0, 1, watch);
  }

 private:
  struct ProductJob {
    const InverseJob& inverse;
    Word* g_hat;
    const Zq<q>* f;
    const Zq<q>* g;
    const Forward& twiddles;
  };

  /// Depth first, so that both transforms, the product and the way back find a block in the cache.
  template <size_t First, class Watch>
  static void multiply_node(const ProductJob& job, size_t start, size_t node, Watch& watch) {
    using P = Pass<First>;
    constexpr size_t block = n >> First;
    constexpr bool whole = P::innermost || block * sizeof(Word) <= 8192;
    Word* const f_hat = job.inverse.work + start;
    Word* const g_hat = job.g_hat + start;
    forward_node<First, whole>(g_hat, job.g, node, job.twiddles);  // first, since `out` may be `g`
    forward_node<First, whole>(f_hat, job.f, node, job.twiddles);
    if constexpr (whole) {
      watch(Factors<Word>{f_hat, g_hat}, start, block);
    } else {
      for (size_t i = 0; i < P::children; ++i) {
        multiply_node<First + P::count>(job, start + i * P::stride, (node << P::count) + i, watch);
      }
    }
    inverse_node<First, whole>(job.inverse, start, node);
  }

  /// Transforms the block of node `node` in layer `First`: the `Whole` way, or by one pass.
  template <size_t First, bool Whole = true>
  static void forward_node(Word* data, const Zq<q>* in, size_t node, const Forward& table) {
    using P = Pass<First>;
    Passes<P>::forward({}, {}, data, in, node, table);
    if constexpr (Whole && !P::innermost) {
      for (size_t i = 0; i < P::children; ++i) {
        forward_node<First + P::count>(data + i * P::stride, in, (node << P::count) + i, table);
      }
    }
  }

  /// Likewise inverts the block at `start`.
  template <size_t First, bool Whole = true>
  static void inverse_node(const InverseJob& job, size_t start, size_t node) {
    using P = Pass<First>;
    if constexpr (Whole && !P::innermost) {
      for (size_t i = 0; i < P::children; ++i) {
        inverse_node<First + P::count>(job, start + i * P::stride, (node << P::count) + i);
      }
    }
    Passes<P>::inverse({}, {}, job.out, job.work + start,
                       {job.in.first + start, job.in.second + start}, node, job.twiddles,
                       constant_table<LastLayer<Ring, M>>, job.scaling);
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
