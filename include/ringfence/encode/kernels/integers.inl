// Plain integers as fields. `integers.hpp` says what each kernel does.

template <int Bits>
RINGFENCE_KERNEL void encode_integers(Isa /*isa*/, u8* out, const i32* in, size_t count) {
  BitWriter<Bits> writer{out, count / 8 * Bits};
  for (size_t first = 0; first < count; first += field_group) {
    writer.begin_group();
    RINGFENCE_UNROLL
    for (size_t i = 0; i < field_group; i += lanes<i32>)
      writer.put(load<i32>(in + first + i) & ((1 << Bits) - 1));
  }
}

template <int Bits, bool Signed>
RINGFENCE_INLINE void decode_group(i32* out, BitReader<Bits>& reader) {
  reader.begin_group();
  RINGFENCE_UNROLL
  for (size_t i = 0; i < field_group; i += lanes<i32>)
    store(out + i, reader.template get<Signed>());
}

template <int Bits, bool Signed>
RINGFENCE_KERNEL void decode_integers(Isa /*isa*/, i32* out, const u8* in, size_t count) {
  BitReader<Bits> reader{in, count / 8 * Bits};
  const i32* const end = out + count;
  if constexpr (lanes<i32> > 1) {
    // While a whole vector can be read, the reader need not look out for the end.
    RINGFENCE_UNROLL_BY_4
    for (; reader.room >= sizeof(Vec<i32>); out += field_group)
      decode_group<Bits, Signed>(out, reader);
  }
  for (; out != end; out += field_group) decode_group<Bits, Signed>(out, reader);
}
