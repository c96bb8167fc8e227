// The forward and inverse transform, for registers of any width, and for rings that are known at
// compile time or only at run time.
//
// A *pass* loads a few registers, runs several layers on them and stores them. Passes recurse depth
// first, so each works on data that the one before left in the cache. The innermost, the *tail*,
// goes on with the layers whose butterflies lie within a pair of registers.
//
// Forward: coefficients below q in magnitude in, words within `lazy_bound` out. Inverse: such words
// in, canonical coefficients out.

/// A butterfly is a long chain, so a pass holds as many of them as fit in half the registers.
inline constexpr size_t most_per_pass = std::bit_width(Isa::registers / 2) - 1;

/// The words from one group of registers to the next, and from one member of a group to the next.
struct Spacing {
  size_t groups;
  size_t members;
};

/// The two spectra of a *fused* product, which the inverse transform multiplies as it reads them.
/// They are in the tail's last arrangement: each pair of vectors has its even entries first.
template <class Word>
struct Factors {
  const Word* first;
  const Word* second;
};

/// `P` describes a pass. These are constants:
///   Arithmetic, registers, trinomial
///   most_layers, most_inner   at least `count` and `inner`; a tail has all of `most_layers`
///   may_be_first              unless `first` is false
///   fused                     whether it is part of a product; see `Factors`
///   group                     how many registers form a group
///   step, span                it runs at each multiple of `step` words below `span`
/// And these are constants only if the ring is one:
///   count, inner              the layers across registers, and within them
///   first, innermost          whether it has layer 0, and the last layer
///   canonical                 whether a spectrum is to be canonical
///   spacing()                 where the registers lie
///   rule<Place, Depth>()      whether to reduce there, in the pass's layer `Depth`
template <class P, class = std::make_index_sequence<P::most_layers>,
          class = std::make_index_sequence<P::most_inner>>
class Passes;

template <class P, size_t... Outer, size_t... Inner>
class Passes<P, std::index_sequence<Outer...>, std::index_sequence<Inner...>> {
  using A = typename P::Arithmetic;
  using M = typename A::Model;
  using V = typename A::V;
  using Twiddle = typename A::Twiddle;
  using Word = typename M::Word;
  static constexpr size_t registers = P::registers;
  /// The trinomial ring's innermost layers work on triples of registers.
  static constexpr size_t unit = P::trinomial ? 3 : 1;

 public:
  /// Transforms the block of node `node`, at `data`. Only the first pass reads `in`.
  template <class In, class Table>
  RINGFENCE_INLINE static void forward(const P& pass, M m, Word* data, const In* in,
                                       [[maybe_unused]] size_t node, const Table& table) {
    for (size_t offset = 0; offset < P::span; offset += P::step) {
      V x[registers];
      if constexpr (sizeof(In) == sizeof(Word)) {
        take(pass, x, (pass.first ? static_cast<const void*>(in + offset) : data + offset));
        if (pass.first) enter(x);
      } else if (pass.first) {
        widen(pass, x, in + offset);
      } else {
        take(pass, x, data + offset);
      }
      (void)(forward_layer<Outer>(pass, m, x, node, table) && ...);
      if (pass.innermost) {
        if (P::most_inner > 0 && pass.inner > 0) {
          regroup<false>(x);
          (void)(inner_layer<false, Inner + 1>(pass, m, x, node, table) && ...);
          regroup<true>(x);
        }
        fit<registers, 0>(pass.template rule<Place::spectrum>(), m, x);
        leave(m, x, pass.canonical);
      }
      put(pass, data + offset, x);
    }
  }

  /// Inverts the block at `work`. The innermost pass reads `in.first`, and the first writes `out`,
  /// with the factors of `last` from entry `scaling` on.
  template <class Out, class Table, class Last>
  RINGFENCE_INLINE static void inverse(const P& pass, M m, Out* out, Word* work, Factors<Word> in,
                                       [[maybe_unused]] size_t node, const Table& table,
                                       const Last& last, [[maybe_unused]] size_t scaling) {
    for (size_t offset = 0; offset < P::span; offset += P::step) {
      V x[registers];
      take(pass, x, (pass.innermost ? in.first : work) + offset);
      if (pass.innermost) {
        enter(x);
        if constexpr (P::fused) multiply(pass, x, in.second + offset);
        fit<registers, 0>(pass.template rule<Place::entry>(), m, x);
        if (P::most_inner > 0 && pass.inner > 0) {
          regroup<false>(x);
          (inner_layer<true, P::most_inner - Inner>(pass, m, x, node, table), ...);
          regroup<true>(x);
        }
      }
      (inverse_layer<P::most_layers - 1 - Outer>(pass, m, x, node, table), ...);
      if constexpr (P::may_be_first) {
        if (pass.first) finish(pass, m, x, last, scaling);
      }
      if constexpr (sizeof(Out) == sizeof(Word)) {
        put(pass, (pass.first ? static_cast<void*>(out + offset) : work + offset), x);
      } else if (pass.first) {
        narrow(pass, out + offset, x);
      } else {
        put(pass, work + offset, x);
      }
    }
  }

 private:
  RINGFENCE_INLINE static size_t position(size_t i, Spacing spacing) {
    return i / P::group * spacing.groups + i % P::group * spacing.members;
  }

  // Between passes, values wait as they are in their registers. Before `enter` and after `leave`,
  // those hold the bits of words.
  RINGFENCE_INLINE static void take(const P& pass, V* x, const void* from) {
    const Spacing spacing = pass.spacing();
    from = anchor(from);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i) {
      x[i] = load<typename M::Entry>(static_cast<const Word*>(from) + position(i, spacing));
    }
  }
  RINGFENCE_INLINE static void put(const P& pass, void* to, const V* x) {
    const Spacing spacing = pass.spacing();
    to = anchor(to);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i)
      store(static_cast<Word*>(to) + position(i, spacing), x[i]);
  }
  RINGFENCE_INLINE static void enter([[maybe_unused]] V* x) {
    if constexpr (!std::is_same_v<V, Vec<Word>>) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < registers; ++i) x[i] = A::enter(Vec<Word>(x[i]));
    }
  }
  RINGFENCE_INLINE static void leave(M m, V* x, bool canonical) {
    if constexpr (!std::is_same_v<V, Vec<Word>>) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < registers; ++i) x[i] = V(A::leave(x[i]));
    }
    if (!canonical || requires { A::never_negative; }) return;
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i) {
      x[i] = V(add_if_negative(Vec<Word>(x[i]), splat(static_cast<Word>(m.q))));
    }
  }

  RINGFENCE_INLINE static void multiply(const P& pass, V* x, const Word* other) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i) {
      typename P::Product product{};
      product.add(x[i], A::enter(load<Word>(other + position(i, pass.spacing()))));
      x[i] = product.result();
    }
  }

  // `take` and `put` for coefficients that are narrower than the lanes.
  template <class In>
  RINGFENCE_INLINE static void widen(const P& pass, V* x, const In* from) {
    const Spacing spacing = pass.spacing();
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i) {
      x[i] = A::enter(load_widened<Word, typename In::Word>(from + position(i, spacing)));
    }
  }
  template <class Out>
  RINGFENCE_INLINE static void narrow(const P& pass, Out* to, const V* x) {
    const Spacing spacing = pass.spacing();
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers; ++i) {
      store_narrowed<typename Out::Word>(to + position(i, spacing), Vec<Word>(x[i]));
    }
  }

  /// Applies `rule` to the left (0) or right (1) operands of butterflies that span `Half`
  /// registers.
  template <size_t Half, size_t Side, class Rule>
  RINGFENCE_INLINE static void fit([[maybe_unused]] Rule rule, [[maybe_unused]] M m,
                                   [[maybe_unused]] V* x) {
    if constexpr (Rule::possible) {
      if (!rule.needed) return;
      constexpr size_t count = Half == registers ? registers : registers / 2;
      RINGFENCE_UNROLL
      for (size_t i = 0; i < count; ++i) {
        V& value = x[(2 * (i / Half) + Side) * Half + i % Half];
        value = A::template reduce<Rule::bound>(value, m);
      }
    }
  }

  template <class Table>
  RINGFENCE_INLINE static Twiddle broadcast(const Table& table, size_t i) {
    return A::uniform_twiddle(splat(table.factor[i]), splat(table.helper[i]));
  }

  template <size_t Step, class Entry>
  RINGFENCE_INLINE static Twiddle spread_twiddle(const Entry* factors, const Entry* helpers) {
    if constexpr (requires { A::Helper::template of_spread<Step>(helpers); }) {
      return {spread<Step>(factors), A::Helper::template of_spread<Step>(helpers)};
    } else {
      return A::twiddle(spread<Step>(factors), spread<Step>(helpers));
    }
  }

  template <bool Inverted>
  RINGFENCE_INLINE static void butterfly(M m, V& a, V& b, const Twiddle& w) {
    const V right = Inverted ? b : A::multiply(b, w, m);
    b = A::subtract(a, right);
    a = A::add(a, right);
    if constexpr (Inverted) b = A::multiply(b, w, m);
  }

  template <bool Inverted, size_t Depth, class Table>
  RINGFENCE_INLINE static void layer(M m, V* x, size_t node, const Table& table) {
    constexpr size_t half = registers >> (Depth + 1);
    RINGFENCE_UNROLL
    for (size_t block = 0; block < (size_t{1} << Depth); ++block) {
      const Twiddle w = A::uniform_twiddle(splat_entry<Depth>(table.factor, node, block),
                                           splat_entry<Depth>(table.helper, node, block));
      RINGFENCE_UNROLL
      for (size_t k = 0; k < half; ++k) {
        // Forward, the next layer multiplies the later ones, so they go first.
        const size_t i = 2 * half * block + (Inverted ? k : half - 1 - k);
        butterfly<Inverted>(m, x[i], x[half + i], w);
      }
    }
  }

  /// The trinomial's two factors are not X^k - w and X^k + w.
  template <class Table>
  RINGFENCE_INLINE static void split_trinomial(M m, V* x, const Table& table) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers / 2; ++i) {
      const V upper = x[registers / 2 + i];
      x[registers / 2 + i] = A::add(x[i], A::multiply(upper, broadcast(table, 0), m));
      x[i] = A::add(x[i], A::multiply(upper, broadcast(table, 1), m));
    }
  }

  /// False if the pass has no such layer.
  template <size_t Depth, class Table>
  RINGFENCE_INLINE static bool forward_layer(const P& pass, M m, V* x, size_t node,
                                             const Table& table) {
    if (Depth > 0 && Depth == pass.count) return false;
    fit<(registers >> (Depth + 1)), 0>(pass.template rule<Place::left, Depth>(), m, x);
    if (P::trinomial && Depth == 0 && pass.first) {
      if constexpr (P::trinomial && Depth == 0) split_trinomial(m, x, table);
    } else {
      layer<false, Depth>(m, x, node, table);
    }
    return true;
  }

  /// Layer 0 of the ring is left to `finish`.
  template <size_t Depth, class Table>
  RINGFENCE_INLINE static void inverse_layer(const P& pass, M m, V* x, size_t node,
                                             const Table& table) {
    if (Depth == 0 ? pass.first : Depth >= pass.count) return;
    layer<true, Depth>(m, x, node, table);
    fit<(registers >> (Depth + 1)), 0>(pass.template rule<Place::sum, Depth>(), m, x);
    fit<(registers >> (Depth + 1)), 1>(pass.template rule<Place::product, Depth>(), m, x);
  }

  template <size_t From, size_t To>
  RINGFENCE_INLINE static void rearrange_pairs(V* x) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < registers / 2; ++i) {
      V* a = x + i / unit * unit + i;
      rearrange<From, To>(a[0], a[unit]);
    }
  }

  /// The layer of arrangement `Step`, which is the last if this gives false. A forward one finds
  /// arrangement `Step` - 1, and an inverse one leaves it. Beyond the last is arrangement 0.
  template <bool Inverted, size_t Step, class Table>
  RINGFENCE_INLINE static bool inner_layer(const P& pass, M m, V* x, size_t node,
                                           const Table& table) {
    constexpr size_t pairs = registers / (2 * unit);
    constexpr size_t depth = P::most_layers - 1 + Step;
    const bool deepest = Step == P::most_inner || Step == pass.inner;
    if constexpr (Inverted) {
      if (Step > pass.inner) return true;
      if (deepest && !P::fused) rearrange_pairs<0, Step>(x);
    } else {
      rearrange_pairs<Step - 1, Step>(x);
      fit<unit, 0>(pass.template rule<Place::left, depth>(), m, x);
    }
    RINGFENCE_UNROLL
    for (size_t pair = 0; pair < pairs; ++pair) {
      const size_t i = (node * pairs + (anchors ? 0 : pair)) << Step;
      const size_t offset = anchors ? pair << Step : 0;
      const Twiddle w = spread_twiddle<Step>(anchor(table.factor + i) + offset,
                                             anchor(table.helper + i) + offset);
      RINGFENCE_UNROLL
      for (size_t k = 2 * unit * pair; k < 2 * unit * pair + unit; ++k) {
        butterfly<Inverted>(m, x[k], x[unit + k], w);
      }
    }
    if constexpr (Inverted) {
      fit<unit, 0>(pass.template rule<Place::sum, depth>(), m, x);
      fit<unit, 1>(pass.template rule<Place::product, depth>(), m, x);
      rearrange_pairs<Step, Step - 1>(x);
    } else if (deepest) {
      if constexpr (!P::fused) rearrange_pairs<Step, 0>(x);
      return false;
    }
    return true;
  }

  template <bool Join>
  RINGFENCE_INLINE static void regroup([[maybe_unused]] V* x) {
    if constexpr (P::trinomial && P::most_inner > 0) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < registers; i += 3) Join ? join_triples(x + i) : split_triples(x + i);
    }
  }

  /// Layer 0 with the final scaling: see `fill_last_layer`.
  template <class Last>
  RINGFENCE_INLINE static void finish(const P& pass, M m, V* x, const Last& last, size_t scaling) {
    constexpr size_t half = P::most_layers == 0 ? registers : registers / 2;
    [[maybe_unused]] V corrections[registers];
    RINGFENCE_UNROLL
    for (size_t i = 0; i < half; ++i) {
      if constexpr (P::most_layers > 0) {
        const V difference = A::subtract(x[i], x[half + i]);
        x[i] = A::add(x[i], x[half + i]);
        x[half + i] = A::multiply(difference, broadcast(last, scaling + Scaling::of_difference), m);
        if constexpr (P::trinomial) {
          corrections[i] =
              A::multiply(difference, broadcast(last, scaling + Scaling::correction), m);
        }
      }
      x[i] = A::multiply(x[i], broadcast(last, scaling + Scaling::of_sum), m);
    }
    if constexpr (P::trinomial) {
      fit<half, 0>(pass.template rule<Place::parts>(), m, x);
      fit<half, 0>(pass.template rule<Place::parts>(), m, corrections);
      RINGFENCE_UNROLL
      for (size_t i = 0; i < half; ++i) x[i] = A::subtract(x[i], corrections[i]);
    }
    fit<half, 0>(pass.template rule<Place::low>(), m, x);
    if constexpr (P::most_layers > 0) fit<half, 1>(pass.template rule<Place::high>(), m, x);
    leave(m, x, true);
  }
};

/// The layers of the next pass, when `left` are to be spread evenly over passes of up to `most`.
/// The rows of a large block all meet in one set of the cache, which has room for eight.
constexpr size_t layers_of_pass(size_t left, size_t most, size_t block_bytes) {
  if (block_bytes > size_t{128} * 1024) most = std::min<size_t>(most, 3);
  return left == 0 ? 0 : left / ((left + most - 1) / most);
}
