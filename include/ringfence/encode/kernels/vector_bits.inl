// Little-endian streams of bit fields, a vector of 32-bit lanes at a time. Fields have at most 24
// bits. `room` is how many bytes from `next` on may be touched.

inline constexpr size_t field_group = lanes<i32>;

/// Gives each lane of `width` bytes those that hold its field.
constexpr ByteRoutes field_routes(size_t bits, size_t width) {
  ByteRoutes from{};
  for (size_t i = 0; i < from.size(); ++i) {
    const size_t byte = i / width * bits / 8 + i % width;
    from[i] = 8 * byte < (i / width + 1) * bits ? static_cast<u8>(byte) : no_byte;
  }
  return from;
}

template <int Bits>
struct BitReader {
  static constexpr size_t step = lanes<i32> * Bits / 8;
  static constexpr ByteRoutes routes = field_routes(Bits, 4);
  static constexpr auto shifts = [] {
    std::array<u32, lanes<u32>> counts{};
    for (u32 i = 0; i < counts.size(); ++i) counts[i] = i * Bits % 8;
    return counts;
  }();

  RINGFENCE_INLINE void begin_group() {}

  RINGFENCE_INLINE Vec<i32> get() {
    const Vec<u32> words = as<u32>(load_routed<step, routes>(next, room));
    next += step;
    room -= step;
    return as<i32>((words >> load<u32>(&shifts)) & ((u32{1} << Bits) - 1));
  }

  const u8* next;
  size_t room;
};

template <int Bits>
struct BitWriter {
  static constexpr size_t step = lanes<i32> * Bits / 8;
  /// Fields are joined in pairs, and each pair is shifted to its place within a byte. Neighbouring
  /// pairs can then share a byte, so the even and the odd ones are routed apart.
  static constexpr bool share_bytes = Bits % 4 != 0;
  static constexpr ByteRoutes routes(size_t first_pair) {
    ByteRoutes from{};
    from.fill(no_byte);
    for (size_t pair = first_pair; pair < lanes<u64>; pair += share_bytes ? 2 : 1) {
      const size_t start = 2 * pair * Bits / 8;
      for (size_t byte = start; 8 * byte < 2 * (pair + 1) * Bits; ++byte) {
        from[byte] = static_cast<u8>(8 * pair + byte - start);
      }
    }
    return from;
  }
  static constexpr auto shifts = [] {
    std::array<u64, lanes<u64>> counts{};
    for (size_t i = 0; i < counts.size(); ++i) counts[i] = 2 * i * Bits % 8;
    return counts;
  }();

  RINGFENCE_INLINE void begin_group() {}

  RINGFENCE_INLINE void put(Vec<i32> fields) {
    if constexpr (Bits == 1) {
      const u32 bits = sign_bits(-fields);
      std::memcpy(next, &bits, step);
    } else {
      const Vec<u64> both = as<u64>(fields);
      const Vec<u8> pairs =
          as<u8>(((both & 0xFFFF'FFFF) | (both >> 32 << Bits)) << load<u64>(&shifts));
      Vec<u8> bytes = route_bytes<routes(0)>(pairs);
      if constexpr (share_bytes) bytes |= route_bytes<routes(1)>(pairs);
      store_bytes<step>(next, bytes, room);
    }
    next += step;
    room -= step;
  }

  u8* next;
  size_t room;
};

RINGFENCE_INLINE Vec<i32> shift_in_zeros(Vec<i32> x, int count) {
  return as<i32>(as<u32>(x) >> count);
}
/// x·factor, wrapping around.
RINGFENCE_INLINE Vec<i32> times(Vec<i32> x, u32 factor) {
  return as<i32>(as<u32>(x) * conceal(splat(factor)));
}
