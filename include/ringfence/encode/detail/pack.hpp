// Polynomials and spectra as bytes, in any of the codings. It all takes constant time.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/encode/detail/codings.hpp"
#include "ringfence/encode/kernels/fields_m4.hpp"
#include "ringfence/ntt/spectrum.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/encode/kernels/scalar_bits.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/encode/kernels/vector_bits.inl"
#define RINGFENCE_KERNELS "ringfence/encode/kernels/fields.inl"
#include "ringfence/arch/instantiate.inl"

#define RINGFENCE_NEON_KERNELS "ringfence/encode/kernels/nibbles_neon.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/encode/kernels/short_fields.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Stands in for a ring where there are only `N` residues to pack or to sample.
template <size_t N, u64 Q>
struct ResidueRun {
  using Poly = std::array<Zq<Q>, N>;
  static constexpr size_t n = N;
  static constexpr u64 q = Q;
};

/// Packs `Ring`'s polynomials and spectra on one back end. Fields are little-endian and adjacent.
template <class Ring, class Backend, class Coding>
struct Packing {
  using Poly = typename Ring::Poly;
  static constexpr size_t n = Ring::n;
  static constexpr u64 q = Ring::q;
  static constexpr size_t size = encoded_size<Coding, n>;
  static_assert(n % 16 == 0 && q > 256 && q < (1U << 24) && Coding::bits <= 24);

  static void encode(std::span<u8, size> out, const Poly& f) { encode_residues(out, f.data()); }
  static void encode(std::span<u8, size> out, const Spectrum<Ring>& s) {
    SecretScratch<Poly> values;
    s.template store<Backend>(*values);
    encode(out, *values);
  }

  /// An invalid field still gives some canonical value: test with `flaws` first.
  static void decode(Poly& f, FixedBytes<size> in) { run<true>(f.data(), in); }
  static void decode(Spectrum<Ring>& s, FixedBytes<size> in) {
    static_assert(sizeof(LaneWord<q>) == sizeof(Zq<q>));
    run<true>(s.words(), in);
  }

  /// The same for `n` residues that are no polynomial, or one whose ring has no transform.
  static void encode_residues(std::span<u8, size> out, const Zq<q>* in) {
    dispatch<Backend>([&](auto isa) { encode_fields<Coding, q, n>(isa, out.data(), in); });
  }
  static void decode_residues(Zq<q>* out, FixedBytes<size> in) { run<true>(out, in); }

  /// Zero if every field of every polynomial in `in` is valid.
  static u32 flaws(Bytes in) {
    u32 found = 0;
    for (; !in.empty(); in = in.subspan(size)) found |= run<false>(nullptr, in.first<size>());
    return found;
  }

 private:
  template <bool Keep>
  static u32 run(void* out, FixedBytes<size> in) {
    return dispatch<Backend>(
        [&](auto isa) { return decode_fields<Coding, q, n, Keep>(isa, out, in.data()); });
  }
};

/// Whether all the fields in `bytes`, which come in runs of `N`, are valid.
template <class Backend, class Coding, size_t N, u64 q>
bool valid_fields(Bytes bytes) {
  return declassify(Packing<ResidueRun<N, q>, Backend, Coding>::flaws(bytes) == 0,
                    "what was encoded by the rules always passes");
}

}  // namespace ringfence::detail
