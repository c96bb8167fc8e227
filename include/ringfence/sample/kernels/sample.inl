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

/// Appends what `Rule` accepts from the next group of fields, of which `valid` marks the real ones.
/// Unless `NearEnd`, there is room for all of them.
template <class Rule, u64 q, size_t N, bool NearEnd, class Word>
RINGFENCE_INLINE void accept_group(Word* words, size_t& filled, BitReader<Rule::bits>& reader,
                                   u32 valid) {
  reader.begin_group();
  RINGFENCE_UNROLL
  for (size_t i = 0; i < field_group; i += lanes<i32>) {
    if ((valid >> i) == 0) break;
    Fields x = reader.get();
    const u32 keep =
        declassify(sign_bits(candidate<q>(Rule{}, x)) & (valid >> i),
                   "which candidates are rejected says nothing of those that are kept");
    size_t count = lanes<i32> == 1 ? keep : static_cast<size_t>(__builtin_popcount(keep));
    if constexpr (NearEnd) {
      count = std::min<size_t>(count, N - filled);
      store_first<Word>(words + filled, compact(x, keep), count);
    } else {
      store_narrowed<Word>(words + filled, compact(x, keep));
    }
    filled += count;
  }
}

template <class Rule>
inline constexpr size_t block_fields = rate_of(Rule::kind) * size_t{8} / Rule::bits;

/// Appends what `Rule` accepts from one block to the `filled` words at `out`, up to `N` in all.
template <class Rule, u64 q, size_t N>
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  constexpr size_t fields = block_fields<Rule>;
  BitReader<Rule::bits> reader{block, rate_of(Rule::kind) + block_slack};
  auto* words = static_cast<typename Zq<q>::Word*>(out);
  for (size_t first = 0; first < fields && filled < N; first += field_group) {
    const bool partial = fields % field_group != 0 && first + field_group > fields;
    const u32 valid = partial ? (u32{1} << (fields % field_group)) - 1 : ~u32{0};
    if (filled + field_group <= N) [[likely]] {
      accept_group<Rule, q, N, false>(words, filled, reader, valid);
    } else {
      accept_group<Rule, q, N, true>(words, filled, reader, valid);
    }
  }
  return filled;
}

/// A set's own way with a rule, if it has one: `append(to, reader)` takes `step` fields from a
/// `Reader`, may write as many words, and returns the end of those that it accepted.
template <class Rule, u64 q>
struct BlockRule {};

/// The same by such a way, which never looks out for the end of the polynomial.
template <class Rule, u64 q, size_t N>
  requires(block_fields<Rule> % BlockRule<Rule, q>::step == 0)
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  using Way = BlockRule<Rule, q>;
  using Word = typename Zq<q>::Word;
  constexpr size_t fields = block_fields<Rule>;
  typename Way::Reader reader{block, rate_of(Rule::kind) + block_slack};
  Word* const words = static_cast<Word*>(out) + filled;
  Word overflow[fields];  // near the end, the polynomial has no room for all
  Word* const first = filled + fields <= N ? words : overflow;
  Word* next = first;
  RINGFENCE_UNROLL
  for (size_t i = 0; i < fields; i += Way::step) next = Way::append(next, reader);
  const size_t count = std::min<size_t>(static_cast<size_t>(next - first), N - filled);
  if (first == overflow) std::memcpy(words, overflow, opaque(count * sizeof(Word)));
  return filled + count;
}

/// Whether the tables that sampling mod q reads have changed. Only AVX2 and Neon have any.
template <u64 q>
u32 sampler_table_flaws(Isa /*isa*/) {
  return 0;
}
