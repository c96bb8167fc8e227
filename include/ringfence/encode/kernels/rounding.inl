// Norms and hints of ML-DSA. A set of hints is a bitmap, one bit to a coefficient.

/// Zero if every coefficient's magnitude is below `Bound`.
template <i32 Bound, u64 q, size_t N>
RINGFENCE_KERNEL u32 norm_reaches(Isa /*isa*/, const Zq<q>* in) {
  Fields flaws{};
  for (size_t first = 0; first < N; first += field_group) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < field_group; i += lanes<i32>) {
      const Fields x = load_fields(in + first + i);
      flaws |= (Bound - 1 - x) & (x - i32{q - Bound + 1});
    }
  }
  return sign_bits(flaws);
}

/// The same for LowBits (FIPS 204, Algorithm 38) of every coefficient.
template <i32 Gamma2, i32 Bound, u64 q, size_t N>
RINGFENCE_KERNEL u32 low_norm_reaches(Isa /*isa*/, const Zq<q>* in) {
  Fields flaws{};
  RINGFENCE_UNROLL_IF_NARROW
  for (size_t i = 0; i < N; i += lanes<i32>) {
    Fields high;
    Fields low;
    decompose<q, Gamma2>(high, low, load_fields(in + i));
    flaws |= (Bound - 1 - low) | (Bound - 1 + low);
  }
  return sign_bits(flaws);
}

/// MakeHint (FIPS 204, Algorithm 39): marks where the high bits of r and of r + z differ.
template <i32 Gamma2, u64 q, size_t N>
RINGFENCE_KERNEL void mark_carries(Isa /*isa*/, u8* hints, const Zq<q>* r, const Zq<q>* z) {
  constexpr HighBits<q, Gamma2> high{};
  BitWriter<1> writer{hints, N / 8};
  for (size_t first = 0; first < N; first += field_group) {
    writer.begin_group();
    RINGFENCE_UNROLL
    for (size_t i = 0; i < field_group; i += lanes<i32>) {
      const Fields x = load_fields(r + first + i);
      const Fields moved = to_canonical<q>(x + load_fields(z + first + i) - i32{q});
      writer.put(shift_in_zeros(-(to_field<q>(high, x) ^ to_field<q>(high, moved)), 31));
    }
  }
}

/// UseHint (FIPS 204, Algorithm 40), packed as by w1Encode.
template <i32 Gamma2, u64 q, size_t N>
RINGFENCE_KERNEL void encode_hinted(Isa /*isa*/, u8* out, const Zq<q>* r, const u8* hints) {
  using Coding = HighBits<q, Gamma2>;
  constexpr int twos = std::countr_zero(u32{Gamma2});
  constexpr u32 odd = u32{Gamma2} >> twos;
  constexpr int shift = std::bit_width((q >> twos) * odd);
  constexpr u32 reciprocal = (u32{1} << shift) / odd + 1;
  static_assert((q >> twos) * reciprocal < (1U << 31));
  BitReader<1> reader{hints, N / 8};
  BitWriter<Coding::bits> writer{out, encoded_size<Coding, N>};
  for (size_t first = 0; first < N; first += field_group) {
    reader.begin_group();
    writer.begin_group();
    RINGFENCE_UNROLL
    for (size_t i = 0; i < field_group; i += lanes<i32>) {
      // With k = ⌊(r - 1) / γ2⌋, the high part is ⌈k / 2⌉, and the low one is positive if k is
      // even.
      const Fields k = times((load_fields(r + first + i) - 1) >> twos, reciprocal) >> shift;
      const Fields high = ((k ^ reader.get()) + 1) >> 1;
      if constexpr (std::has_single_bit(u32{Coding::steps})) {
        writer.put(high & (Coding::steps - 1));
      } else {
        writer.put(to_canonical<Coding::steps>(high) & sign_mask(high - Coding::steps));
      }
    }
  }
}
