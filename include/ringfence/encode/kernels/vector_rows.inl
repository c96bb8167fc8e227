// NTTRU's encodings on vectors. A row is `width` neighbouring columns of 16 bits.

template <class Ring>
struct NttruRows {
  static constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  using V = typename L::V;
  using Row = Vec<u16>;
  static constexpr size_t width = L::width;

  /// `x` in every column, and a word that is zero exactly if all columns are.
  RINGFENCE_INLINE static Row all(u32 x) { return splat(static_cast<u16>(x)); }
  RINGFENCE_INLINE static u32 any(Row x) { return any_bit(x != 0); }
  /// Shifts of each column.
  RINGFENCE_INLINE static Row left(Row x, size_t count) { return x << static_cast<u16>(count); }
  RINGFENCE_INLINE static Row right(Row x, size_t count) { return x >> static_cast<u16>(count); }

  /// From and to little-endian bytes, and from a polynomial.
  RINGFENCE_INLINE static Row load_row(const u8* from) { return load<u16>(from); }
  RINGFENCE_INLINE static void store_row(u8* to, Row x) { store(to, x); }
  RINGFENCE_INLINE static Row coefficients(const Zq<q>* from) { return load<u16>(from); }

  /// Column k of row j is the canonical value of word 6k + j of a spectrum.
  RINGFENCE_INLINE static void gather(Row* rows, const i16* from) {
    RINGFENCE_UNROLL
    for (size_t j = 0; j < 6; ++j) {
      rows[j] = as<u16>(L::template canonical<spectrum_bound<q>>(L::read(from + j * width)));
    }
    split_leaves<6>(rows);
  }
  /// The reverse, with each value times `Scale`.
  template <u64 Scale>
  RINGFENCE_INLINE static void scatter(i16* to, Row* rows) {
    constexpr auto scale = L::Model::multiplier(Scale);
    const auto factor =
        L::uniform_twiddle(conceal(splat(scale.factor)), conceal(splat(scale.helper)));
    join_leaves<6>(rows);
    RINGFENCE_UNROLL
    for (size_t j = 0; j < 6; ++j) {
      const V x = as<i16>(rows[j]);
      store(to + j * width, Scale == 1 ? x : L::multiply(x, factor));
    }
  }

  /// 2·width coefficients, each 0 or ±Scale, from `width` bytes.
  template <u64 Scale>
  RINGFENCE_INLINE static void sample(Zq<q>* to, const u8* from) {
    const Row bytes = load_widened<u16, u8>(from);
    Row even = value_of<Scale>(bytes & 15);
    Row odd = value_of<Scale>(bytes >> 4);
    rearrange<complete_layers(width), 0>(even, odd);
    store(to, even);
    store(to + width, odd);
  }

  /// `width` coefficients, centred mod q and then mod 3. Centring subtracts q, which is 1 mod 3.
  RINGFENCE_INLINE static void reduce_mod_3(Zq<q>* to, const Zq<q>* from) {
    const V x = L::read(from);
    const V centred = L::add(x, sign_mask(L::subtract(splat(i16{q / 2}), x)));
    L::template write<1>(to, Arithmetic<3>::reduce<q>(centred));
  }

 private:
  template <u64 Scale, int Shift>
  static constexpr ByteRoutes value_bytes = [] {
    ByteRoutes table{};
    for (size_t i = 0; i < table.size(); ++i) {
      const u64 value = ((nttru::positive_nibbles >> (i % 16)) & 1) * Scale +
                        ((nttru::negative_nibbles >> (i % 16)) & 1) * (q - Scale);
      table[i] = static_cast<u8>(value >> Shift);
    }
    return table;
  }();

  /// The tables are in registers. A column's upper byte looks up nibble 0, whose value is 0.
  template <u64 Scale>
  RINGFENCE_INLINE static Row value_of(Row nibbles) {
    const Vec<u8> low = look_up_bytes(load<u8>(&value_bytes<Scale, 0>), as<u8>(nibbles));
    const Vec<u8> high = look_up_bytes(load<u8>(&value_bytes<Scale, 8>), as<u8>(nibbles));
    return as<u16>(low) | (as<u16>(high) << 8);
  }
};
