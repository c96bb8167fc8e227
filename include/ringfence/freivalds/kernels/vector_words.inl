// What `sums.inl` is written in, for vectors.

/// One value in the low half of each 64-bit lane, and a weight of eight bytes in each.
RINGFENCE_INLINE Vec<u64> load_values(const i32* from) { return load_widened<u64, u32>(from); }
RINGFENCE_INLINE Vec<u64> load_wide_weights(const u8* from) { return conceal(load<u64>(from)); }

/// From four bytes before them, no field of three bytes has to leave its half of 256 bits.
inline constexpr ByteRoutes three_bytes_to_a_lane = [] {
  ByteRoutes from{};
  for (size_t i = 0; i < from.size(); ++i) {
    from[i] = i % 4 < 3 ? static_cast<u8>(4 + i / 4 * 3 + i % 4) : no_byte;
  }
  return from;
}();

/// A weight of three or four bytes in each 32-bit lane.
template <size_t Size>
RINGFENCE_INLINE Vec<i32> load_narrow_weights(const u8* from) {
  if constexpr (Size == 4) {
    return load<i32>(from);
  } else {
    return as<i32>(route_bytes<three_bytes_to_a_lane>(load<u8>(from - 4)));
  }
}

/// The signed products of the low halves of 64-bit lanes.
template <class A, class B>
RINGFENCE_INLINE Vec<i64> multiply_low_halves(A a, B b) {
  return multiply_even(a, b);
}

/// The products of all 32-bit lanes, added in pairs.
RINGFENCE_INLINE Vec<i64> multiply_and_pair(Vec<i32> a, Vec<i32> b) {
  return multiply_even(a, b) + multiply_even(as<u64>(a) >> 32, as<u64>(b) >> 32);
}

RINGFENCE_INLINE i64 sum_of_lanes(Vec<i64> x) {
  if constexpr (lanes<i64> == 8) x += swap_lanes<lanes<i64> / 2>(x);
  x += swap_lanes<2>(x);
  return x[0] + x[1];
}

/// Unpacks fields for as long as whole vectors can be read, and returns how many. Each field goes
/// to the top of its lane, so that one shift both cuts it out and extends its sign.
template <int Bits, bool Signed>
RINGFENCE_INLINE size_t unpack_early_fields(i32* out, const u8* in, size_t count) {
  // Shuffles of 256 bits are cheap only within halves, so there each half has a load of its own.
  constexpr bool halves = BitReader<Bits>::step == Bits;
  static constexpr ByteRoutes routes = [] {
    ByteRoutes from{};
    for (size_t i = 0; i < from.size(); ++i) {
      const size_t byte = i / 4 * Bits / 8 + i % 4;
      from[i] = static_cast<u8>(halves && i >= 16 ? byte - Bits / 2 + 16 : byte);
    }
    return from;
  }();
  if constexpr (Bits + 8 - even_part(Bits | 8) > 32) {
    return 0;  // a field can touch a fifth byte
  } else {
    const Vec<u32> shifts = u32{32 - Bits} - load<u32>(&BitReader<Bits>::shifts);
    const size_t size = count / 8 * Bits;
    const size_t early = size < 64 ? 0 : (size - 64) / BitReader<Bits>::step * lanes<i32>;
    RINGFENCE_UNROLL_BY_4
    for (size_t i = 0; i < early; i += lanes<i32>, in += BitReader<Bits>::step) {
      Vec<u8> bytes;
      if constexpr (halves) {
        const auto* second = reinterpret_cast<const __m128i_u*>(in + Bits / 2);
        bytes = as<u8>(_mm256_loadu2_m128i(second, reinterpret_cast<const __m128i_u*>(in)));
      } else {
        bytes = load<u8>(in);
      }
      const Vec<u32> top = as<u32>(route_bytes<routes>(bytes)) << shifts;
      store(out + i, Signed ? as<i32>(top) >> (32 - Bits) : as<i32>(top >> (32 - Bits)));
    }
    return early;
  }
}

/// As `BitReader`, for fields of 25 to 31 bits, which can touch a fifth byte.
template <int Bits>
struct WideBitReader {
  using Narrow = BitReader<Bits>;
  static constexpr ByteRoutes later_routes = [] {
    ByteRoutes from{};
    for (size_t i = 0; i < from.size(); ++i) {
      const size_t byte = i / 4 * Bits / 8 + i % 4 + 1;
      from[i] = byte < Narrow::step ? static_cast<u8>(byte) : no_byte;
    }
    return from;
  }();

  RINGFENCE_INLINE void begin_group() {}

  RINGFENCE_INLINE Vec<i32> get() {
    const Vec<u8> bytes = load_bytes<Narrow::step>(next, room);
    const Vec<u32> shifts = load<u32>(&Narrow::shifts);
    next += Narrow::step;
    room -= Narrow::step;
    return as<i32>(((as<u32>(route_bytes<Narrow::routes>(bytes)) >> shifts) |
                    (as<u32>(route_bytes<later_routes>(bytes)) << (8 - shifts))) &
                   ((u32{1} << Bits) - 1));
  }

  const u8* next;
  size_t room;
};
