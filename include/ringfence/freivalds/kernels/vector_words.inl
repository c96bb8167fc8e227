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

template <size_t Distance = lanes<i64> / 2>
RINGFENCE_INLINE i64 sum_of_lanes(Vec<i64> x) {
  if constexpr (Distance > 1) return sum_of_lanes<Distance / 2>(x + swap_lanes<Distance>(x));
  return x[0] + x[1];
}

/// Unpacks fields for as long as whole vectors can be read, and returns how many. Each field goes
/// to the top of its lane, so that one shift both cuts it out and extends its sign.
template <int Bits, bool Signed>
RINGFENCE_INLINE size_t unpack_early_fields(i32* out, const u8* in, size_t count) {
  // Where shuffles are cheap only within halves, each half has a load of its own.
  using Span = FieldSpan<Bits>;
  static constexpr ByteRoutes routes = [] {
    ByteRoutes from{};
    for (size_t i = 0; i < from.size(); ++i) {
      const size_t byte = i / 4 * Bits / 8 + i % 4;
      from[i] = static_cast<u8>(shuffles_in_halves && i >= 16 ? byte - Bits / 2 + 16 : byte);
    }
    return from;
  }();
  if constexpr (Bits + 8 - even_part(Bits | 8) > 32 || Span::splits_a_byte) {
    return 0;  // a field can touch a fifth byte, or a vector start within one
  } else {
    const Vec<u32> shifts = u32{32 - Bits} - load<u32>(&field_shifts<u32, Bits>);
    const size_t size = count / 8 * Bits;
    const size_t early = size < 64 ? 0 : (size - 64) / (field_group * Bits / 8) * field_group;
    RINGFENCE_UNROLL_BY_4
    for (size_t i = 0; i < early; i += lanes<i32>, in += Span::step) {
      Vec<u8> bytes;
      if constexpr (shuffles_in_halves) {
        bytes = load_halves<Bits / 2>(in);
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
  template <size_t Skip>
  static constexpr ByteRoutes later_routes = [] {
    ByteRoutes from{};
    for (size_t i = 0; i < from.size(); ++i) {
      const size_t byte = (Skip + i / 4 * Bits) / 8 + i % 4 + 1;
      from[i] = byte < FieldSpan<Bits, Skip>::touched ? static_cast<u8>(byte) : no_byte;
    }
    return from;
  }();

  RINGFENCE_INLINE void begin_group() { within_byte = false; }

  RINGFENCE_INLINE Vec<i32> get() {
    if constexpr (FieldSpan<Bits>::splits_a_byte) {
      if (std::exchange(within_byte, true)) return get_after<4>();
    }
    return get_after<0>();
  }

  template <size_t Skip>
  RINGFENCE_INLINE Vec<i32> get_after() {
    using Span = FieldSpan<Bits, Skip>;
    const Vec<u8> bytes = load_bytes<Span::touched>(next, room);
    const Vec<u32> shifts = load<u32>(&field_shifts<u32, Bits, Skip>);
    next += Span::step;
    room -= Span::step;
    return as<i32>(((as<u32>(route_bytes<field_routes(Bits, 4, Skip)>(bytes)) >> shifts) |
                    (as<u32>(route_bytes<later_routes<Skip>>(bytes)) << (8 - shifts))) &
                   ((u32{1} << Bits) - 1));
  }

  const u8* next;
  size_t room;
  bool within_byte = false;
};
