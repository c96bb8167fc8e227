// The sums behind a checksum, plus `checksum_bias`. Each returns zero unless it saw something that
// cannot be: a weight of zero, or a value outside its range.

/// Adds up all lanes whose positions agree mod `Keep`, and writes those totals `Spacing` apart.
template <u64 q, u64 Bound, size_t Keep, size_t Spacing, size_t Width = SumLanes<q>::width>
RINGFENCE_INLINE void write_totals(Zq<q>* out, typename SumLanes<q>::V x) {
  using L = SumLanes<q>;
  if constexpr (Width > Keep) {
    constexpr u64 room = L::Model::limit / 2;
    x = L::template fit<Bound, room>(x);
    write_totals<q, 2 * L::fitted(Bound, room), Keep, Spacing, Width / 2>(
        out, L::add(x, swap_lanes<Width / 2>(x)));
  } else if constexpr (L::width == 1) {
    L::template write<Bound>(out, x);
  } else {
    const auto words = L::template canonical<Bound>(x);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < Keep; ++k) {
      out[k * Spacing] = Zq<q>::from_canonical(static_cast<u64>(words[k]));
    }
  }
}

/// The sums of a polynomial or a spectrum, in the arithmetic of its lanes.
template <class Ring, size_t Point, class T>
class ModularSums {
  static constexpr u64 q = Ring::q;
  using L = SumLanes<q>;
  using V = typename L::V;
  using Word = typename L::Word;
  using Term = Summand<Ring, T>;
  using Range = RangeTest<Word, Term::lowest, Term::largest>;
  static constexpr size_t d = Ring::leaf_degree;
  static constexpr size_t width = L::width;
  static constexpr size_t repeat = width == 1 ? 1 : d;

  /// A column is every so many registers: those in which each lane keeps its position in the leaf.
  static constexpr size_t columns = width == 1 ? d : d / even_part(d);
  static constexpr size_t together = width == 1 ? 1 : columns;
  /// Long multiplications take turns between two sums.
  static constexpr size_t ways = width > 1 && columns == 1 && sizeof(Word) == 8 ? 2 : 1;
  /// Weights of coefficients are powers, so each block can take those of the first, and then one
  /// of its own. That keeps most of a large table out of the cache.
  static constexpr size_t block =
      width > 1 && columns == 1 && !Term::spectral ? std::min<size_t>(Ring::n, 1024) : Ring::n;
  static constexpr size_t rows = block / (ways * columns * width);

  using Sum = ProductSum<L, rows, Term::largest, q / 2>;
  static constexpr u64 bound = ways == 1 ? Sum::bound : L::sum_bound(Sum::bound, Sum::bound);

 public:
  template <bool Ranged>
  RINGFENCE_INLINE static u32 write(Zq<q>* out, const T* values) {
    const Word* table = weights<Ring, Point, Term::weighing, repeat, L::Model::radix_bits>();
    Range range{};
    V totals[together * ways];
    if constexpr (block < Ring::n) {
      ProductSum<L, Ring::n / block, bound, q / 2> blocks{};
      for (size_t start = 0; start < Ring::n; start += block) {
        add_columns(totals, range, values + start, table, 0);
        blocks.add(totals[0], L::enter(splat(table[start])));
      }
      write_totals<q, decltype(blocks)::bound, d, 1>(out, blocks.result());
    } else {
      for (size_t first = 0; first < columns; first += together) {
        add_columns(totals, range, values, table, first);
        RINGFENCE_UNROLL
        for (size_t c = 0; c < together; ++c) {
          write_totals<q, bound, d / columns, columns>(out + first + c, totals[c]);
        }
      }
    }
    for (size_t k = 0; k < d; ++k) out[k] += checksum_bias;
    return reads_as_zero(table, repeat * Ring::leaves) | (Ranged ? range.violated() : 0);
  }

 private:
  /// The totals of one block, for `together` columns from `first` on.
  RINGFENCE_INLINE static void add_columns(V* totals, Range& range, const T* values,
                                           const Word* table, size_t first) {
    Sum sums[together * ways]{};
    for (size_t row = 0; row < rows; ++row) {
      RINGFENCE_UNROLL
      for (size_t c = 0; c < together * ways; ++c) {
        const size_t at = (row * columns * ways + first + c) * width;
        const auto words = L::load_words(values + at);
        range.include(words);
        sums[c].add(L::enter(words), L::read(table + (width == 1 ? row : at)));
      }
    }
    RINGFENCE_UNROLL
    for (size_t c = 0; c < together * ways; ++c) totals[c] = sums[c].result();
    if constexpr (together == 3) split_leaves<together>(totals);
    if constexpr (ways == 2) {
      totals[0] = L::template combine<Sum::bound, Sum::bound>(totals[0], totals[1]);
    }
  }
};

/// The d sums of a polynomial or a spectrum.
///
/// The sums are blind to multiples of q, which a fault in a reduction can add. So with `Ranged`
/// it also tests that each word is within the range of its type.
template <class Ring, size_t Point, bool Ranged, class T>
RINGFENCE_KERNEL u32 weighted_sums(Isa isa, Zq<Ring::q>* out, const T* values) {
  if constexpr (Isa::vector_bytes > 0 && sums_exactly<Ring>) {
    return exact_sums<Ring, Point, Ranged>(isa, out, values);
  } else {
    return ModularSums<Ring, Point, T>::template write<Ranged>(out, values);
  }
}

/// The d sums of Σ a_t ∘ b_t, from the operands: Σ_j w_j·low_j + w_j·γ_j·high_j, where low and high
/// are the halves of leaf j's product before X^d is replaced by γ_j.
template <class Ring, size_t Point, size_t Terms>
RINGFENCE_KERNEL u32 product_sums(Isa /*isa*/, Zq<Ring::q>* out,
                                  std::array<const LaneWord<Ring::q>*, Terms> a,
                                  std::array<const LaneWord<Ring::q>*, Terms> b) {
  constexpr u64 q = Ring::q;
  using L = SumLanes<q>;
  using Products = LeafProducts<Ring, Terms, L>;
  constexpr size_t d = Ring::leaf_degree;
  constexpr int radix_bits = L::Model::radix_bits;
  using Sum = ProductSum<L, (d == 1 ? 1 : 2) * Ring::leaves / L::width, Products::bound, q / 2>;

  const auto* low = weights<Ring, Point, Weighing::spectrum, 1, radix_bits>();
  const auto* high =
      weights<Ring, Point, (d > 1 ? Weighing::wrapped : Weighing::spectrum), 1, radix_bits>();
  if constexpr (Products::in_registers) {
    Sum sums[d]{};
    for (size_t leaf = 0; leaf < Ring::leaves; leaf += L::width) {
      typename L::V c[2 * d - 1];
      Products::all(c, a, b, leaf);
      RINGFENCE_UNROLL
      for (size_t k = 0; k < 2 * d - 1; ++k) {
        sums[k % d].add(c[k], L::read((k < d ? low : high) + leaf));
      }
    }
    RINGFENCE_UNROLL
    for (size_t k = 0; k < d; ++k) write_totals<q, Sum::bound, 1, 1>(out + k, sums[k].result());
  } else {
    for (size_t k = 0; k < d; ++k) {
      Sum sum{};
      for (size_t leaf = 0; leaf < Ring::leaves; ++leaf) {
        sum.add(Products::one(k, a, b, leaf), L::read(low + leaf));
        sum.add(Products::one(d + k, a, b, leaf), L::read(high + leaf));
      }
      write_totals<q, Sum::bound, 1, 1>(out + k, sum.result());
    }
  }
  for (size_t k = 0; k < d; ++k) out[k] = out[k] * radix<q, radix_bits> + checksum_bias;
  return reads_as_zero(low, Ring::leaves) | reads_as_zero(high, Ring::leaves);
}
