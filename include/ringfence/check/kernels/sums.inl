// The sums behind a checksum, plus `checksum_bias`. Each returns zero unless it saw something that
// cannot be: a weight of zero, or a value outside its range.

/// Adds up all lanes whose positions agree mod `Keep`, and writes those totals `Spacing` apart.
template <u64 q, u64 Bound, size_t Keep, size_t Spacing, size_t Width = Lanes<q>::width>
RINGFENCE_INLINE void write_totals(Zq<q>* out, typename Lanes<q>::V x) {
  using L = Lanes<q>;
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

template <class Ring, size_t Point, bool Ranged, class T>
RINGFENCE_INLINE u32 modular_sums(Zq<Ring::q>* out, const T* values) {
  using L = Lanes<Ring::q>;
  using Term = Summand<Ring, T>;
  constexpr size_t d = Ring::leaf_degree;
  // A column is every so many registers: those in which each lane keeps its position in the leaf.
  constexpr size_t columns = L::width == 1 ? d : d / even_part(d);
  constexpr size_t together = L::width == 1 ? 1 : columns;
  constexpr size_t rows = Ring::n / (columns * L::width);
  using Sum = ProductSum<Ring::q, rows, Term::largest, Ring::q / 2>;

  constexpr size_t repeat = L::width == 1 ? 1 : d;
  const auto* table = weights<Ring, Point, Term::weighing, repeat, L::Model::radix_bits>();
  RangeTest<typename L::Word, Term::lowest, Term::largest> range{};
  for (size_t first = 0; first < columns; first += together) {
    Sum sums[together]{};
    for (size_t row = 0; row < rows; ++row) {
      RINGFENCE_UNROLL
      for (size_t c = 0; c < together; ++c) {
        const size_t at = (row * columns + first + c) * L::width;
        const auto words = L::load_words(values + at);
        range.include(words);
        sums[c].add(L::enter(words), L::read(table + (L::width == 1 ? row : at)));
      }
    }
    typename L::V totals[together];
    RINGFENCE_UNROLL
    for (size_t c = 0; c < together; ++c) totals[c] = sums[c].result();
    if constexpr (together == 3) split_leaves<together>(totals);
    RINGFENCE_UNROLL
    for (size_t c = 0; c < together; ++c) {
      write_totals<Ring::q, Sum::bound, d / columns, columns>(out + first + c, totals[c]);
    }
  }
  for (size_t k = 0; k < d; ++k) out[k] += checksum_bias;
  return reads_as_zero(table, repeat * Ring::leaves) | (Ranged ? range.violated() : 0);
}

/// The d sums of a polynomial or a spectrum.
///
/// The sums are blind to multiples of q, which a fault in a reduction can add. So with `Ranged`
/// it also tests that each word is within the range of its type.
template <class Ring, size_t Point, bool Ranged, class T>
RINGFENCE_KERNEL u32 weighted_sums(Isa isa, Zq<Ring::q>* out, const T* values) {
  if constexpr (Isa::vector_bytes > 0 && sums_exactly<Ring>) {
    return exact_sums<Ring, Point, Ranged>(isa, out, values);
  } else {
    return modular_sums<Ring, Point, Ranged>(out, values);
  }
}

/// The d sums of Σ a_t ∘ b_t, from the operands: Σ_j w_j·low_j + w_j·γ_j·high_j, where low and high
/// are the halves of leaf j's product before X^d is replaced by γ_j.
template <class Ring, size_t Point, size_t Terms>
RINGFENCE_KERNEL u32 product_sums(Isa /*isa*/, Zq<Ring::q>* out,
                                  std::array<const LaneWord<Ring::q>*, Terms> a,
                                  std::array<const LaneWord<Ring::q>*, Terms> b) {
  constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  using Products = LeafProducts<Ring, Terms>;
  constexpr size_t d = Ring::leaf_degree;
  constexpr int radix_bits = L::Model::radix_bits;
  using Sum = ProductSum<q, (d == 1 ? 1 : 2) * Ring::leaves / L::width, Products::bound, q / 2>;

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
