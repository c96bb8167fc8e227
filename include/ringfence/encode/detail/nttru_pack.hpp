// The `Packing` of NTTRU's codings, and its reduction mod 3. It all takes constant time.
#pragma once

#include "ringfence/encode/detail/pack.hpp"
#include "ringfence/encode/kernels/columns_m4.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/encode/kernels/scalar_rows.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/encode/kernels/vector_rows.inl"
#define RINGFENCE_KERNELS "ringfence/encode/kernels/columns.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

template <class Backend>
auto by_rows(auto kernel) {
  return dispatch<Backend, 2 * nttru::columns>(kernel);
}

template <class Ring, class Backend, u64 Scale>
struct Packing<Ring, Backend, nttru::Nibbles<Scale>> {
  static constexpr size_t size = Ring::n / 2;
  static_assert(Scale % Ring::q != 0);

  static void decode(typename Ring::Poly& f, FixedBytes<size> in) {
    dispatch<Backend>(
        [&](auto isa) { sample_ternary<Ring, Scale % Ring::q>(isa, f.data(), in.data()); });
  }
};

template <class Ring, class Backend>
struct Packing<Ring, Backend, nttru::Pack2> {
  static constexpr size_t size = Ring::n / 4;

  static void encode(std::span<u8, size> out, const typename Ring::Poly& m) {
    by_rows<Backend>([&](auto isa) { pack_ternary<Ring>(isa, out.data(), m.data()); });
  }
};

template <class Ring, class Backend, u64 Scale>
struct Packing<Ring, Backend, nttru::Pack13<Scale>> {
  static constexpr size_t size = 13 * Ring::n / 8;

  static void encode(std::span<u8, size> out, const Spectrum<Ring>& s) {
    static_assert(Scale == 1);
    by_rows<Backend>([&](auto isa) { pack_columns<Ring>(isa, out.data(), s.words()); });
  }

  /// An invalid field counts mod q: test with `flaws` first.
  static void decode(Spectrum<Ring>& s, FixedBytes<size> in) {
    by_rows<Backend>([&](auto isa) { unpack_columns<Ring, Scale>(isa, s.words(), in.data()); });
  }

  /// Zero if every field is valid.
  static u32 flaws(FixedBytes<size> in) {
    return by_rows<Backend>([&](auto isa) { return column_flaws<Ring>(isa, in.data()); });
  }
};

/// Each coefficient centred mod q, and then reduced mod 3 to -1, 0 or 1. `out` may be `w`.
template <class Ring, class Backend>
void centred_mod_3(typename Ring::Poly& out, const typename Ring::Poly& w) {
  dispatch<Backend>([&](auto isa) { centre_mod_3<Ring>(isa, out.data(), w.data()); });
}

}  // namespace ringfence::detail
