// ML-KEM's codings in 16-bit lanes, which hold twice as many fields as those of fields.inl.

using Shorts = Vec<i16>;

/// A `BitReader` for fields that each lie within two bytes.
template <int Bits>
struct ShortReader {
  static constexpr bool possible = Bits + 8 - (std::min)(8, Bits & -Bits) <= 16;
  static constexpr size_t step = lanes<i16> * Bits / 8;
  /// Each moves its lane's field to the top.
  static constexpr auto factors = [] {
    std::array<u16, lanes<u16>> powers{};
    for (u32 i = 0; i < powers.size(); ++i) powers[i] = u16((1U << (16 - Bits)) >> (i * Bits % 8));
    return powers;
  }();

  RINGFENCE_INLINE Shorts get() {
    const Vec<u16> words = as<u16>(load_routed<step, field_routes(Bits, 2)>(next, room));
    next += step;
    room -= step;
    return as<i16>((words * conceal(load<u16>(&factors))) >> (16 - Bits));
  }

  const u8* next;
  size_t room;
};

template <u64 q, int Bits>
RINGFENCE_INLINE Shorts to_short(Verbatim<Bits> /*coding*/, Shorts x) {
  return x;
}
template <u64 q, int Bits>
  requires(std::bit_width(q) == Bits)
RINGFENCE_INLINE Shorts from_short(Verbatim<Bits> /*coding*/, Shorts field, Shorts& flaws) {
  flaws |= i16{q - 1} - field;
  return add_if_negative(field - i16{q}, splat(i16{q}));
}

template <u64 q, int Bits>
RINGFENCE_INLINE Shorts to_short(Compressed<Bits> /*coding*/, Shorts x) {
  // The estimate of x·2^Bits / q is short by under 1/2, so the rounded value is it or one more.
  constexpr int spare = 15 - static_cast<int>(std::bit_width(q));
  constexpr i16 factor{(u64{1} << (16 - spare + Bits)) / q};
  const Shorts estimate = multiply_high(x << spare, splat(factor));
  const Shorts rest =
      subtract_low(as<i16>(as<u16>(x) << Bits), multiply_low(estimate, conceal(splat(i16{q}))));
  return (estimate - (rest > i16{(q - 1) / 2})) & i16{(1 << Bits) - 1};
}
template <u64 q, int Bits>
RINGFENCE_INLINE Shorts from_short(Compressed<Bits> /*coding*/, Shorts field, Shorts& /*flaws*/) {
  return multiply_rounded(field << (15 - Bits), splat(i16{q}));
}

template <u64 q, int Eta>
RINGFENCE_INLINE Shorts from_short(Binomial<Eta> /*coding*/, Shorts field, Shorts& /*flaws*/) {
  Shorts sums{};
  RINGFENCE_UNROLL
  for (int i = 0; i < Eta; ++i) sums += (field >> i) & i16{1 | (1 << Eta)};
  return add_if_negative((sums & i16{(1 << Eta) - 1}) - (sums >> Eta), splat(i16{q}));
}

template <class Coding, u64 q, size_t N>
concept FitsShorts = q < (1 << 14) && N % lanes<i16> == 0 && Coding::bits <= 12;

/// Whether the set decodes `N` such fields by a table instead.
template <class Coding, size_t N>
inline constexpr bool looks_up = false;

/// Neighbours are joined into fields of twice the width.
template <class Coding, u64 q>
RINGFENCE_INLINE void encode_shorts(BitWriter<2 * Coding::bits>& writer, const Zq<q>* in) {
  const Shorts places = as<i16>(splat(u32{1} | (u32{1} << (16 + Coding::bits))));
  const Shorts fields = to_short<q>(Coding{}, load<i16>(in));
  writer.put(as<i32>(add_pair_products(Vec<u32>{}, fields, places)));
}

template <class Coding, u64 q, size_t N>
  requires FitsShorts<Coding, q, N> && requires(Shorts x) { to_short<q>(Coding{}, x); }
RINGFENCE_KERNEL void encode_fields(Isa /*isa*/, u8* out, const Zq<q>* in) {
  BitWriter<2 * Coding::bits> writer{out, encoded_size<Coding, N>};
  constexpr size_t roomy = roomy_fields<Coding::bits, N>;
  if constexpr (roomy != 0) {
    RINGFENCE_UNROLL_BY_4
    for (size_t i = 0; i < roomy; i += lanes<i16>) {
      writer.room = ample_room;
      encode_shorts<Coding>(writer, in + i);
    }
    writer.room = encoded_size<Coding, N - roomy>;
  }
  RINGFENCE_UNROLL_IF_NARROW
  for (size_t i = roomy; i < N; i += lanes<i16>) encode_shorts<Coding>(writer, in + i);
}

template <class Coding, u64 q, bool Keep>
RINGFENCE_INLINE void decode_shorts(void* out, size_t i, ShortReader<Coding::bits>& reader,
                                    Shorts& flaws) {
  const Shorts x = from_short<q>(Coding{}, reader.get(), flaws);
  if constexpr (Keep) store(static_cast<u16*>(out) + i, x);
}

template <class Coding, u64 q, size_t N, bool Keep>
  requires FitsShorts<Coding, q, N> && ShortReader<Coding::bits>::possible &&
           (!looks_up<Coding, N>) && requires(Shorts x) { from_short<q>(Coding{}, x, x); }
RINGFENCE_KERNEL u32 decode_fields(Isa /*isa*/, void* out, const u8* in) {
  ShortReader<Coding::bits> reader{in, encoded_size<Coding, N>};
  Shorts flaws{};
  constexpr size_t roomy = roomy_fields<Coding::bits, N>;
  if constexpr (roomy != 0) {
    RINGFENCE_UNROLL_BY_4
    for (size_t i = 0; i < roomy; i += lanes<i16>) {
      reader.room = ample_room;
      decode_shorts<Coding, q, Keep>(out, i, reader, flaws);
    }
    reader.room = encoded_size<Coding, N - roomy>;
  }
  RINGFENCE_UNROLL_BY_4
  for (size_t i = roomy; i < N; i += lanes<i16>)
    decode_shorts<Coding, q, Keep>(out, i, reader, flaws);
  return any_bit(flaws < 0);
}
