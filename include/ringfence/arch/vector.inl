// The primitives that are the same for vectors of any width. `x86/avx512.inl` describes the rest,
// which each set has in its own way.

template <class T, size_t Size = Isa::vector_bytes>
struct VectorOf {
  // g++ drops the attribute from an alias template.
  typedef T Type __attribute__((vector_size(Size)));  // NOLINT(modernize-use-using)
};

template <class T>
using Vec = typename VectorOf<T>::Type;
template <class T>
inline constexpr size_t lanes = Isa::vector_bytes / sizeof(T);
template <class V>
using LaneOf = std::remove_cvref_t<decltype(std::declval<V>()[0])>;

/// The same bits as lanes of another type.
template <class T, class V>
RINGFENCE_INLINE Vec<T> as(V x) {
  return reinterpret_cast<Vec<T>>(x);
}

template <class V>
RINGFENCE_INLINE auto as_unsigned(V x) {
  return as<std::make_unsigned_t<LaneOf<V>>>(x);
}

template <class T>
RINGFENCE_INLINE Vec<T> load(const void* from) {
  Vec<T> x;
  std::memcpy(&x, from, sizeof x);
  return x;
}

template <class V>
RINGFENCE_INLINE void store(void* to, V x) {
  std::memcpy(to, &x, sizeof x);
}

// The next two functions are each set's own, and those below use them.
template <class V>
RINGFENCE_INLINE u32 any_bit(V mask);

inline constexpr bool shuffles_in_halves = Isa::shuffle_bytes < Isa::vector_bytes;
/// Half `First` of `a`, and then half `Second` of `b`. Only a set that shuffles in halves has it.
template <int First, int Second, class V>
RINGFENCE_INLINE V halves(V a, V b);

/// `sum` plus the lower or the upper 52 bits of a·b, of whose factors only 52 bits are read. Only a
/// set that `has_ifma` has them.
template <class V>
RINGFENCE_INLINE V add_lower_52(V sum, V a, V b);
template <class V>
RINGFENCE_INLINE V add_upper_52(V sum, V a, V b);

/// All ones in the negative lanes.
template <class V>
RINGFENCE_INLINE V sign_mask(V x) {
  return as<LaneOf<V>>(x < 0);
}

/// x + amount in the negative lanes, for x >= -amount and amount > 0.
template <class V>
RINGFENCE_INLINE V add_if_negative(V x, V amount) {
  if constexpr (sizeof(LaneOf<V>) == 8 && !Isa::has_min_64) {
    return x + (sign_mask(x) & amount);
  } else {
    const auto before = as_unsigned(x);
    const auto after = before + as_unsigned(amount);
    return as<LaneOf<V>>(after < before ? after : before);
  }
}

/// a - b mod `modulus`, in unsigned lanes, for a < modulus and b <= modulus. 0 stands for 2^width.
template <class V>
RINGFENCE_INLINE V subtract_mod(V a, V b, V modulus) {
  return a - b + (as<LaneOf<V>>(a < b) & modulus);
}

/// a·b, wrapping around.
template <class V>
RINGFENCE_INLINE V multiply_low(V a, V b) {
  return as<LaneOf<V>>(as_unsigned(a) * as_unsigned(b));
}

/// a - b, wrapping around.
template <class V>
RINGFENCE_INLINE V subtract_low(V a, V b) {
  return as<LaneOf<V>>(as_unsigned(a) - as_unsigned(b));
}

template <class Pattern, class V, size_t... i>
RINGFENCE_INLINE V shuffle(V a, V b, std::index_sequence<i...> /*lanes*/) {
  return __builtin_shufflevector(a, b, Pattern::source(i)...);
}

/// Lane i of the result is lane `Pattern::source(i)` of a followed by b.
template <class Pattern, class V>
RINGFENCE_INLINE V shuffle(V a, V b) {
  return shuffle<Pattern>(a, b, std::make_index_sequence<lanes<LaneOf<V>>>{});
}

template <size_t Distance>
struct SwapPattern {
  static constexpr size_t source(size_t i) { return i ^ Distance; }
};

/// Exchanges lanes i and i ^ Distance.
template <size_t Distance, class V>
RINGFENCE_INLINE V swap_lanes(V x) {
  constexpr size_t bytes = Distance * sizeof(LaneOf<V>);
  using Unit = std::conditional_t<(bytes >= 16), u64, std::conditional_t<(bytes >= 4), u32, u8>>;
  return as<LaneOf<V>>(shuffle<SwapPattern<bytes / sizeof(Unit)>>(as<Unit>(x), as<Unit>(x)));
}

/// Copies the upper half of each 64-bit lane over the lower.
struct UpperHalves {
  static constexpr size_t source(size_t i) { return i | 1; }
};
template <class V>
RINGFENCE_INLINE Vec<i32> upper_halves(V x) {
  return as<i32>(shuffle<UpperHalves>(as<float>(x), as<float>(x)));
}

template <size_t Kept, size_t Of>
struct LowBytes {
  static constexpr size_t source(size_t i) { return (i / Kept * Of + i % Kept) % lanes<u8>; }
};

/// Stores the `Kept` low bytes of each lane, side by side.
template <size_t Kept, class V>
RINGFENCE_INLINE void store_low_bytes(void* to, V x) {
  const Vec<u8> packed = shuffle<LowBytes<Kept, sizeof(LaneOf<V>)>>(as<u8>(x), as<u8>(x));
  std::memcpy(to, &packed, Kept * lanes<LaneOf<V>>);
}

// Three vectors hold W triples. W is prime to 3, so each lane has one value of each residue mod 3:
// two blends gather a residue into one vector, and one permutation puts that in order. Where
// that is cheap only within halves, each half is given whole triples first.
template <size_t W>
inline constexpr size_t triple_span = shuffles_in_halves ? W / 2 : W;

template <size_t W, size_t Residue, size_t Other>
struct BlendTriples {
  static constexpr size_t source(size_t i) {
    return (Other * triple_span<W> + i % triple_span<W>) % 3 == Residue ? W + i : i;
  }
};
template <size_t W, size_t Residue>
struct GatherTriples {
  static constexpr size_t source(size_t i) {
    return i - i % triple_span<W> + (3 * i + Residue) % triple_span<W>;
  }
};
template <size_t W, size_t Residue>
struct ScatterTriples {
  static constexpr size_t source(size_t i) {
    size_t from = 0;
    while (GatherTriples<W, Residue>::source(from) != i) ++from;
    return from;
  }
};

template <size_t Residue, class V>
RINGFENCE_INLINE V every_third(V a, V b, V c) {
  constexpr size_t w = lanes<LaneOf<V>>;
  const V mixed =
      shuffle<BlendTriples<w, Residue, 2>>(shuffle<BlendTriples<w, Residue, 1>>(a, b), c);
  return shuffle<GatherTriples<w, Residue>>(mixed, mixed);
}

/// From consecutive triples in x[0..2] to their first, second and third members.
template <class V>
RINGFENCE_INLINE void split_triples(V* x) {
  V a = x[0];
  V b = x[1];
  V c = x[2];
  if constexpr (shuffles_in_halves) {
    a = halves<0, 1>(x[0], x[1]);
    b = halves<1, 0>(x[0], x[2]);
    c = halves<0, 1>(x[1], x[2]);
  }
  x[0] = every_third<0>(a, b, c);
  x[1] = every_third<1>(a, b, c);
  x[2] = every_third<2>(a, b, c);
}

/// The inverse of `split_triples`.
template <class V>
RINGFENCE_INLINE void join_triples(V* x) {
  constexpr size_t w = lanes<LaneOf<V>>;
  const V a = shuffle<ScatterTriples<w, 0>>(x[0], x[0]);
  const V b = shuffle<ScatterTriples<w, 1>>(x[1], x[1]);
  const V c = shuffle<ScatterTriples<w, 2>>(x[2], x[2]);
  x[0] = shuffle<BlendTriples<w, 2, 0>>(shuffle<BlendTriples<w, 1, 0>>(a, b), c);
  x[1] = shuffle<BlendTriples<w, 2, 1>>(shuffle<BlendTriples<w, 1, 1>>(a, b), c);
  x[2] = shuffle<BlendTriples<w, 2, 2>>(shuffle<BlendTriples<w, 1, 2>>(a, b), c);
  if constexpr (shuffles_in_halves) {
    const V first = halves<0, 0>(x[0], x[1]);
    const V second = halves<0, 1>(x[2], x[0]);
    x[2] = halves<1, 1>(x[1], x[2]);
    x[0] = first;
    x[1] = second;
  }
}

/// A byte permutation as data: entry i is the source of byte i, or `no_byte` for a zero.
using ByteRoutes = std::array<u8, Isa::vector_bytes>;
inline constexpr u8 no_byte = 0x80;

/// Watches signed words for one outside [Lowest, Highest]. It starts as `{}`.
template <class Word, i64 Lowest, u64 Highest>
struct RangeTest {
  using Bits = std::make_unsigned_t<Word>;

  RINGFENCE_INLINE void include(Vec<Word> x) {
    const Vec<Bits> above = as_unsigned(x) - static_cast<Bits>(Lowest);
    most = above > most ? above : most;
  }

  /// Zero if all were in range.
  RINGFENCE_INLINE u32 violated() const {
    return any_bit(most > static_cast<Bits>(Highest - static_cast<u64>(Lowest)));
  }

  Vec<Bits> most;
};

// Single words, compiled with this region's extensions.
using portable::rotate_left;
using portable::xor3;
using portable::xor_and_not;
