// The primitives that AVX2 provides in its own way. `avx512.inl` says what each does.

template <class V>
RINGFENCE_INLINE __m256i raw(V x) {
  return reinterpret_cast<__m256i>(x);
}

template <class V>
RINGFENCE_INLINE V conceal(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm("" : "+v"(x));
#endif
  return x;
}

template <class V>
RINGFENCE_INLINE u32 any_bit(V mask) {
  return _mm256_movemask_epi8(raw(mask)) != 0;
}

template <int First, int Second, class V>
RINGFENCE_INLINE V halves(V a, V b) {
  const __m256i x = raw(a);
  const __m256i y = raw(b);
  return reinterpret_cast<V>(First < Second
                                 ? _mm256_blend_epi32(x, y, 0xF0)
                                 : _mm256_permute2x128_si256(x, y, 0x20 + First + 16 * Second));
}

template <class T>
RINGFENCE_INLINE Vec<T> splat(T x) {
  if constexpr (sizeof(T) == 1) return as<T>(_mm256_set1_epi8(std::bit_cast<char>(x)));
  if constexpr (sizeof(T) == 2) return as<T>(_mm256_set1_epi16(std::bit_cast<i16>(x)));
  if constexpr (sizeof(T) == 4) return as<T>(_mm256_set1_epi32(std::bit_cast<i32>(x)));
  if constexpr (sizeof(T) == 8) return as<T>(_mm256_set1_epi64x(std::bit_cast<i64>(x)));
}

RINGFENCE_INLINE Vec<i16> multiply_high(Vec<i16> a, Vec<i16> b) {
  return as<i16>(_mm256_mulhi_epi16(raw(a), raw(b)));
}

RINGFENCE_INLINE Vec<i16> multiply_rounded(Vec<i16> a, Vec<i16> b) {
  return as<i16>(_mm256_mulhrs_epi16(raw(a), raw(b)));
}

RINGFENCE_INLINE Vec<u32> add_pair_products(Vec<u32> sum, Vec<i16> a, Vec<i16> b) {
  return sum + as<u32>(_mm256_madd_epi16(raw(a), raw(b)));
}

template <class A, class B>
RINGFENCE_INLINE Vec<i64> multiply_even(A a, B b) {
  return as<i64>(_mm256_mul_epi32(raw(a), raw(b)));
}
template <class A, class B>
RINGFENCE_INLINE Vec<u64> multiply_even_unsigned(A a, B b) {
  return as<u64>(_mm256_mul_epu32(raw(a), raw(b)));
}

RINGFENCE_INLINE Vec<i32> high_halves(Vec<i64> even, Vec<i64> odd) {
  return as<i32>(_mm256_blend_epi32(_mm256_shuffle_epi32(raw(even), 0xB1), raw(odd), 0xAA));
}
RINGFENCE_INLINE Vec<i16> high_halves(Vec<u32> even, Vec<u32> odd) {
  return as<i16>(_mm256_blend_epi16(raw(even >> 16), raw(odd), 0xAA));
}

/// There is no 64-bit product. The four cross terms matter only mod 2^32, and share two
/// 32-bit multiplications.
RINGFENCE_INLINE Vec<i64> product_difference(Vec<i64> a, Vec<i64> b, Vec<i64> c, Vec<i64> d) {
  const Vec<u32> cross =
      as<u32>(a) * swap_lanes<1>(as<u32>(b)) - as<u32>(c) * swap_lanes<1>(as<u32>(d));
  const Vec<u64> high = as<u64>(cross + swap_lanes<1>(cross)) << 32;
  return as<i64>(multiply_even_unsigned(a, b) - multiply_even_unsigned(c, d) + high);
}

RINGFENCE_INLINE Vec<i64> multiply_small(Vec<i64> a, Vec<i64> b) {
  const Vec<u64> upper = (as<u64>(b) + (u64{1} << 31)) >> 32;
  return as<i64>(as<u64>(multiply_even(a, conceal(b))) +
                 (multiply_even_unsigned(a, conceal(upper)) << 32));
}

/// There is no signed 64-bit shift either, so the value is lifted by 2^63 first.
template <int Shift>
RINGFENCE_INLINE Vec<i64> shift_rounded(Vec<i64> x) {
  constexpr u64 lift = u64{1} << 63;
  return as<i64>(((as<u64>(x) + (lift + (u64{1} << (Shift - 1)))) >> Shift) - (lift >> Shift));
}

RINGFENCE_INLINE Vec<double> multiply_subtract(Vec<double> a, Vec<double> b, Vec<double> c) {
  return _mm256_fmsub_pd(a, b, c);
}
RINGFENCE_INLINE Vec<double> subtract_product(Vec<double> c, Vec<double> a, Vec<double> b) {
  return _mm256_fnmadd_pd(a, b, c);
}

RINGFENCE_INLINE Vec<double> nearest(Vec<double> x) {
  return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

// Around 1.5·2^52, consecutive doubles are consecutive integers with consecutive bit patterns.
RINGFENCE_INLINE Vec<double> to_double(Vec<i64> x) {
  return conceal(as<double>(x + as<i64>(splat(0x1.8p52))) - 0x1.8p52);
}
RINGFENCE_INLINE Vec<i64> to_integer(Vec<double> x) {
  return as<i64>(conceal(x) + 0x1.8p52) - as<i64>(splat(0x1.8p52));
}

template <size_t Count>
struct RotateBytes {
  static constexpr size_t source(size_t i) { return i / 8 * 8 + (i + 8 - Count) % 8; }
};

template <int Count>
RINGFENCE_INLINE Vec<u64> rotate_left(Vec<u64> x) {
  if constexpr (Count % 8 == 0) {
    return as<u64>(shuffle<RotateBytes<Count / 8>>(as<u8>(x), as<u8>(x)));
  } else {
    return (Count == 1 ? x + x : x << Count) | (x >> (64 - Count));
  }
}

RINGFENCE_INLINE Vec<u64> xor3(Vec<u64> a, Vec<u64> b, Vec<u64> c) { return a ^ (b ^ c); }
RINGFENCE_INLINE Vec<u64> xor_and_not(Vec<u64> a, Vec<u64> b, Vec<u64> c) { return a ^ (~b & c); }

template <class Lane, class Stored>
RINGFENCE_INLINE Vec<Lane> load_widened(const void* from) {
  if constexpr (sizeof(Stored) == sizeof(Lane)) {
    return load<Lane>(from);
  } else if constexpr (8 * sizeof(Stored) == sizeof(Lane)) {
    return as<Lane>(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(load_as<i32>(from))));
  } else if constexpr (4 * sizeof(Stored) == sizeof(Lane)) {
    const __m128i part = _mm_cvtsi64_si128(load_as<i64>(from));
    if constexpr (sizeof(Lane) == 4) return as<Lane>(_mm256_cvtepu8_epi32(part));
    if constexpr (sizeof(Lane) == 8) return as<Lane>(_mm256_cvtepu16_epi64(part));
  } else {
    const __m128i half = _mm_loadu_si128(static_cast<const __m128i*>(from));
    if constexpr (sizeof(Lane) == 2) return as<Lane>(_mm256_cvtepu8_epi16(half));
    if constexpr (sizeof(Lane) == 4) return as<Lane>(_mm256_cvtepu16_epi32(half));
    if constexpr (sizeof(Lane) == 8) return as<Lane>(_mm256_cvtepu32_epi64(half));
  }
}

template <class Stored, class V>
RINGFENCE_INLINE void store_narrowed(void* to, V x) {
  if constexpr (sizeof(Stored) == sizeof(LaneOf<V>)) {
    store(to, x);
  } else if constexpr (2 * sizeof(Stored) < sizeof(LaneOf<V>)) {
    store_low_bytes<sizeof(Stored)>(to, x);
  } else {
    const __m128i low = _mm256_castsi256_si128(raw(x));
    const __m128i high = _mm256_extracti128_si256(raw(x), 1);
    if constexpr (sizeof(Stored) == 1) store(to, _mm_packus_epi16(low, high));
    if constexpr (sizeof(Stored) == 2) store(to, _mm_packus_epi32(low, high));
    if constexpr (sizeof(Stored) == 4) {
      store(to, _mm_shuffle_ps(_mm_castsi128_ps(low), _mm_castsi128_ps(high), 0x88));
    }
  }
}

template <class Stored>
RINGFENCE_INLINE void store_first(void* to, Vec<i32> x, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    store_as(static_cast<Stored*>(to) + i, static_cast<Stored>(x[i]));
  }
}

RINGFENCE_INLINE u32 sign_bits(Vec<i32> x) {
  return static_cast<u32>(_mm256_movemask_ps(_mm256_castsi256_ps(raw(x))));
}

/// For each mask, the positions of its set bits, one to a byte.
inline constexpr std::array<u64, 256> set_bit_positions = [] {
  std::array<u64, 256> table{};
  for (u32 mask = 1; mask < 256; ++mask) {
    table[mask] = (table[mask & (mask - 1)] << 8) | static_cast<u64>(std::countr_zero(mask));
  }
  return table;
}();

RINGFENCE_INLINE Vec<i32> compact(Vec<i32> x, u32 keep) {
  const __m128i positions = _mm_cvtsi64_si128(static_cast<i64>(set_bit_positions[keep]));
  return as<i32>(_mm256_permutevar8x32_epi32(raw(x), _mm256_cvtepu8_epi32(positions)));
}

template <size_t Count>
RINGFENCE_INLINE void store_bytes(u8* to, Vec<u8> x, size_t room) {
  if (room >= 32) [[likely]] {
    store(to, x);
  } else {
    std::memcpy(to, &x, Count);
  }
}

RINGFENCE_INLINE Vec<u8> look_up_bytes(Vec<u8> table, Vec<u8> indices) {
  return as<u8>(_mm256_shuffle_epi8(raw(table), raw(indices)));
}

/// The part of `routes` that stays within a 128-bit half, or the part that crosses over.
constexpr ByteRoutes half_routes(const ByteRoutes& routes, bool crossing) {
  ByteRoutes part{};
  for (size_t i = 0; i < 32; ++i) {
    const bool wanted = routes[i] != no_byte && (routes[i] / 16U != i / 16) == crossing;
    part[i] = wanted ? static_cast<u8>(routes[i] % 16) : no_byte;
  }
  return part;
}

template <ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> route_bytes(Vec<u8> x) {
  static constexpr ByteRoutes staying = half_routes(Routes, false);
  static constexpr ByteRoutes crossing = half_routes(Routes, true);
  const Vec<u8> within = as<u8>(_mm256_shuffle_epi8(raw(x), raw(load<u8>(&staying))));
  if constexpr (std::ranges::count(crossing, no_byte) == 32) return within;
  return within | as<u8>(_mm256_shuffle_epi8(raw(swap_lanes<16>(x)), raw(load<u8>(&crossing))));
}

/// The low half gets a window on the first bytes, and the high half one on the last.
template <size_t Count, ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> load_routed(const u8* from, size_t /*room*/) {
  constexpr size_t window = std::bit_floor(Count);
  const u8* last = from + (Count - window);
  static constexpr ByteRoutes routes = [] {
    ByteRoutes moved = Routes;
    for (size_t i = 16; i < 32; ++i) {
      if (moved[i] != no_byte) moved[i] = static_cast<u8>(moved[i] - (Count - window));
    }
    return moved;
  }();
  __m256i both;
  if constexpr (window == 16) {
    both = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(last),
                               reinterpret_cast<const __m128i*>(from));
  } else {
    using Chunk = std::tuple_element_t<std::bit_width(window) - 1, std::tuple<u8, u16, u32, u64>>;
    both = raw(splat(load_as<Chunk>(from)));
    if (window != Count) both = _mm256_blend_epi32(both, raw(splat(load_as<Chunk>(last))), 0xF0);
  }
  return as<u8>(_mm256_shuffle_epi8(both, raw(load<u8>(&routes))));
}

// Shuffles are cheap only within 128-bit halves. So arrangement 1 puts the first W values in the
// low halves and the rest in the high ones, and each further arrangement interleaves within halves.
template <size_t W, size_t Half>
struct Interleave {
  static constexpr size_t source(size_t i) {
    return (i % 2) * W + i / (W / 2) * (W / 2) + Half * (W / 4) + i % (W / 2) / 2;
  }
};
struct EvenWordsFirst {
  static constexpr size_t source(size_t i) { return i / 8 * 8 + i % 4 * 2 + i % 8 / 4; }
};

template <size_t From, size_t To, class V>
RINGFENCE_INLINE void rearrange(V& a, V& b) {
  using T = LaneOf<V>;
  constexpr size_t w = lanes<T>;
  constexpr size_t cycle = std::bit_width(w) - 1;  // so many interleavings change nothing
  if constexpr (From == To) {
  } else if constexpr (From + To == 1) {
    const V first = as<T>(_mm256_permute2x128_si256(raw(a), raw(b), 0x20));
    b = as<T>(_mm256_permute2x128_si256(raw(a), raw(b), 0x31));
    a = first;
  } else if constexpr (From == 0 || To == 0) {
    rearrange<From, 1>(a, b);
    rearrange<1, To>(a, b);
  } else if constexpr (To % cycle + 1 != From || sizeof(T) == 8) {
    const V first = shuffle<Interleave<w, 0>>(a, b);
    b = shuffle<Interleave<w, 1>>(a, b);
    a = first;
    rearrange<From % cycle + 1, To>(a, b);
  } else if constexpr (sizeof(T) == 2) {
    const __m256i x = raw(conceal(shuffle<EvenWordsFirst>(a, a)));
    const __m256i y = raw(conceal(shuffle<EvenWordsFirst>(b, b)));
    a = as<T>(_mm256_unpacklo_epi64(x, y));
    b = as<T>(_mm256_unpackhi_epi64(x, y));
  } else {
    const V first = as<T>(_mm256_shuffle_ps(as<float>(a), as<float>(b), 0x88));
    b = as<T>(_mm256_shuffle_ps(as<float>(a), as<float>(b), 0xDD));
    a = first;
  }
}

template <size_t W, size_t Blocks>
struct SpreadPattern {
  static constexpr size_t source(size_t i) {
    return i / (W / 2) * (W / 2 + Blocks / 2) + i % (Blocks / 2);
  }
};

template <size_t Step, class T>
RINGFENCE_INLINE Vec<T> spread(const T* table) {
  if constexpr ((size_t{1} << Step) == lanes<T>) {
    return load<T>(table);
  } else {
    const Vec<T> twice = as<T>(
        _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table))));
    return shuffle<SpreadPattern<lanes<T>, size_t{1} << Step>>(twice, twice);
  }
}

template <size_t Step>
RINGFENCE_INLINE Vec<i32> spread_odd(const i32* table) {
  const Vec<i32> all = spread<Step>(table);
  return Step == 1 ? all : upper_halves(all);
}
