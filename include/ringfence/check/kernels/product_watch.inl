// The sum over the two spectra of a fused product. `WatchedProduct` says what it is for.

/// Σ w·(f - a)·(g - b), block by block. It starts as `{}`.
template <class Ring>
struct ProductWatch {
  static constexpr u64 q = Ring::q;
  using L = SumLanes<q>;
  using Word = typename L::Word;
  using F = FusedLanes<q>;
  using Stored = FusedWord<q>;
  /// If words are wider here than in the product, a vector of its words takes several of these.
  static constexpr size_t parts = lanes<Stored> / L::width;
  static constexpr u64 shifted = F::largest + (F::is_unsigned ? 0 : q / 16);
  using Weighed = ProductSum<L, 1, shifted, q / 2>;
  using Sum = ProductSum<L, Ring::n / (2 * L::width), Weighed::bound, shifted>;

  RINGFENCE_INLINE static const Word* table() {
    return weights<Ring, 0, Weighing::spectrum, 1, L::Model::radix_bits>();
  }

  RINGFENCE_KERNEL void operator()(Factors<Stored> spectra, size_t start, size_t count) {
    const Word* next = table() + start;
    ProductWatch own = *this;
    for (size_t pair = 0; pair < count; pair += 2 * lanes<Stored>) {
      RINGFENCE_UNROLL
      for (size_t part = 0; part < parts; ++part, next += 2 * L::width) {
        typename L::V w[2] = {L::read(next), L::read(next + L::width)};
        split_leaves<(L::width > 1 ? 2 : 1)>(w);
        RINGFENCE_UNROLL
        for (size_t k = 0; k < 2; ++k) {
          const size_t at = pair + k * lanes<Stored> + part * L::width;
          Weighed weighed{};
          weighed.add(own.template read<0>(spectra.first + at), w[k]);
          own.sums[k].add(weighed.result(), own.template read<1>(spectra.second + at));
        }
      }
    }
    *this = own;
  }

  template <size_t Which>
  RINGFENCE_INLINE typename L::V read(const Stored* from) {
    const Vec<Word> words = load_widened<Word, std::make_unsigned_t<Stored>>(from);
    range.include(words);
    return L::enter(subtract_low(words, splat(Word{product_shifts<q>[Which]})));
  }

  Sum sums[2];
  RangeTest<Word, F::lowest, F::largest> range;
};

/// Calls `multiply` with a watch, and writes its sum less a·b, as the kernels of sums.inl do.
template <class Ring, class Multiply>
RINGFENCE_KERNEL u32 watched_sum(Isa isa, Zq<Ring::q>* out, const Multiply& multiply) {
  constexpr u64 q = Ring::q;
  using Watch = ProductWatch<Ring>;
  using L = typename Watch::L;
  constexpr u64 bound = Watch::Sum::bound;
  Watch watch{};
  multiply(isa, watch);
  write_totals<q, L::sum_bound(bound, bound), 1, 1>(
      out, L::template combine<bound, bound>(watch.sums[0].result(), watch.sums[1].result()));
  constexpr Zq<q> addend =
      Zq<q>{checksum_bias} - Zq<q>{product_shifts<q>[0]} * product_shifts<q>[1];
  *out = *out * radix<q, L::Model::radix_bits> + addend;
  return reads_as_zero(Watch::table(), Ring::n) | watch.range.violated();
}
