// The rejection sampling of ML-KEM's and ML-DSA's matrices, a whole block at a time.

/// ML-KEM's, in 16-bit lanes. Masks stand for the ends of the block and of the polynomial.
template <class Rule, u64 q, size_t N>
  requires std::same_as<Rule, Uniform<12>> && (std::bit_width(q) == 12)
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  constexpr size_t fields = block_fields<Rule>;
  ShortReader<12> reader{block, rate_of(Rule::kind) + block_slack};
  RINGFENCE_UNROLL
  for (size_t i = 0; i < fields; i += lanes<i16>) {
    const Shorts x = reader.get();
    const u32 keep =
        declassify(_bzhi_u32(_mm512_movepi16_mask(raw(x - i16{q})), static_cast<u32>(fields - i)),
                   "which candidates are rejected says nothing of those that are kept");
    const size_t count =
        std::min<size_t>(static_cast<size_t>(__builtin_popcount(keep)), N - filled);
    _mm512_mask_storeu_epi16(static_cast<u16*>(out) + filled,
                             _bzhi_u32(~0U, static_cast<u32>(count)),
                             _mm512_mask_compress_epi16(raw(x), keep, raw(x)));
    filled += count;
  }
  return filled;
}

/// ML-DSA's. Its q is so near 2^23 that 19 blocks of 20 have nothing to reject.
template <class Rule, u64 q, size_t N>
  requires std::same_as<Rule, Uniform<24>> && (q<1 << 23 && q>(1 << 23) - (1 << 14))
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  constexpr size_t fields = block_fields<Rule>;
  constexpr size_t width = lanes<i32>;
  BitReader<24> reader{block, rate_of(Rule::kind) + block_slack};
  auto* words = static_cast<u32*>(out);
  Fields x[(fields + width - 1) / width];
  u64 keep = 0;
  RINGFENCE_UNROLL
  for (size_t i = 0; i < fields; i += width) {
    x[i / width] = reader.get();
    keep |= u64{sign_bits(candidate<q>(Rule{}, x[i / width]))} << i;
  }
  constexpr u64 all = (u64{1} << fields) - 1;
  keep =
      declassify(keep & all, "which candidates are rejected says nothing of those that are kept");
  if (keep == all) [[likely]] {
    const size_t count = std::min<size_t>(fields, N - filled);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < fields; i += width) {
      if (i < count)
        store_first<u32>(words + filled + i, x[i / width], std::min<size_t>(count - i, width));
    }
    return filled + count;
  }
  RINGFENCE_UNROLL
  for (size_t i = 0; i < fields; i += width) {
    const u32 own = static_cast<u16>(keep >> i);
    const size_t count = std::min<size_t>(static_cast<size_t>(__builtin_popcount(own)), N - filled);
    store_first<u32>(words + filled, compact(x[i / width], own), count);
    filled += count;
  }
  return filled;
}
