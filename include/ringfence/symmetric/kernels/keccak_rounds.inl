// Keccak-f[1600] (FIPS 202, section 3). `T` is a 64-bit word, or a vector with a state in each
// lane.

// The two steps of θ and ρ that some sets have an instruction for. `in_order` keeps the compiler
// from fusing their XORs into ternary logic, which is slower on a Zen 5, and from orders that spill
// more.

template <class T>
RINGFENCE_INLINE T xor_rotated_once(T a, T b) {
  return in_order(a ^ rotate_left<1>(b));
}

template <int Count, class T>
RINGFENCE_INLINE T rotated_xor(T a, T b) {
  return in_order(rotate_left<Count>(a ^ b));
}

template <class T>
struct KeccakRounds {
  static constexpr bool in_registers = sizeof(T) > 8 && Isa::registers >= 25;
  /// Where the registers cannot hold the state, it pays to sum the columns while a round is being
  /// stored, and not to read it a second time.
  static constexpr bool sums_early = Isa::vector_bytes != 0 && !in_registers;

  RINGFENCE_INLINE static void sum_columns(T* sums, const T* a) {
    RINGFENCE_UNROLL
    for (size_t x = 0; x < 5; ++x) {
      sums[x] = xor3(xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    }
  }

  /// Word (X, Y) after θ, ρ and π. θ adds `left` and `right`, or `in_registers` their sum, which is
  /// then in `right`.
  template <size_t X, size_t Y>
  RINGFENCE_INLINE static T moved(const T* a, const T* left, const T* right) {
    constexpr size_t column = (X + 3 * Y) % 5;
    constexpr size_t from = column + 5 * X;
    if constexpr (in_registers) {
      return rotated_xor<keccak_offsets[from]>(a[from], right[column]);
    } else {
      return rotate_left<keccak_offsets[from]>(xor3(a[from], left[column], right[column]));
    }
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
      if constexpr (in_registers) word = in_order(word);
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
      if constexpr (in_registers) right[x] = xor_rotated_once(left[x], sums[(x + 1) % 5]);
      if constexpr (!in_registers) right[x] = rotate_left<1>(sums[(x + 1) % 5]);
    }
    rows<0>(out, sums, a, left, right, constant);
  }

  // These two move `Count` states, which is one or all. The address is hidden, or else the compiler
  // would work out all 25 at the start, and keep them on the stack.

  template <size_t Count>
  RINGFENCE_INLINE static void load_states(T* a, const u64* words, size_t stride) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
      if (i > 0) words = opaque(words + stride);
      T word{*words};
      if constexpr (Count > 1) std::memcpy(&word, words, sizeof word);
      a[i] = word;
    }
  }

  template <size_t Count>
  RINGFENCE_INLINE static void store_states(u64* words, size_t stride, const T* a) {
    words = afresh(words);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 25; ++i) {
      if (i > 0) words = opaque(words + stride);
      const T word = a[i];
      if constexpr (Count > 1) std::memcpy(words, &word, sizeof word);
      if constexpr (Count == 1) *words = word[0];
    }
  }

  /// Word i of the states is at `words + i·stride`.
  RINGFENCE_NOINLINE static void permute(u64* words, size_t stride) {
    T a[25];
    T b[25];
    T sums[5];
    if constexpr (in_registers) {
      load_states<sizeof(T) / 8>(a, words, stride);
    } else {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 25; ++i) std::memcpy(a + i, words + i * stride, sizeof(T));
    }
    if constexpr (sums_early) sum_columns(sums, a);
    RINGFENCE_KEEP_LOOP
    for (size_t i = 0; i < 24; i += 2) {
      one_round(b, sums, a, keccak_constants[i]);
      one_round(a, sums, b, keccak_constants[i + 1]);
    }
    if constexpr (in_registers) {
      store_states<sizeof(T) / 8>(words, stride, a);
    } else {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 25; ++i) std::memcpy(words + i * stride, a + i, sizeof(T));
    }
  }

  /// The same in a vector of two lanes, for `both` states or only the first. One copy of the rounds
  /// serves either.
  RINGFENCE_NOINLINE static void permute_pair(u64* words, size_t stride, bool both) {
    static_assert(sizeof(T) == 16 && in_registers);
    T a[25];
    T b[25];
    T sums[5];
    if (both) {
      load_states<2>(a, words, stride);
    } else {
      load_states<1>(a, words, stride);
    }
    RINGFENCE_KEEP_LOOP
    for (size_t i = 0; i < 24; i += 2) {
      one_round(b, sums, a, keccak_constants[i]);
      one_round(a, sums, b, keccak_constants[i + 1]);
    }
    if (both) {
      store_states<2>(words, stride, a);
    } else {
      store_states<1>(words, stride, a);
    }
  }
};
