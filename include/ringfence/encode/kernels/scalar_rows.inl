// One column of NTTRU's encodings at a time. `vector_rows.inl` says what each call does.

template <class Ring>
struct NttruRows {
  static constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  using Row = u32;
  static constexpr size_t width = 1;

  RINGFENCE_INLINE static Row all(u32 x) { return x; }
  RINGFENCE_INLINE static u32 any(Row x) { return x; }
  RINGFENCE_INLINE static Row left(Row x, size_t count) { return x << count; }
  RINGFENCE_INLINE static Row right(Row x, size_t count) { return x >> count; }

  RINGFENCE_INLINE static Row load_row(const u8* from) { return from[0] | (u32{from[1]} << 8); }
  RINGFENCE_INLINE static void store_row(u8* to, Row x) {
    to[0] = static_cast<u8>(x);
    to[1] = static_cast<u8>(x >> 8);
  }
  RINGFENCE_INLINE static Row coefficients(const Zq<q>* from) { return from->value(); }

  RINGFENCE_INLINE static void gather(Row* rows, const i16* from) {
    RINGFENCE_UNROLL
    for (size_t j = 0; j < 6; ++j) {
      rows[j] = static_cast<u16>(L::template canonical<spectrum_bound<q>>(from[j]));
    }
  }
  template <u64 Scale>
  RINGFENCE_INLINE static void scatter(i16* to, const Row* rows) {
    constexpr auto scale = L::Model::multiplier(Scale);
    RINGFENCE_UNROLL
    for (size_t j = 0; j < 6; ++j) {
      const auto x = static_cast<i16>(rows[j]);
      to[j] = Scale == 1 ? x : L::multiply(x, scale);
    }
  }

  /// The shift brings a nibble's two flags to bits 0 and 16, and the product weighs them.
  template <u64 Scale>
  RINGFENCE_INLINE static void sample(Zq<q>* to, const u8* from) {
    constexpr u32 flags = (nttru::negative_nibbles << 16) | nttru::positive_nibbles;
    constexpr u32 values = (Scale << 16) | (q - Scale);
    const u32 byte = *from;
    to[0] = Zq<q>::from_canonical((opaque((flags >> (byte & 15)) & 0x1'0001) * values) >> 16);
    to[1] = Zq<q>::from_canonical((opaque((flags >> (byte >> 4)) & 0x1'0001) * values) >> 16);
  }

  RINGFENCE_INLINE static void reduce_mod_3(Zq<q>* to, const Zq<q>* from) {
    const i16 x = L::read(from);
    const i16 centred = L::add(x, sign_mask(L::subtract(i16{q / 2}, x)));
    L::template write<1>(to, Arithmetic<3>::reduce<q>(centred));
  }
};
