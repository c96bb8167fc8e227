// NTTRU's encodings on the Cortex-M4, two columns to a register. `vector_rows.inl` says what each
// call does.
#pragma once

#include "ringfence/encode/detail/nttru_codings.hpp"
#include "ringfence/ntt/ntt.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

template <class Ring>
struct NttruRows {
  static constexpr u64 q = Ring::q;
  using Row = u32;
  static constexpr size_t width = 2;

  RINGFENCE_INLINE static Row all(u32 x) { return x * 0x1'0001; }
  RINGFENCE_INLINE static u32 any(Row x) { return x; }
  RINGFENCE_INLINE static Row left(Row x, size_t count) {
    return (x << count) & ~(((1U << count) - 1) << 16);
  }
  RINGFENCE_INLINE static Row right(Row x, size_t count) {
    return (x & ~(((1U << count) - 1) << 16)) >> count;
  }

  RINGFENCE_INLINE static Row load_row(const u8* from) { return load_as<u32>(from); }
  RINGFENCE_INLINE static void store_row(u8* to, Row x) { store_as(to, x); }
  RINGFENCE_INLINE static Row coefficients(const Zq<q>* from) { return *registers_of(from); }

  RINGFENCE_INLINE static void gather(Row* rows, const i16* from) {
    const Packed<q> arithmetic;
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 3; ++i) {
      const u32 x[] = {read(registers_of(from) + i), read(registers_of(from) + 3 + i)};
      rows[2 * i] = arithmetic.canonical(multiply_lanes<false>(arithmetic, x, arithmetic.one));
      rows[2 * i + 1] = arithmetic.canonical(multiply_lanes<true>(arithmetic, x, arithmetic.one));
    }
  }
  template <u64 Scale>
  RINGFENCE_INLINE static void scatter(i16* to, const Row* rows) {
    constexpr u32 scale = Packed<q>::twiddle(Scale)[0];
    const Packed<q> arithmetic;
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 3; ++i) {
      const Row* x = rows + 2 * i;
      write(registers_of(to) + i,
            Scale == 1 ? join_lower(x[0], x[1]) : multiply_lanes<false>(arithmetic, x, scale));
      write(registers_of(to) + 3 + i,
            Scale == 1 ? join_upper(x[0], x[1]) : multiply_lanes<true>(arithmetic, x, scale));
    }
  }

  /// Shifts bring each nibble's two flags to bits 0 and 16, and a product weighs them.
  template <u64 Scale>
  RINGFENCE_INLINE static void sample(Zq<q>* to, const u8* from) {
    const u32 flags = opaque((nttru::negative_nibbles << 16) | nttru::positive_nibbles);
    const u32 values = opaque(u32{(Scale << 16) | (q - Scale)});
    const u32 nibbles = load_as<u16>(from);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 2; ++i) {
      const u32 even = (flags >> ((nibbles >> (8 * i)) & 15)) & all(1);
      const u32 odd = (flags >> ((nibbles >> (8 * i + 4)) & 15)) & all(1);
      write(registers_of(to) + i, join_upper(even * values, odd * values));
    }
  }

  /// For 0 <= c < 2^13, bits 15 and 14 of c·⌈2^16 / 3⌉ are c mod 3.
  RINGFENCE_INLINE static void reduce_mod_3(Zq<q>* to, const Zq<q>* from) {
    const u32 x = read(registers_of(from));
    const u32 centred = x - (((x + all(0x7FFF - q / 2)) >> 15) & all(1));
    const u32 third = opaque(u32{0x5556});
    const u32 fractions = join_lower(half_product<false, false>(centred, third),
                                     half_product<true, false>(centred, third));
    write(registers_of(to),
          ((fractions >> 15) & all(1)) * opaque(u32{q - 1}) + ((fractions >> 14) & all(1)));
  }

 private:
  /// The lower or the upper lanes of x[0] and x[1], times a twiddle.
  template <bool Upper>
  RINGFENCE_INLINE static u32 multiply_lanes(const Packed<q>& arithmetic, const u32* x, u32 w) {
    return join_upper(arithmetic.template multiply_lane<Upper>(x[0], {w}),
                      arithmetic.template multiply_lane<Upper>(x[1], {w}));
  }
};

#include "ringfence/encode/kernels/columns.inl"

}  // namespace ringfence::detail::m4
#endif
