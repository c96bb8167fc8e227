// Little-endian streams of bit fields, a vector of 32-bit lanes at a time. Fields have at most 30
// bits. `room` is how many bytes from `next` on may be touched.

/// A group ends on a byte. If it is four vectors, the second and the fourth may start in the middle
/// of one, and so skip four bits. Kernels unroll a group, so that the compiler knows which is
/// which.
inline constexpr size_t field_group = lanes<i32> < 8 ? 16 : lanes<i32>;

/// The bytes of one vector of fields, after `Skip` bits.
template <int Bits, size_t Skip = 0>
struct FieldSpan {
  static constexpr size_t end = Skip + lanes<i32> * Bits;
  static constexpr size_t touched = (end + 7) / 8;
  static constexpr size_t step = end / 8;
  static constexpr bool splits_a_byte = end % 8 != 0;
};

/// Gives each lane of `width` bytes those that hold its field, from its byte `first` on.
constexpr ByteRoutes field_routes(size_t bits, size_t width, size_t skip = 0, size_t first = 0) {
  ByteRoutes from{};
  for (size_t i = 0; i < from.size(); ++i) {
    const size_t byte = (skip + i / width * bits) / 8 + first + i % width;
    from[i] = 8 * byte < skip + (i / width + 1) * bits ? static_cast<u8>(byte) : no_byte;
  }
  return from;
}

/// Where within its first byte each lane starts, if a `Lane` holds `Bits` bits.
template <class Lane, int Bits, size_t Skip = 0>
inline constexpr auto field_shifts = [] {
  std::array<Lane, lanes<Lane>> counts{};
  for (Lane i = 0; i < counts.size(); ++i) counts[i] = (Skip + i * Bits) % 8;
  return counts;
}();

template <int Bits>
struct BitReader {
  RINGFENCE_INLINE void begin_group() { within_byte = false; }

  /// If `Signed`, fields are in two's complement.
  template <bool Signed = false>
  RINGFENCE_INLINE Vec<i32> get() {
    if constexpr (FieldSpan<Bits>::splits_a_byte) {
      if (std::exchange(within_byte, !within_byte)) return get_after<4, Signed>();
    }
    return get_after<0, Signed>();
  }

  template <size_t Skip, bool Signed>
  RINGFENCE_INLINE Vec<i32> get_after() {
    using Span = FieldSpan<Bits, Skip>;
    Vec<u32> words = as<u32>(load_routed<Span::touched, field_routes(Bits, 4, Skip)>(next, room));
    Vec<u32> shifts = load<u32>(&field_shifts<u32, Bits, Skip>);
    if constexpr (Bits > 24 && Bits % 4 != 0) {  // a field may touch a fifth byte
      const Vec<u8> later = load_routed<Span::touched, field_routes(Bits, 4, Skip, 1)>(next, room);
      words = (words >> shifts) | (as<u32>(later) << (8 - shifts));
      shifts = Vec<u32>{};
    }
    next += Span::step;
    room -= Span::step;
    // From the top of its lane, one shift both cuts a field out and extends its sign.
    if constexpr (Signed) return as<i32>(words << (u32{32 - Bits} - shifts)) >> (32 - Bits);
    return as<i32>((words >> shifts) & ((u32{1} << Bits) - 1));
  }

  const u8* next;
  size_t room;
  bool within_byte = false;
};

template <int Bits>
struct BitWriter {
  /// Fields are joined in pairs, and each pair is shifted to its place within a byte. Neighbouring
  /// pairs can then share a byte, so the even and the odd ones are routed apart.
  static constexpr bool share_bytes = Bits % 4 != 0;
  static constexpr ByteRoutes routes(size_t skip, size_t first_pair) {
    ByteRoutes from{};
    from.fill(no_byte);
    for (size_t pair = first_pair; pair < lanes<u64>; pair += share_bytes ? 2 : 1) {
      const size_t start = (skip + 2 * pair * Bits) / 8;
      for (size_t byte = start; 8 * byte < skip + 2 * (pair + 1) * Bits; ++byte) {
        from[byte] = static_cast<u8>(8 * pair + byte - start);
      }
    }
    return from;
  }

  RINGFENCE_INLINE void begin_group() { within_byte = false; }

  RINGFENCE_INLINE void put(Vec<i32> fields) {
    if constexpr (FieldSpan<Bits>::splits_a_byte) {
      if (std::exchange(within_byte, !within_byte)) return put_after<4>(fields);
    }
    put_after<0>(fields);
  }

  template <size_t Skip>
  RINGFENCE_INLINE void put_after(Vec<i32> fields) {
    using Span = FieldSpan<Bits, Skip>;
    if constexpr (Bits == 1) {
      const u32 bits = Skip == 0 ? sign_bits(-fields) : *next | (sign_bits(-fields) << Skip);
      std::memcpy(next, &bits, Span::touched);
    } else {
      const Vec<u64> both = as<u64>(fields);
      const Vec<u8> pairs =
          as<u8>(join_halves<Bits>(both) << load<u64>(&field_shifts<u64, 2 * Bits, Skip>));
      Vec<u8> bytes = route_bytes<routes(Skip, 0)>(pairs);
      if constexpr (share_bytes) bytes |= route_bytes<routes(Skip, 1)>(pairs);
      if constexpr (Skip != 0) bytes |= Vec<u8>{*next};
      store_bytes<Span::touched>(next, bytes, room);
    }
    next += Span::step;
    room -= Span::step;
  }

  u8* next;
  size_t room;
  bool within_byte = false;
};

RINGFENCE_INLINE Vec<i32> shift_in_zeros(Vec<i32> x, int count) {
  return as<i32>(as<u32>(x) >> count);
}
/// x·factor, wrapping around.
RINGFENCE_INLINE Vec<i32> times(Vec<i32> x, u32 factor) {
  return as<i32>(as<u32>(x) * conceal(splat(factor)));
}
