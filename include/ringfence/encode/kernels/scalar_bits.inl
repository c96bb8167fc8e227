// Little-endian streams of bit fields, one field at a time. Fields have at most 24 bits.

template <int Bits>
struct BitReader {
  RINGFENCE_INLINE i32 get() {
    for (; held < Bits; held += 8) buffer |= u32{*next++} << held;
    const u32 field = buffer & ((u32{1} << Bits) - 1);
    buffer >>= Bits;
    held -= Bits;
    return static_cast<i32>(field);
  }

  const u8* next;
  size_t room;
  u32 buffer = 0;
  int held = 0;
};

template <int Bits>
struct BitWriter {
  RINGFENCE_INLINE void put(i32 field) {
    buffer |= static_cast<u32>(field) << held;
    for (held += Bits; held >= 8; held -= 8, buffer >>= 8) *next++ = static_cast<u8>(buffer);
  }

  u8* next;
  size_t room;
  u32 buffer = 0;
  int held = 0;
};

RINGFENCE_INLINE i32 shift_in_zeros(i32 x, int count) {
  return static_cast<i32>(static_cast<u32>(x) >> count);
}
RINGFENCE_INLINE i32 times(i32 x, u32 factor) {
  return static_cast<i32>(static_cast<u32>(x) * factor);
}
