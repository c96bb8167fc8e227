// Little-endian streams of bit fields, one field at a time. Fields have at most 30 bits.

/// Eight fields end on a byte. Kernels unroll one such group, and call `begin_group` before it, so
/// that the compiler knows every shift.
inline constexpr size_t field_group = 8;

/// Holds a field, and what is left of a byte.
template <int Bits>
using BitBuffer = std::conditional_t<Bits <= 24, u32, u64>;

template <int Bits>
struct BitReader {
  RINGFENCE_INLINE void begin_group() { buffer = held = 0; }

  /// If `Signed`, fields are in two's complement.
  template <bool Signed = false>
  RINGFENCE_INLINE i32 get() {
    RINGFENCE_UNROLL
    for (int i = 0; i < Bits; i += 8) {
      if (held < Bits) buffer |= BitBuffer<Bits>{*next++} << std::exchange(held, held + 8);
    }
    const u32 field = static_cast<u32>(buffer) & ((u32{1} << Bits) - 1);
    buffer >>= Bits;
    held -= Bits;
    constexpr i32 sign = Signed ? i32{1} << (Bits - 1) : 0;
    return (static_cast<i32>(field) ^ sign) - sign;
  }

  const u8* next;
  size_t room;
  BitBuffer<Bits> buffer = 0;
  u32 held = 0;
};

template <int Bits>
struct BitWriter {
  RINGFENCE_INLINE void begin_group() { buffer = held = 0; }

  RINGFENCE_INLINE void put(i32 field) {
    buffer |= BitBuffer<Bits>{static_cast<u32>(field)} << std::exchange(held, held + Bits);
    RINGFENCE_UNROLL
    for (int i = 0; i < Bits; i += 8) {
      if (held < 8) break;
      *next++ = static_cast<u8>(std::exchange(buffer, buffer >> 8));
      held -= 8;
    }
  }

  u8* next;
  size_t room;
  BitBuffer<Bits> buffer = 0;
  u32 held = 0;
};

RINGFENCE_INLINE i32 shift_in_zeros(i32 x, int count) {
  return static_cast<i32>(static_cast<u32>(opaque_on_thumb1(x)) >> count);
}
RINGFENCE_INLINE i32 times(i32 x, u32 factor) {
  return static_cast<i32>(static_cast<u32>(x) * factor);
}
