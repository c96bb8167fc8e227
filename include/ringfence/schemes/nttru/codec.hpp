// NTTRU's sampling and encodings. It all takes constant time.
#pragma once

#include "ringfence/schemes/nttru/kernels/codec_m4.hpp"
#include "ringfence/schemes/nttru/parameters.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/schemes/nttru/kernels/scalar_rows.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/schemes/nttru/kernels/vector_rows.inl"
#define RINGFENCE_KERNELS "ringfence/schemes/nttru/kernels/codec.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail::nttru {

/// `R` is a parameter so that only programs that use NTTRU compile its kernels.
template <class Backend, class R = Ring>
struct Codec {
  /// Sample, times `Scale`: a coefficient from each nibble, the low one first.
  template <u64 Scale = 1>
  static void sample(Poly& out, FixedBytes<noise_size> in) {
    static_assert(Scale > 0 && Scale < q);
    dispatch<Backend>([&](auto isa) { sample_ternary<R, Scale>(isa, out.data(), in.data()); });
  }

  /// Each coefficient centred mod q, and then reduced mod 3 to -1, 0 or 1. `out` may be `w`.
  static void reduce_mod_3(Poly& out, const Poly& w) {
    dispatch<Backend>([&](auto isa) { centre_mod_3<R>(isa, out.data(), w.data()); });
  }

  /// Pack2: bits 2k and 2k + 1 of little-endian 16-bit word 16i + j are m[128i + 16k + j] + 1.
  static void pack2(std::span<u8, message_size> out, const Poly& m) {
    by_rows([&](auto isa) { pack_ternary<R>(isa, out.data(), m.data()); });
  }

  /// Pack13, of the canonical values.
  static void pack13(std::span<u8, spectrum_size> out, const Spectrum<R>& s) {
    by_rows([&](auto isa) { pack_columns<R>(isa, out.data(), s.words()); });
  }

  /// Unpack13, times `Scale`. A field of q or more counts mod q: test with `flaws` first.
  template <u64 Scale = 1>
  static void unpack13(Spectrum<R>& out, FixedBytes<spectrum_size> in) {
    by_rows([&](auto isa) { unpack_columns<R, Scale>(isa, out.words(), in.data()); });
  }

  /// Zero if the encoding is canonical.
  static u32 flaws(FixedBytes<spectrum_size> in) {
    return by_rows([&](auto isa) { return column_flaws<R>(isa, in.data()); });
  }

 private:
  static auto by_rows(auto kernel) { return dispatch<Backend, 2 * columns>(kernel); }
};

}  // namespace ringfence::detail::nttru
