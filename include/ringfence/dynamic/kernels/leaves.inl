// Products of the spectra of a ring that is known only at run time, leaf by leaf.

/// The steps of a sum of products, on `Count` registers at a time.
template <class M, size_t Count>
struct LeafSteps {
  using A = ArithmeticOf<M>;
  using V = typename A::V;
  using Word = typename M::Word;
  using Entry = typename M::Entry;

  RINGFENCE_INLINE static void reduce(M m, V* x) {
    RINGFENCE_UNROLL
    for (size_t k = 0; k < Count; ++k) x[k] = A::template reduce<M::limit>(x[k], m);
  }
  RINGFENCE_INLINE static void read(V* x, const u8* from) {
    RINGFENCE_UNROLL
    for (size_t k = 0; k < Count; ++k) x[k] = A::enter(load<Word>(from + k * sizeof(V)));
  }
  /// The constants of the leaves from `leaf` on.
  RINGFENCE_INLINE static typename A::Twiddle gamma(const RingTables& ring, size_t leaf) {
    const TableView<Entry> table = ring.leaf.as<Entry>();
    return A::twiddle(load<Entry>(table.factor + leaf), load<Entry>(table.helper + leaf));
  }

  /// Gives the words of a finished sum.
  RINGFENCE_INLINE static void conclude(M m, const RingTables& ring, LeafPlan plan,
                                        Vec<Word>* words, V* sum) {
    if (M::radix_bits != 0 && plan.exact) {
      const TableView<Entry> last = ring.last.as<Entry>();
      const auto radix =
          A::uniform_twiddle(splat(last.factor[Scaling::size]), splat(last.helper[Scaling::size]));
      RINGFENCE_UNROLL
      for (size_t k = 0; k < Count; ++k) sum[k] = A::multiply(sum[k], radix, m);
    }
    if (plan.at_end) reduce(m, sum);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < Count; ++k) words[k] = A::leave(sum[k]);
    if (!plan.exact) return;
    RINGFENCE_UNROLL
    for (size_t k = 0; k < Count; ++k) {
      words[k] = add_if_negative(words[k], splat(static_cast<Word>(m.q)));
    }
  }
};

/// Σ a_t ∘ b_t for leaves of a low degree `D`, which stay in registers.
template <class M, size_t D>
RINGFENCE_KERNEL void multiply_small_leaves(const RingTables& ring, LeafPlan plan, u8* out,
                                            const TermList& list) {
  using A = ArithmeticOf<M>;
  using V = typename A::V;
  constexpr size_t width = lanes<typename M::Word>;
  constexpr size_t held = D > 1 ? D : width == 1 || M::radix_bits >= 64 ? 1 : 2;
  using Steps = LeafSteps<M, held>;
  const M m = ring.model.as<M>();
  const TermList terms = list;
  const size_t end = ring.n * sizeof(typename M::Word);
  for (size_t at = 0, leaf = 0; at < end; at += held * sizeof(V), leaf += width) {
    V sum[held]{};
    size_t t = 0;
    do {
      V x[held];
      V y[2 * held];  // the second operand times γ, and then as it is
      V c[held];
      Steps::read(x, terms.a[t] + terms.offset + at);
      Steps::read(y + held, terms.b[t] + terms.offset + at);
      split_leaves<D>(x);
      split_leaves<D>(y + held);
      if (plan.tight) {
        Steps::reduce(m, x);
        Steps::reduce(m, y + held);
      }
      RINGFENCE_UNROLL
      for (size_t k = 1; k < D; ++k) y[k] = A::multiply(y[held + k], Steps::gamma(ring, leaf), m);
      RINGFENCE_UNROLL
      for (size_t k = 0; k < held; ++k) {
        typename A::Wide wide{};
        RINGFENCE_UNROLL
        for (size_t i = 0; i < (D > 1 ? D : 0); ++i) A::accumulate(wide, y[held + k - i], x[i], m);
        c[k] = D > 1 ? A::fold(wide, m) : A::product(x[k], y[held + k], m);
      }
      if (plan.tight) Steps::reduce(m, c);
      if (t > 0) Steps::reduce(m, sum);
      RINGFENCE_UNROLL
      for (size_t k = 0; k < held; ++k) sum[k] = A::add(sum[k], c[k]);
    } while (++t < terms.count);
    Vec<typename M::Word> words[held];
    Steps::conclude(m, ring, plan, words, sum);
    join_leaves<D>(words);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < held; ++k) store(out + at + k * sizeof(V), words[k]);
  }
}

/// Leaves of any degree wait in memory, in one *plane* of so many registers for each coefficient.
inline constexpr size_t plane_size = Isa::vector_bytes == 0 ? 1 : 4;

/// Moves `count` registers' worth of leaves from a spectrum to planes, or back if `Join`.
template <class Word, size_t D, bool Join>
RINGFENCE_KERNEL void regroup_leaves(u8* to, const u8* from, size_t count) {
  constexpr size_t size = sizeof(Vec<Word>);
  RINGFENCE_KEEP_LOOP
  for (size_t j = 0; j < count; ++j) {
    Vec<Word> x[D];
    RINGFENCE_UNROLL
    for (size_t k = 0; k < D; ++k)
      x[k] = load<Word>(from + size * (Join ? k * plane_size + j : j * D + k));
    if constexpr (Isa::vector_bytes != 0) Join ? join_leaves<D>(x) : split_leaves<D>(x);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < D; ++k) store(to + size * (Join ? j * D + k : k * plane_size + j), x[k]);
  }
}

/// Σ a_t ∘ b_t for leaves of any degree that vectors take.
template <class M>
class PlaneProducts {
  using Steps = LeafSteps<M, plane_size>;
  using A = ArithmeticOf<M>;
  using V = typename A::V;
  using Word = typename M::Word;
  using Plane = V[plane_size];
  static constexpr size_t width = lanes<Word>;

 public:
  RINGFENCE_KERNEL static void run(const RingTables& ring, LeafPlan plan, u8* out,
                                   const TermList& terms) {
    const M m = ring.model.as<M>();
    const size_t d = ring.leaf_degree;
    // A ring too small to fill a plane leaves the rest of it zero.
    const size_t count = (std::min)(plane_size, ring.leaves / width);
    Plane room[4 * max_vector_leaf];
    if (count < plane_size) std::memset(room, 0, 4 * d * sizeof(Plane));
    Plane* const x = room;
    Plane* const y = room + 2 * d;  // before it is the same times γ
    Plane* const sum = room + 3 * d;
    for (size_t leaf = 0; leaf < ring.leaves; leaf += plane_size * width) {
      const size_t at = leaf * d * sizeof(Word);
      for (size_t t = 0; t < terms.count; ++t) {
        ring.split(bytes(x), terms.a[t] + terms.offset + at, count);
        ring.split(bytes(y), terms.b[t] + terms.offset + at, count);
        if (M::radix_bits == 0 || plan.tight) {
          RINGFENCE_KEEP_LOOP
          for (size_t k = 0; k < 2 * d; ++k) enter(m, plan, k < d ? x[k] : y[k - d]);
        }
        for (size_t k = 1; k < d; ++k) {
          RINGFENCE_UNROLL
          for (size_t j = 0; j < plane_size; ++j) {
            (y - d)[k][j] = A::multiply(y[k][j], Steps::gamma(ring, leaf + j * width), m);
          }
        }
        for (size_t k = 0; k < d; ++k) {
          Plane c;
          convolve(m, plan, c, x, y + k, d);
          RINGFENCE_UNROLL
          for (size_t j = 0; j < plane_size; ++j) {
            if (t > 0) c[j] = A::add(c[j], sum[k][j]);
          }
          if (t + 1 < terms.count) {
            Steps::reduce(m, c);
            std::memcpy(sum[k], c, sizeof c);
          } else {
            Vec<Word> words[plane_size];
            Steps::conclude(m, ring, plan, words, c);
            RINGFENCE_UNROLL
            for (size_t j = 0; j < plane_size; ++j) store(sum[k] + j, words[j]);
          }
        }
      }
      ring.join(out + at, bytes(sum), count);
    }
  }

 private:
  RINGFENCE_INLINE static u8* bytes(Plane* planes) { return reinterpret_cast<u8*>(planes); }

  RINGFENCE_INLINE static void enter(M m, LeafPlan plan, Plane& words) {
    Plane x;
    Steps::read(x, bytes(&words));
    if (plan.tight) Steps::reduce(m, x);
    RINGFENCE_UNROLL
    for (size_t j = 0; j < plane_size; ++j) words[j] = x[j];
  }

  /// Σ x[i]·y[-i]. 64-bit lanes that reduce each product have room for only one beside the sum.
  RINGFENCE_INLINE static void convolve(M m, LeafPlan plan, Plane& c, const Plane* x,
                                        const Plane* y, size_t d) {
    constexpr bool widest = sizeof(Word) == 8 && (width == 1 || M::radix_bits == 0);
    std::conditional_t<widest, V, typename A::Wide> sum[plane_size]{};
    RINGFENCE_KEEP_LOOP
    for (const Plane* const end = x + d; x != end; ++x, --y) {
      RINGFENCE_UNROLL
      for (size_t j = 0; j < plane_size; ++j) {
        if constexpr (widest) sum[j] = A::add(sum[j], A::product((*x)[j], (*y)[j], m));
        if constexpr (!widest) A::accumulate(sum[j], (*x)[j], (*y)[j], m);
      }
      if constexpr (widest) {
        if (plan.tight) Steps::reduce(m, sum);
      }
    }
    RINGFENCE_UNROLL
    for (size_t j = 0; j < plane_size; ++j) {
      if constexpr (widest) c[j] = sum[j];
      if constexpr (!widest) c[j] = A::fold(sum[j], m);
    }
    if (!widest && plan.tight) Steps::reduce(m, c);
  }
};

template <class M, size_t D>
void choose_leaves(TransformKernels& kernels) {
  using Word = typename M::Word;
  if constexpr (D == 1 || (D <= 3 && sizeof(Word) == 2 && Isa::vector_bytes != 0)) {
    kernels.leaves = multiply_small_leaves<M, D>;
  } else {
    kernels.leaves = PlaneProducts<M>::run;
    kernels.split = regroup_leaves<Word, D, false>;
    kernels.join = regroup_leaves<Word, D, true>;
  }
}

/// It leaves the kernels null unless the degree is one of `D`.
template <class M, size_t... D>
void choose_leaves(TransformKernels& kernels, size_t degree) {
  ((degree == D ? choose_leaves<M, D>(kernels) : void()), ...);
}
