// The norms, rounding and hints of ML-DSA (FIPS 204, section 7.4).
#pragma once

#include "ringfence/encode/detail/pack.hpp"
#include "ringfence/encode/kernels/rounding_m4.hpp"

#define RINGFENCE_KERNELS "ringfence/encode/kernels/rounding.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Zero if ‖f‖∞ < `Bound`. It takes constant time, as does all that follows.
template <i32 Bound, class Backend, size_t N, u64 Q, Shape S>
u32 norm_flaws(const Poly<N, Q, S>& f) {
  return dispatch<Backend>([&](auto isa) { return norm_reaches<Bound, Q, N>(isa, f.data()); });
}

template <class Ring, class Backend, i32 Gamma2>
struct Rounding {
  using Poly = typename Ring::Poly;
  static constexpr size_t n = Ring::n;
  static constexpr u64 q = Ring::q;
  using High = Packing<Ring, Backend, HighBits<q, Gamma2>>;
  using Hints = ByteArray<n / 8>;

  /// Zero if ‖LowBits(f)‖∞ < `Bound`.
  template <i32 Bound>
  static u32 low_bits_too_large(const Poly& f) {
    return dispatch<Backend>(
        [&](auto isa) { return low_norm_reaches<Gamma2, Bound, q, n>(isa, f.data()); });
  }

  /// The hints that lead from r + z to the high bits of r.
  static void make_hints(Hints& hints, const Poly& r, const Poly& z) {
    dispatch<Backend>(
        [&](auto isa) { mark_carries<Gamma2, q, n>(isa, hints.data(), r.data(), z.data()); });
  }

  static void use_hints(std::span<u8, High::size> out, const Poly& r, const Hints& hints) {
    dispatch<Backend>(
        [&](auto isa) { encode_hinted<Gamma2, q, n>(isa, out.data(), r.data(), hints.data()); });
  }
};

}  // namespace ringfence::detail
