// NTTRU's sampling and encodings, on the `NttruRows` of any instruction set.
//
// Pack13 sees a spectrum as 48 rows: row 6i + j has entry 96i + 6k + j in column k. Each column is
// then a stream of 13-bit fields, which fills that column of 39 rows of the encoding.

template <class Ring, u64 Scale>
RINGFENCE_KERNEL void sample_ternary(Isa /*isa*/, Zq<Ring::q>* out, const u8* in) {
  using Rows = NttruRows<Ring>;
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < Ring::n / 2; i += Rows::width) {
    Rows::template sample<Scale>(out + 2 * i, in + i);
  }
}

template <class Ring>
RINGFENCE_KERNEL void centre_mod_3(Isa /*isa*/, Zq<Ring::q>* out, const Zq<Ring::q>* in) {
  using Rows = NttruRows<Ring>;
  static_assert(Ring::q % 3 == 1);
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < Ring::n; i += Rows::width) Rows::reduce_mod_3(out + i, in + i);
}

/// Of 0, 1 and q - 1, only the second has bit 0, and only the third has bit 12.
template <class Ring>
RINGFENCE_KERNEL void pack_ternary(Isa /*isa*/, u8* out, const Zq<Ring::q>* in) {
  using Rows = NttruRows<Ring>;
  using nttru::columns;
  const auto one = Rows::all(1);
  for (size_t i = 0; i < Ring::n / 8; i += Rows::width) {
    const auto* first = in + i / columns * 8 * columns + i % columns;
    auto digits = Rows::all(0x5555);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 8; ++k) {
      const auto x = Rows::coefficients(first + k * columns);
      digits += (x & one) << (2 * k);
      digits -= ((x >> 12) & one) << (2 * k);
    }
    Rows::store_row(out + 2 * i, digits);
  }
}

template <class Ring>
RINGFENCE_KERNEL void pack_columns(Isa /*isa*/, u8* out, const i16* in) {
  using Rows = NttruRows<Ring>;
  using nttru::columns;
  for (size_t column = 0; column < columns; column += Rows::width) {
    typename Rows::Row pending{};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 8; ++i) {
      typename Rows::Row rows[6];
      Rows::gather(rows, in + 6 * (columns * i + column));
      RINGFENCE_UNROLL
      for (size_t j = 0; j < 6; ++j) {
        const size_t bit = 13 * (6 * i + j);
        pending = bit % 16 == 0 ? rows[j] : pending | Rows::left(rows[j], bit % 16);
        if (bit % 16 < 3) continue;
        Rows::store_row(out + 2 * (bit / 16 * columns + column), pending);
        pending = Rows::right(rows[j], 16 - bit % 16);
      }
    }
  }
}

/// The row of 13-bit fields that starts at `bit` of the columns at `in`.
template <class Rows>
RINGFENCE_INLINE typename Rows::Row column_fields(const u8* in, size_t bit) {
  in += bit / 16 * 2 * nttru::columns;
  auto fields = Rows::right(Rows::load_row(in), bit % 16);
  if (bit % 16 > 3) fields |= Rows::left(Rows::load_row(in + 2 * nttru::columns), 16 - bit % 16);
  return fields & Rows::all(0x1FFF);
}

template <class Ring, u64 Scale>
RINGFENCE_KERNEL void unpack_columns(Isa /*isa*/, i16* out, const u8* in) {
  using Rows = NttruRows<Ring>;
  static_assert(0x1FFF <= spectrum_bound<Ring::q>);
  for (size_t column = 0; column < nttru::columns; column += Rows::width) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 8; ++i) {
      typename Rows::Row rows[6];
      RINGFENCE_UNROLL
      for (size_t j = 0; j < 6; ++j)
        rows[j] = column_fields<Rows>(in + 2 * column, 13 * (6 * i + j));
      Rows::template scatter<Scale>(out + 6 * (nttru::columns * i + column), rows);
    }
  }
}

/// Zero if every field is below q.
template <class Ring>
RINGFENCE_KERNEL u32 column_flaws(Isa /*isa*/, const u8* in) {
  using Rows = NttruRows<Ring>;
  using nttru::columns;
  typename Rows::Row carries{};
  for (size_t i = 0; i < Ring::n / 16; i += Rows::width) {
    const u8* first = in + 2 * (i / columns * 13 * columns + i % columns);
    RINGFENCE_UNROLL
    for (size_t row = 0; row < 16; ++row) {
      carries |= column_fields<Rows>(first, 13 * row) + Rows::all(0x2000 - Ring::q);
    }
  }
  return Rows::any(carries & Rows::all(0x2000));
}
