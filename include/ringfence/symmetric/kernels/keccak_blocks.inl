// From interleaved Keccak states to a block of bytes for each.

/// One of the two vectors that result when a and b exchange runs of `Run` lanes.
template <size_t Run, bool Upper>
struct ExchangeRuns {
  static constexpr size_t source(size_t i) {
    return ((i & Run) != 0 ? lanes<u64> + i - Run : i) + (Upper ? Run : 0);
  }
};

template <size_t Run = 1>
RINGFENCE_INLINE void transpose_words(Vec<u64>* x) {
  RINGFENCE_UNROLL
  for (size_t i = 0; i < lanes<u64>; ++i) {
    if ((i & Run) != 0) continue;
    const Vec<u64> lower = shuffle<ExchangeRuns<Run, false>>(x[i], x[i + Run]);
    x[i + Run] = shuffle<ExchangeRuns<Run, true>>(x[i], x[i + Run]);
    x[i] = lower;
  }
  if constexpr (2 * Run < lanes<u64>) transpose_words<2 * Run>(x);
}

/// Takes a vector's worth of `Stride` interleaved states, and writes the first `Size` bytes of each
/// to a block. The blocks are `Pitch` bytes apart, and are written in whole vectors.
template <size_t Stride, size_t Size, size_t Pitch>
RINGFENCE_KERNEL void split_states(Isa /*isa*/, u8* __restrict blocks, const u64* words) {
  static_assert(Size <= Pitch && Pitch <= 200 && Pitch % sizeof(Vec<u64>) == 0);
  RINGFENCE_UNROLL
  for (size_t first = 0; 8 * first < Size; first += lanes<u64>) {
    Vec<u64> x[lanes<u64>];
    RINGFENCE_UNROLL
    for (size_t i = 0; i < lanes<u64>; ++i) x[i] = load<u64>(words + (first + i) * Stride);
    transpose_words(x);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < lanes<u64>; ++i) store(blocks + i * Pitch + 8 * first, x[i]);
  }
}
