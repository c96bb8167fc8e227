// The primitives that Neon provides in its own way. `x86/avx512.inl` says what each does.
//
// A `Vec<T>` converts to and from the type of <arm_neon.h> that has the same lanes.

template <class V>
RINGFENCE_INLINE V conceal(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm("" : "+w"(x));
#endif
  return x;
}

template <class V>
RINGFENCE_INLINE V in_order(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm volatile("" : "+w"(x));
#endif
  return x;
}

template <class V>
RINGFENCE_INLINE u32 any_bit(V mask) {
  return vmaxvq_u8(as<u8>(mask)) >> 7;
}

template <class T, size_t... i>
RINGFENCE_INLINE Vec<T> splat(T x, std::index_sequence<i...> /*lanes*/) {
  return Vec<T>{((void)i, x)...};
}
template <class T>
RINGFENCE_INLINE Vec<T> splat(T x) {
  return splat(x, std::make_index_sequence<lanes<T>>{});
}

RINGFENCE_INLINE Vec<i16> multiply_rounded(Vec<i16> a, Vec<i16> b) { return vqrdmulhq_s16(a, b); }

template <class A, class B>
RINGFENCE_INLINE Vec<i64> multiply_even(A a, B b) {
  return vmull_s32(vmovn_s64(as<i64>(a)), vmovn_s64(as<i64>(b)));
}
template <class A, class B>
RINGFENCE_INLINE Vec<u64> multiply_even_unsigned(A a, B b) {
  return vmull_u32(vmovn_u64(as<u64>(a)), vmovn_u64(as<u64>(b)));
}

/// There is no 64-bit product. The four cross terms matter only mod 2^32.
RINGFENCE_INLINE Vec<i64> product_difference(Vec<i64> a, Vec<i64> b, Vec<i64> c, Vec<i64> d) {
  const Vec<u32> cross =
      as<u32>(a) * swap_lanes<1>(as<u32>(b)) - as<u32>(c) * swap_lanes<1>(as<u32>(d));
  const Vec<u64> high = vshlq_n_u64(vpaddlq_u32(cross), 32);
  return as<i64>(high + multiply_even_unsigned(a, b) - multiply_even_unsigned(c, d));
}

RINGFENCE_INLINE Vec<i64> multiply_small(Vec<i64> a, Vec<i64> b) {
  const Vec<u64> upper = vrshrq_n_u64(as<u64>(b), 32);
  return as<i64>((multiply_even_unsigned(a, upper) << 32) + as<u64>(multiply_even(a, b)));
}

template <int Shift>
RINGFENCE_INLINE Vec<i64> shift_rounded(Vec<i64> x) {
  return vrshrq_n_s64(x, Shift);
}

RINGFENCE_INLINE Vec<double> multiply_subtract(Vec<double> a, Vec<double> b, Vec<double> c) {
  return vfmaq_f64(-c, a, b);
}
RINGFENCE_INLINE Vec<double> subtract_product(Vec<double> c, Vec<double> a, Vec<double> b) {
  return vfmsq_f64(c, a, b);
}

RINGFENCE_INLINE Vec<double> nearest(Vec<double> x) { return vrndnq_f64(x); }

RINGFENCE_INLINE Vec<double> to_double(Vec<i64> x) { return vcvtq_f64_s64(x); }
RINGFENCE_INLINE Vec<i64> to_integer(Vec<double> x) { return vcvtq_s64_f64(x); }

template <int Count>
RINGFENCE_INLINE Vec<u64> rotate_left(Vec<u64> x) {
  if constexpr (Count == 0) {
    return x;
  } else {
    return vsriq_n_u64(Count == 1 ? x + x : x << Count, x, 64 - Count);
  }
}

RINGFENCE_INLINE Vec<u64> xor3(Vec<u64> a, Vec<u64> b, Vec<u64> c) { return a ^ (b ^ c); }
RINGFENCE_INLINE Vec<u64> xor_and_not(Vec<u64> a, Vec<u64> b, Vec<u64> c) { return a ^ (~b & c); }

/// The unsigned integer of so many bytes.
template <size_t Bytes>
using Chunk = std::tuple_element_t<std::bit_width(Bytes) - 1, std::tuple<u8, u16, u32, u64>>;

/// Widens the first lanes of `x` from `From` bytes to `To`.
template <size_t From, size_t To>
RINGFENCE_INLINE Vec<u8> widen_first(uint8x8_t x) {
  Vec<u8> wide{};
  if constexpr (From == 1) wide = as<u8>(vmovl_u8(x));
  if constexpr (From == 2) wide = as<u8>(vmovl_u16(vreinterpret_u16_u8(x)));
  if constexpr (From == 4) wide = as<u8>(vmovl_u32(vreinterpret_u32_u8(x)));
  if constexpr (2 * From < To) wide = widen_first<2 * From, To>(vget_low_u8(wide));
  return wide;
}

template <class Lane, class Stored>
RINGFENCE_INLINE Vec<Lane> load_widened(const void* from) {
  if constexpr (sizeof(Stored) == sizeof(Lane)) {
    return load<Lane>(from);
  } else {
    const u64 bytes = load_as<Chunk<sizeof(Stored) * lanes<Lane>>>(from);
    return as<Lane>(widen_first<sizeof(Stored), sizeof(Lane)>(vcreate_u8(bytes)));
  }
}

template <class Stored, class V>
RINGFENCE_INLINE void store_narrowed(void* to, V x) {
  if constexpr (sizeof(Stored) == sizeof(LaneOf<V>)) {
    store(to, x);
  } else if constexpr (2 * sizeof(Stored) < sizeof(LaneOf<V>)) {
    store_low_bytes<sizeof(Stored)>(to, x);
  } else {
    if constexpr (sizeof(Stored) == 1) store(to, vmovn_u16(as<u16>(x)));
    if constexpr (sizeof(Stored) == 2) store(to, vmovn_u32(as<u32>(x)));
    if constexpr (sizeof(Stored) == 4) store(to, vmovn_u64(as<u64>(x)));
  }
}

template <class Stored>
RINGFENCE_INLINE void store_first(void* to, Vec<i32> x, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    store_as(static_cast<Stored*>(to) + i, static_cast<Stored>(x[i]));
  }
}

RINGFENCE_INLINE u32 add_lanes(Vec<u16> x) { return vaddlvq_u16(x); }
RINGFENCE_INLINE u32 add_lanes(Vec<u32> x) { return vaddvq_u32(x); }

RINGFENCE_INLINE u32 sign_bits(Vec<i32> x) {
  return add_lanes(as<u32>(x < 0) & Vec<u32>{1, 2, 4, 8});
}

RINGFENCE_INLINE Vec<u8> look_up_bytes(Vec<u8> table, Vec<u8> indices) {
  return vqtbl1q_u8(table, indices);
}

/// For each mask of the lanes of a `Vec<T>`, the routes that move those lanes to the front.
template <class T>
constexpr std::array<ByteRoutes, size_t{1} << lanes<T>> compaction_routes() {
  std::array<ByteRoutes, size_t{1} << lanes<T>> table{};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    size_t next = 0;
    for (size_t byte = 0; byte < Isa::vector_bytes; ++byte) {
      if (((mask >> (byte / sizeof(T))) & 1) != 0) table[mask][next++] = static_cast<u8>(byte);
    }
  }
  return table;
}
template <class T>
inline constexpr auto compactions = compaction_routes<T>();

RINGFENCE_INLINE Vec<i32> compact(Vec<i32> x, u32 keep) {
  return as<i32>(look_up_bytes(as<u8>(x), load<u8>(&compactions<i32>[keep])));
}

template <size_t Count>
RINGFENCE_INLINE void store_bytes(u8* to, Vec<u8> x, size_t room) {
  if (!std::has_single_bit(Count) && room >= 16) [[likely]] {
    store(to, x);
  } else {
    std::memcpy(to, &x, Count);
  }
}

template <int Bits>
RINGFENCE_INLINE Vec<u64> join_halves(Vec<u64> x) {
  return vsliq_n_u64(x, x >> 32, Bits);
}

template <ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> route_bytes(Vec<u8> x) {
  static constexpr ByteRoutes routes = Routes;
  return look_up_bytes(x, load<u8>(&routes));
}

/// `routes`, if the bytes from `window` on are found `gap` places later.
constexpr ByteRoutes routes_with_gap(ByteRoutes routes, size_t window, size_t gap) {
  for (u8& route : routes) {
    if (route != no_byte && route >= window) route = static_cast<u8>(route + gap);
  }
  return routes;
}

/// Unless the compiler knows that a whole vector may be read, one lane gets a window on the first
/// bytes, and the next one a window on the last.
template <size_t Count, ByteRoutes Routes>
RINGFENCE_INLINE Vec<u8> load_routed(const u8* from, size_t room) {
  if (__builtin_constant_p(room) != 0 && room >= 16) return route_bytes<Routes>(load<u8>(from));
  constexpr size_t window = std::min<size_t>(std::bit_floor(Count), 8);
  using Piece = Chunk<window>;
  Vec<Piece> both = splat(load_as<Piece>(from));
  if constexpr (window != Count) both[1] = load_as<Piece>(from + (Count - window));
  return route_bytes<routes_with_gap(Routes, window, 2 * window - Count)>(as<u8>(both));
}

// As in AVX-512, arrangement s rotates the bits of each value's index left by s. One step forward
// is `zip`, and one step back is `uzp`.
template <size_t W, size_t Half>
struct Zip {
  static constexpr size_t source(size_t i) { return i % 2 * W + Half * (W / 2) + i / 2; }
};
template <size_t Half>
struct Unzip {
  static constexpr size_t source(size_t i) { return 2 * i + Half; }
};

template <size_t From, size_t To, class V>
RINGFENCE_INLINE void rearrange(V& a, V& b) {
  constexpr size_t w = lanes<LaneOf<V>>;
  constexpr size_t cycle = std::bit_width(w);  // so many steps change nothing
  constexpr size_t ahead = (To + cycle - From) % cycle;
  if constexpr (2 * ahead > cycle) {
    const V first = shuffle<Unzip<0>>(a, b);
    b = shuffle<Unzip<1>>(a, b);
    a = first;
    rearrange<(From + cycle - 1) % cycle, To>(a, b);
  } else if constexpr (ahead != 0) {
    const V first = shuffle<Zip<w, 0>>(a, b);
    b = shuffle<Zip<w, 1>>(a, b);
    a = first;
    rearrange<(From + 1) % cycle, To>(a, b);
  }
}

template <size_t Step, class T>
RINGFENCE_INLINE Vec<T> spread(const T* table) {
  constexpr size_t size = sizeof(T) << Step;
  if constexpr (size == Isa::vector_bytes) {
    return load<T>(table);
  } else {
    return as<T>(splat(load_as<Chunk<size>>(table)));
  }
}
