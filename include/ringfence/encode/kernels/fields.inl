// The codings of codings.hpp, on canonical coefficients in 32-bit lanes. Nothing here divides.

using Fields = Vec<i32>;

template <u64 q>
RINGFENCE_INLINE Fields load_fields(const Zq<q>* from) {
  return load_widened<i32, typename Zq<q>::Word>(from);
}

/// From [-q, q) to [0, q).
template <u64 q>
RINGFENCE_INLINE Fields to_canonical(Fields x) {
  return add_if_negative(x, splat(i32{q}));
}

/// Decompose (FIPS 204, Algorithm 36).
template <u64 q, i32 Gamma2>
RINGFENCE_INLINE void decompose(Fields& high, Fields& low, Fields r) {
  // high = ⌊(r + γ2 - 1) / 2γ2⌋: a shift, and then a product with the odd part's reciprocal.
  constexpr int twos = std::countr_zero(u32{2 * Gamma2});
  constexpr u32 odd = u32{2 * Gamma2} >> twos;
  constexpr u32 reciprocal = (u32{1} << 25) / odd + 1;
  constexpr u64 largest = (q + Gamma2) >> twos;
  static_assert(largest * odd < (1U << 25) && largest * reciprocal < (1U << 31));
  high = times((r + (Gamma2 - 1)) >> twos, reciprocal) >> 25;
  const Fields wraps = sign_mask(HighBits<q, Gamma2>::steps - 1 - high);
  low = r - times(high, 2 * Gamma2) + wraps;
  high &= ~wraps;
}

// `to_field` encodes. `from_field` decodes, and makes `flaws` negative where a field is invalid.

template <u64 q, int Bits>
RINGFENCE_INLINE Fields to_field(Verbatim<Bits> /*coding*/, Fields x) {
  return x;
}
template <u64 q, int Bits>
RINGFENCE_INLINE Fields from_field(Verbatim<Bits> /*coding*/, Fields field, Fields& flaws) {
  if constexpr ((u64{1} << Bits) <= q) {
    return field;
  } else {
    static_assert((u64{1} << Bits) <= 2 * q);
    flaws |= i32{q - 1} - field;
    return to_canonical<q>(field - i32{q});
  }
}

template <u64 q, int Bits>
RINGFENCE_INLINE Fields to_field(Compressed<Bits> /*coding*/, Fields x) {
  // The estimate of x·2^Bits / q is short by under 1/2, so the rounded value is it or one more.
  static_assert(q < (u64{1} << (31 - Bits)));
  const Fields estimate = shift_in_zeros(times(x, (u64{1} << 32) / q), 32 - Bits);
  const Fields rest = (x << Bits) - times(estimate, q);
  return (estimate - sign_mask(i32{(q - 1) / 2} - rest)) & ((1 << Bits) - 1);
}
template <u64 q, int Bits>
RINGFENCE_INLINE Fields from_field(Compressed<Bits> /*coding*/, Fields field, Fields& /*flaws*/) {
  if constexpr (Bits == 1) {
    return sign_mask(-field) & i32{(q + 1) / 2};  // a mask that cannot become a branch
  } else {
    return (times(field, q) + (1 << (Bits - 1))) >> Bits;
  }
}

template <u64 q, i32 A, i32 B>
RINGFENCE_INLINE Fields to_field(Offset<A, B> /*coding*/, Fields x) {
  return to_canonical<q>(B - x) & ((1 << Offset<A, B>::bits) - 1);
}
template <u64 q, i32 A, i32 B>
RINGFENCE_INLINE Fields from_field(Offset<A, B> /*coding*/, Fields field, Fields& flaws) {
  if constexpr (A + B + 1 < (1 << Offset<A, B>::bits)) flaws |= A + B - field;
  return to_canonical<q>(B - field);
}

template <u64 q, int Bits, int Drop>
RINGFENCE_INLINE Fields to_field(UpperPart<Bits, Drop> /*coding*/, Fields x) {
  return (x + ((1 << (Drop - 1)) - 1)) >> Drop;
}

template <u64 q, int Bits, i32 Factor>
RINGFENCE_INLINE Fields from_field(Scaled<Bits, Factor> /*coding*/, Fields field,
                                   Fields& /*flaws*/) {
  constexpr int shift = std::countr_zero(u32{-Factor});
  static_assert(Factor == -(1 << shift) && (((u64{1} << Bits) - 1) << shift) < q);
  return to_canonical<q>(-(field << shift));
}

template <u64 q, int Drop>
RINGFENCE_INLINE Fields to_field(LowerPart<Drop> /*coding*/, Fields x) {
  return ((1 << (Drop - 1)) - x) & ((1 << Drop) - 1);
}

template <u64 q, i32 Gamma2>
RINGFENCE_INLINE Fields to_field(HighBits<q, Gamma2> /*coding*/, Fields x) {
  Fields high;
  Fields low;
  decompose<q, Gamma2>(high, low, x);
  return high;
}

/// SamplePolyCBD (FIPS 203, Algorithm 8): the sum of η bits, less the sum of the next η.
template <u64 q, int Eta>
RINGFENCE_INLINE Fields from_field(Binomial<Eta> /*coding*/, Fields field, Fields& /*flaws*/) {
  Fields sums{};
  RINGFENCE_UNROLL
  for (int i = 0; i < Eta; ++i) sums += (field >> i) & (1 | (1 << Eta));
  return to_canonical<q>((sums & ((1 << Eta) - 1)) - (sums >> Eta));
}

/// x·Numerator / Denominator, rounded half up, for x and `Numerator` below `Denominator`.
template <u32 Numerator, u32 Denominator>
RINGFENCE_INLINE Fields scale_rounded(Fields x) {
  // Dropping low bits of x and truncating the factor each cost the estimate at most 1/2.
  constexpr int shift = 32 - static_cast<int>(std::bit_width(Numerator | 1));
  constexpr int drop = (std::max)(0, static_cast<int>(std::bit_width(Denominator)) + 1 - shift);
  static_assert(drop == 0 || (u64{Numerator} << (drop + 1)) <= Denominator);
  constexpr auto factor = static_cast<u32>((u64{Numerator} << (shift + drop)) / Denominator);
  const Fields estimate = shift_in_zeros(times(x >> drop, factor), shift);
  // The remainder is below three times the denominator, so its low bits are all of it.
  constexpr i32 low = (1 << 28) - 1;
  const Fields rest =
      ((times(x, Numerator) & low) - (times(estimate, Denominator) & low) + i32{Denominator / 2}) &
      low;
  return estimate - sign_mask(i32{Denominator - 1} - rest) -
         sign_mask(i32{2 * Denominator - 1} - rest);
}

template <u64 q, u32 Levels>
RINGFENCE_INLINE Fields to_field(Rounded<Levels> /*coding*/, Fields x) {
  return to_canonical<Levels>(scale_rounded<Levels, q>(x) - i32{Levels});
}
template <u64 q, u32 Levels>
RINGFENCE_INLINE Fields from_field(Rounded<Levels> /*coding*/, Fields field, Fields& flaws) {
  const Fields y = from_field<Levels>(Verbatim<Rounded<Levels>::bits>{}, field, flaws);
  return times(y, q / Levels) + scale_rounded<q % Levels, Levels>(y);
}

template <u64 q>
RINGFENCE_INLINE Fields from_field(HalfBit /*coding*/, Fields field, Fields& /*flaws*/) {
  return sign_mask(-field) & i32{q / 2};
}

template <u64 q, u32 P>
RINGFENCE_INLINE Fields to_field(Digit<P> /*coding*/, Fields x) {
  // Above q/2 the representative is x - q. Then long division, one bit of the quotient at a time.
  x += sign_mask(i32{q / 2} - x) & i32{P - q % P};
  constexpr int top = static_cast<int>(std::bit_width(q / P + 1)) - 1;
  RINGFENCE_UNROLL
  for (int i = top; i >= 0; --i) x = add_if_negative(x - (i32{P} << i), splat(i32{P} << i));
  return x;
}
template <u64 q, u32 P>
RINGFENCE_INLINE Fields from_field(Digit<P> /*coding*/, Fields field, Fields& flaws) {
  flaws |= i32{P - 1} - field;
  return field;
}

template <u64 q, i32 Beta, i32 Scale>
RINGFENCE_INLINE Fields from_field(Small<Beta, Scale> /*coding*/, Fields field, Fields& /*flaws*/) {
  static_assert(Beta < (1 << 14) && u64{Beta} * Scale < q);
  return to_canonical<q>(times((times(field, 2 * Beta + 1) >> 16) - Beta, Scale));
}

/// Looking out for the end of the bytes is much of the work on a vector of 16 bytes. So the first
/// of `N` fields, which leave room for a whole one, are told that they have `ample_room`.
template <int Bits, size_t N>
inline constexpr size_t roomy_fields =
    Isa::vector_bytes == 16 && 16 % Bits != 0 ? N - std::min<size_t>(N, (7 + Bits) / Bits * 16) : 0;
inline constexpr size_t ample_room = 1024;

template <class Coding, u64 q>
RINGFENCE_INLINE void encode_field_group(BitWriter<Coding::bits>& writer, const Zq<q>* in,
                                         size_t first) {
  writer.begin_group();
  RINGFENCE_UNROLL
  for (size_t i = 0; i < field_group; i += lanes<i32>)
    writer.put(to_field<q>(Coding{}, load_fields(in + first + i)));
}

template <class Coding, u64 q, size_t N>
RINGFENCE_KERNEL void encode_fields(Isa /*isa*/, u8* out, const Zq<q>* in) {
  constexpr size_t roomy = roomy_fields<Coding::bits, N>;
  BitWriter<Coding::bits> writer{out, encoded_size<Coding, N>};
  if constexpr (roomy != 0) {
    for (size_t first = 0; first < roomy; first += field_group) {
      writer.room = ample_room;
      encode_field_group<Coding>(writer, in, first);
    }
    writer.room = encoded_size<Coding, N - roomy>;
  }
  for (size_t first = roomy; first < N; first += field_group)
    encode_field_group<Coding>(writer, in, first);
}

template <class Coding, u64 q, bool Keep>
RINGFENCE_INLINE void decode_field_group(void* out, size_t first, BitReader<Coding::bits>& reader,
                                         Fields& flaws) {
  using Word = typename Zq<q>::Word;
  reader.begin_group();
  RINGFENCE_UNROLL
  for (size_t i = 0; i < field_group; i += lanes<i32>) {
    const Fields x = from_field<q>(Coding{}, reader.get(), flaws);
    if constexpr (Keep) store_narrowed<Word>(static_cast<Word*>(out) + first + i, x);
  }
}

/// Writes words as wide as a `Zq<q>`, if `Keep`. Returns zero if every field is valid.
template <class Coding, u64 q, size_t N, bool Keep>
RINGFENCE_KERNEL u32 decode_fields(Isa /*isa*/, void* out, const u8* in) {
  constexpr size_t roomy = roomy_fields<Coding::bits, N>;
  BitReader<Coding::bits> reader{in, encoded_size<Coding, N>};
  Fields flaws{};
  if constexpr (roomy != 0) {
    for (size_t first = 0; first < roomy; first += field_group) {
      reader.room = ample_room;
      decode_field_group<Coding, q, Keep>(out, first, reader, flaws);
    }
    reader.room = encoded_size<Coding, N - roomy>;
  }
  for (size_t first = roomy; first < N; first += field_group) {
    decode_field_group<Coding, q, Keep>(out, first, reader, flaws);
  }
  return sign_bits(flaws);
}
