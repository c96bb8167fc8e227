// Rejection sampling.

// `candidate` turns a field into a coefficient, and returns a negative number if it is accepted.

template <u64 q, int Bits>
RINGFENCE_INLINE Fields candidate(Uniform<Bits> /*rule*/, Fields& x) {
  x &= (1 << std::bit_width(q - 1)) - 1;
  return x - i32{q};
}

/// CoeffFromHalfByte (FIPS 204, Algorithm 15).
template <u64 q, i32 Eta>
RINGFENCE_INLINE Fields candidate(Bounded<Eta> /*rule*/, Fields& x) {
  constexpr i32 values = 2 * Eta + 1;
  const Fields accepted = x - 16 / values * values;
  RINGFENCE_UNROLL
  for (i32 i = 1; i < 16 / values; ++i) x = add_if_negative(x - values, splat(values));
  x = to_canonical<q>(Eta - x);
  return accepted;
}

/// Appends what `Rule` accepts from one block to the `filled` words at `out`, up to `N` in all.
template <class Rule, u64 q, size_t N>
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  using Word = typename Zq<q>::Word;
  constexpr size_t width = lanes<i32>;
  constexpr size_t fields = Rule::kind.rate * size_t{8} / Rule::bits;
  BitReader<Rule::bits> reader{block, Rule::kind.rate + block_slack};
  auto* words = static_cast<Word*>(out);
  for (size_t i = 0; i < fields && filled < N; i += width) {
    Fields x = reader.get();
    u32 keep = declassify(sign_bits(candidate<q>(Rule{}, x)),
                          "which candidates are rejected says nothing of those that are kept");
    if constexpr (fields % width != 0) {
      if (i + width > fields) keep &= (u32{1} << (fields % width)) - 1;
    }
    const size_t count = width == 1 ? keep : static_cast<size_t>(__builtin_popcount(keep));
    if (filled + width <= N) [[likely]] {
      store_narrowed<Word>(words + filled, compact(x, keep));
      filled += count;
    } else {
      const size_t taken = std::min<size_t>(count, N - filled);
      store_first<Word>(words + filled, compact(x, keep), taken);
      filled += taken;
    }
  }
  return filled;
}
