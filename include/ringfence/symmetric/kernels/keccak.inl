// Keccak-f[1600] (FIPS 202, section 3). `T` is a 64-bit word, or a vector with a state in each
// lane.

template <class T>
struct KeccakRounds {
  /// Where the registers cannot hold the state, it pays to sum the columns while a round is being
  /// stored, and not to read it a second time.
  static constexpr bool sums_early =
      Isa::vector_bytes != 0 && (sizeof(T) == 8 || Isa::registers < 25);

  RINGFENCE_INLINE static void sum_columns(T* sums, const T* a) {
    RINGFENCE_UNROLL
    for (size_t x = 0; x < 5; ++x) {
      sums[x] = xor3(xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    }
  }

  /// Word (X, Y) after θ, ρ and π.
  template <size_t X, size_t Y>
  RINGFENCE_INLINE static T moved(const T* a, const T* left, const T* right) {
    constexpr size_t column = (X + 3 * Y) % 5;
    constexpr size_t from = column + 5 * X;
    return rotate_left<keccak_offsets[from]>(xor3(a[from], left[column], right[column]));
  }

  /// Rows `Y` and up of the round's result, with χ and ι.
  template <size_t Y>
  RINGFENCE_INLINE static void rows(T* out, T* sums, const T* a, const T* left, const T* right,
                                    u64 constant) {
    const T b[5] = {moved<0, Y>(a, left, right), moved<1, Y>(a, left, right),
                    moved<2, Y>(a, left, right), moved<3, Y>(a, left, right),
                    moved<4, Y>(a, left, right)};
    RINGFENCE_UNROLL
    for (size_t x = 0; x < 5; ++x) {
      T word = xor_and_not(b[x], b[(x + 1) % 5], b[(x + 2) % 5]);
      if (x + Y == 0) word ^= constant;
      out[x + 5 * Y] = word;
      if constexpr (sums_early) sums[x] = Y == 0 ? word : sums[x] ^ word;
    }
    if constexpr (Y < 4) rows<Y + 1>(out, sums, a, left, right, constant);
  }

  RINGFENCE_INLINE static void one_round(T* out, T* sums, const T* a, u64 constant) {
    if constexpr (!sums_early) sum_columns(sums, a);
    T left[5];
    T right[5];
    RINGFENCE_UNROLL
    for (size_t x = 0; x < 5; ++x) {
      left[x] = sums[(x + 4) % 5];
      right[x] = rotate_left<1>(sums[(x + 1) % 5]);
    }
    rows<0>(out, sums, a, left, right, constant);
  }

  /// Word i of the states is at `words + i·stride`.
  RINGFENCE_NOINLINE static void permute(u64* words, size_t stride) {
    T a[25];
    T b[25];
    T sums[5];
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 25; ++i) std::memcpy(a + i, words + i * stride, sizeof(T));
    if constexpr (sums_early) sum_columns(sums, a);
    RINGFENCE_KEEP_LOOP
    for (size_t i = 0; i < 24; i += 2) {
      one_round(b, sums, a, keccak_constants[i]);
      one_round(a, sums, b, keccak_constants[i + 1]);
    }
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 25; ++i) std::memcpy(words + i * stride, a + i, sizeof(T));
  }
};

/// Permutes the first `Count` of `stride` interleaved states.
template <size_t Count>
void permute_states(Isa /*isa*/, u64* words, size_t stride) {
  using T = std::conditional_t<Count == 1 || Isa::keccak_lanes == 1, u64, Vec<u64>>;
  for (size_t i = 0; i < Count; i += sizeof(T) / 8) KeccakRounds<T>::permute(words + i, stride);
}

inline u32 round_constant_flaws(Isa isa) { return table_flaws<keccak_constants>(isa); }
