// ML-KEM's rejection sampling on sixteen candidates at a time, in 16-bit lanes.

/// For each mask of eight lanes, the byte shuffle that moves those lanes to the front.
inline constexpr auto short_compactions = [] {
  std::array<std::array<u16, 8>, 256> table{};
  for (u32 mask = 0; mask < 256; ++mask) {
    for (size_t i = 0; i < 8; ++i) {
      table[mask][i] = static_cast<u16>(((set_bit_positions[mask] >> (8 * i)) & 7) * 0x202 + 0x100);
    }
  }
  return table;
}();

/// Appends the lanes whose bit is set in `keep`, and may write all eight.
RINGFENCE_INLINE u16* append_kept(u16* to, __m128i x, u32 keep) {
  store(to, _mm_shuffle_epi8(
                x, _mm_loadu_si128(reinterpret_cast<const __m128i*>(&short_compactions[keep]))));
  return to + __builtin_popcount(keep);
}

template <u64 q>
  requires(std::bit_width(q) == 12)
struct BlockRule<Uniform<12>, q> {
  static constexpr size_t step = lanes<i16>;
  using Reader = ShortReader<12>;

  RINGFENCE_INLINE static u16* append(u16* to, Reader& reader) {
    const Shorts x = reader.get();
    const __m256i accepted = raw(x < i16{q});
    const auto keep = static_cast<u32>(
        declassify(_mm256_movemask_epi8(_mm256_packs_epi16(accepted, accepted)),
                   "which candidates are rejected says nothing of those that are kept"));
    to = append_kept(to, _mm256_castsi256_si128(raw(x)), keep & 0xFF);
    return append_kept(to, _mm256_extracti128_si256(raw(x), 1), keep >> 24);
  }
};

template <u64 q>
  requires(q > 0)
u32 sampler_table_flaws(Isa isa) {
  if constexpr (std::bit_width(q) == 12) return table_flaws<short_compactions>(isa);
  if constexpr (std::bit_width(q) != 12) return table_flaws<set_bit_positions>(isa);
}
