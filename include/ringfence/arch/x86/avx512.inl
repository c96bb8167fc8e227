// The primitives that AVX-512 provides in its own way. Every set with vectors has the same ones,
// but for the helpers `raw`, `load_bytes` and `high_halves`.
//
// Some intrinsics take a full mask, which costs nothing: g++ 12 warns of an undefined operand
// inside their unmasked forms.

template <class V>
RINGFENCE_INLINE __m512i raw(V x) {
  return reinterpret_cast<__m512i>(x);
}

/// Hides a vector's value from the optimiser.
template <class V>
RINGFENCE_INLINE V conceal(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm("" : "+v"(x));
#endif
  return x;
}

/// The same, and all such values are computed in the order of the source.
template <class V>
RINGFENCE_INLINE V in_order(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm volatile("" : "+v"(x));
#endif
  return x;
}

/// 1 if any bit of a comparison's result is set, else 0.
template <class V>
RINGFENCE_INLINE u32 any_bit(V mask) {
  return _mm512_movepi8_mask(raw(mask)) != 0;
}

/// `x` in every lane.
template <class T>
RINGFENCE_INLINE Vec<T> splat(T x) {
  if constexpr (sizeof(T) == 1) return as<T>(_mm512_set1_epi8(std::bit_cast<char>(x)));
  if constexpr (sizeof(T) == 2) return as<T>(_mm512_set1_epi16(std::bit_cast<i16>(x)));
  if constexpr (sizeof(T) == 4) return as<T>(_mm512_set1_epi32(std::bit_cast<i32>(x)));
  if constexpr (sizeof(T) == 8) return as<T>(_mm512_set1_epi64(std::bit_cast<i64>(x)));
}

/// ⌊a·b / 2^16⌋.
RINGFENCE_INLINE Vec<i16> multiply_high(Vec<i16> a, Vec<i16> b) {
  return as<i16>(_mm512_mulhi_epi16(raw(a), raw(b)));
}

/// a·b / 2^15, rounded.
RINGFENCE_INLINE Vec<i16> multiply_rounded(Vec<i16> a, Vec<i16> b) {
  return as<i16>(_mm512_mulhrs_epi16(raw(a), raw(b)));
}

/// sum + a[2i]·b[2i] + a[2i+1]·b[2i+1], wrapping around.
RINGFENCE_INLINE Vec<u32> add_pair_products(Vec<u32> sum, Vec<i16> a, Vec<i16> b) {
  return as<u32>(_mm512_dpwssd_epi32(raw(sum), raw(a), raw(b)));
}

/// The products of the low halves of 64-bit lanes, read as signed or as unsigned.
template <class A, class B>
RINGFENCE_INLINE Vec<i64> multiply_even(A a, B b) {
  return as<i64>(_mm512_maskz_mul_epi32(0xFF, raw(a), raw(b)));
}
template <class A, class B>
RINGFENCE_INLINE Vec<u64> multiply_even_unsigned(A a, B b) {
  return as<u64>(_mm512_maskz_mul_epu32(0xFF, raw(a), raw(b)));
}

/// The high halves of the lanes of `even` and of `odd`, interleaved.
RINGFENCE_INLINE Vec<i32> high_halves(Vec<i64> even, Vec<i64> odd) {
  __mmask16 evens = 0x5555;
#if defined(__clang__) && !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm("" : "+Yk"(evens));  // or it takes a slower permutation of two vectors
#endif
  return as<i32>(_mm512_mask_shuffle_epi32(raw(odd), evens, raw(even), _MM_PERM_CDAB));
}
RINGFENCE_INLINE Vec<i16> high_halves(Vec<u32> even, Vec<u32> odd) {
  return as<i16>(_mm512_mask_blend_epi16(0xAAAA'AAAA, raw(even >> 16), raw(odd)));
}

template <class V>
RINGFENCE_INLINE V add_lower_52(V sum, V a, V b) {
  return reinterpret_cast<V>(_mm512_madd52lo_epu64(raw(sum), raw(a), raw(b)));
}
template <class V>
RINGFENCE_INLINE V add_upper_52(V sum, V a, V b) {
  return reinterpret_cast<V>(_mm512_madd52hi_epu64(raw(sum), raw(a), raw(b)));
}

/// a·b - c·d, wrapping around.
RINGFENCE_INLINE Vec<i64> product_difference(Vec<i64> a, Vec<i64> b, Vec<i64> c, Vec<i64> d) {
  return subtract_low(multiply_low(a, b), multiply_low(c, d));
}

/// a·b, wrapping around, for |a| < 2^31.
RINGFENCE_INLINE Vec<i64> multiply_small(Vec<i64> a, Vec<i64> b) {
  return multiply_low(a, conceal(b));
}

/// x / 2^Shift, rounded, for |x| < 2^63 - 2^Shift.
template <int Shift>
RINGFENCE_INLINE Vec<i64> shift_rounded(Vec<i64> x) {
  return (x + (i64{1} << (Shift - 1))) >> Shift;
}

/// a·b - c and c - a·b, with one rounding.
RINGFENCE_INLINE Vec<double> multiply_subtract(Vec<double> a, Vec<double> b, Vec<double> c) {
  return _mm512_fmsub_pd(a, b, c);
}
RINGFENCE_INLINE Vec<double> subtract_product(Vec<double> c, Vec<double> a, Vec<double> b) {
  return _mm512_fnmadd_pd(a, b, c);
}

/// The nearest integer, whatever the rounding mode.
RINGFENCE_INLINE Vec<double> nearest(Vec<double> x) {
  return _mm512_maskz_roundscale_pd(0xFF, x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

/// Exact conversions of integers below 2^51 in magnitude, or 2^52 if the set `has_ifma`.
RINGFENCE_INLINE Vec<double> to_double(Vec<i64> x) { return _mm512_cvtepi64_pd(raw(x)); }
RINGFENCE_INLINE Vec<i64> to_integer(Vec<double> x) { return as<i64>(_mm512_cvttpd_epi64(x)); }

template <int Count>
RINGFENCE_INLINE Vec<u64> rotate_left(Vec<u64> x) {
  return Count == 0 ? x : as<u64>(_mm512_maskz_rol_epi64(0xFF, raw(x), Count));
}

/// a ^ b ^ c and a ^ (~b & c).
RINGFENCE_INLINE Vec<u64> xor3(Vec<u64> a, Vec<u64> b, Vec<u64> c) {
  return as<u64>(_mm512_ternarylogic_epi64(raw(a), raw(b), raw(c), 0x96));
}
RINGFENCE_INLINE Vec<u64> xor_and_not(Vec<u64> a, Vec<u64> b, Vec<u64> c) {
  return as<u64>(_mm512_ternarylogic_epi64(raw(a), raw(b), raw(c), 0xD2));
}

/// Loads one unsigned `Stored`, no wider than a lane, into each lane.
template <class Lane, class Stored>
RINGFENCE_INLINE Vec<Lane> load_widened(const void* from) {
  if constexpr (sizeof(Stored) == sizeof(Lane)) {
    return load<Lane>(from);
  } else if constexpr (8 * sizeof(Stored) == sizeof(Lane)) {
    return as<Lane>(_mm512_maskz_cvtepu8_epi64(0xFF, _mm_cvtsi64_si128(load_as<i64>(from))));
  } else if constexpr (4 * sizeof(Stored) == sizeof(Lane)) {
    const __m128i part = _mm_loadu_si128(static_cast<const __m128i*>(from));
    if constexpr (sizeof(Lane) == 4) return as<Lane>(_mm512_maskz_cvtepu8_epi32(0xFFFF, part));
    if constexpr (sizeof(Lane) == 8) return as<Lane>(_mm512_maskz_cvtepu16_epi64(0xFF, part));
  } else {
    const __m256i half = _mm256_loadu_si256(static_cast<const __m256i*>(from));
    if constexpr (sizeof(Lane) == 2) return as<Lane>(_mm512_cvtepu8_epi16(half));
    if constexpr (sizeof(Lane) == 4) return as<Lane>(_mm512_maskz_cvtepu16_epi32(0xFFFF, half));
    if constexpr (sizeof(Lane) == 8) return as<Lane>(_mm512_maskz_cvtepu32_epi64(0xFF, half));
  }
}

/// The inverse of `load_widened`, for lanes whose values fit.
template <class Stored, class V>
RINGFENCE_INLINE void store_narrowed(void* to, V x) {
  if constexpr (sizeof(Stored) == sizeof(LaneOf<V>)) {
    store(to, x);
  } else if constexpr (2 * sizeof(Stored) < sizeof(LaneOf<V>)) {
    store_low_bytes<sizeof(Stored)>(to, x);
  } else {
    if constexpr (sizeof(Stored) == 1) store(to, _mm512_maskz_cvtepi16_epi8(0xFFFF'FFFF, raw(x)));
    if constexpr (sizeof(Stored) == 2) store(to, _mm512_maskz_cvtepi32_epi16(0xFFFF, raw(x)));
    if constexpr (sizeof(Stored) == 4) store(to, _mm512_maskz_cvtepi64_epi32(0xFF, raw(x)));
  }
}

/// As `store_narrowed`, for the first `count` lanes only.
template <class Stored>
RINGFENCE_INLINE void store_first(void* to, Vec<i32> x, size_t count) {
  const auto mask = static_cast<__mmask16>((u32{1} << count) - 1);
  if constexpr (sizeof(Stored) == 2) _mm512_mask_cvtepi32_storeu_epi16(to, mask, raw(x));
  if constexpr (sizeof(Stored) == 4) _mm512_mask_storeu_epi32(to, mask, raw(x));
}

/// Bit i is set if lane i is negative.
RINGFENCE_INLINE u32 sign_bits(Vec<i32> x) { return _mm512_movepi32_mask(raw(x)); }

/// Moves the lanes whose bit is set in `keep` to the front. `keep` must be public.
RINGFENCE_INLINE Vec<i32> compact(Vec<i32> x, u32 keep) {
  return as<i32>(_mm512_mask_compress_epi32(raw(x), static_cast<__mmask16>(keep), raw(x)));
}

/// Loads `Count` bytes, fewer than a vector's. `room` bytes may be read, and no others are.
template <size_t Count>
RINGFENCE_INLINE Vec<u8> load_bytes(const u8* from, size_t room) {
  if (room >= 64) return load<u8>(from);
  return as<u8>(_mm512_maskz_loadu_epi8((u64{1} << std::min<size_t>(Count, room)) - 1, from));
}

/// Stores `Count` bytes, fewer than a vector's, and may overwrite any of the `room` bytes at `to`.
template <size_t Count>
RINGFENCE_INLINE void store_bytes(u8* to, Vec<u8> x, size_t /*room*/) {
  _mm512_mask_storeu_epi8(to, (u64{1} << Count) - 1, raw(x));
}

/// For indices below 16, and a table that repeats every 16 bytes. No address depends on an index.
RINGFENCE_INLINE Vec<u8> look_up_bytes(Vec<u8> table, Vec<u8> indices) {
  return as<u8>(_mm512_shuffle_epi8(raw(table), raw(indices)));
}

/// Byte i of the result is byte `Routes[i]` of `x`, or zero.
template <ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> route_bytes(Vec<u8> x) {
  static constexpr ByteRoutes routes = Routes;
  constexpr u64 used = [] {
    u64 mask = 0;
    for (size_t i = 0; i < 64; ++i) mask |= u64{Routes[i] != no_byte} << i;
    return mask;
  }();
  return as<u8>(_mm512_maskz_permutexvar_epi8(used, raw(load<u8>(&routes)), raw(x)));
}

/// Loads `Count` bytes and routes them. Each half of the result may use only its half of the bytes,
/// and the middle one.
template <size_t Count, ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> load_routed(const u8* from, size_t room) {
  return route_bytes<Routes>(load_bytes<Count>(from, room));
}

// Two vectors of W lanes hold 2W consecutive values. In *arrangement* s, for 0 <= s <= log2 W,
// values that are W / 2^s apart face each other in the same lane of the two vectors, so that a
// butterfly can work on them. Arrangement 0 is the order in memory. In arrangement log2 W the
// vectors hold the even and the odd values, in order.
//
// Here, arrangement s rotates the bits of each value's index left by s.
template <size_t W, size_t From, size_t To, size_t Half>
struct Rearrangement {
  static constexpr size_t source(size_t i) {
    constexpr size_t bits = std::bit_width(W);
    constexpr size_t turn = (From + bits - To) % bits;
    const size_t position = Half * W + i;
    return ((position << turn) | (position >> (bits - turn))) % (2 * W);
  }
};

template <size_t From, size_t To, class V>
RINGFENCE_INLINE void rearrange(V& a, V& b) {
  constexpr size_t w = lanes<LaneOf<V>>;
  const V first = shuffle<Rearrangement<w, From, To, 0>>(a, b);
  b = shuffle<Rearrangement<w, From, To, 1>>(a, b);
  a = first;
}

/// In arrangement `Step` the 2W values form 2^Step blocks. Gives each lane its block's entry of
/// `table`. It may read `Isa::table_slack` bytes past those entries.
template <size_t Step, class T>
RINGFENCE_INLINE Vec<T> spread(const T* table) {
  constexpr size_t size = sizeof(T) << Step;
  const void* from = table;
  if constexpr (size == 4) return as<T>(splat(load_as<i32>(from)));
  if constexpr (size == 8) return as<T>(splat(load_as<i64>(from)));
  if constexpr (size == 16) {
    return as<T>(
        _mm512_maskz_broadcast_i32x4(0xFFFF, _mm_loadu_si128(static_cast<const __m128i*>(from))));
  }
  if constexpr (size == 32) {
    return as<T>(
        _mm512_maskz_broadcast_i64x4(0xFF, _mm256_loadu_si256(static_cast<const __m256i*>(from))));
  }
  if constexpr (size == 64) return load<T>(from);
}

/// Has in its even lanes what `spread` has in the odd ones.
template <size_t Step>
RINGFENCE_INLINE Vec<i32> spread_odd(const i32* table) {
  return spread<Step>(table + 1);
}
