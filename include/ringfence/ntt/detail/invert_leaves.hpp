// The inverse of a spectrum whose leaves have degree 3.
#pragma once

#include "ringfence/ntt/kernels/invert_leaves_m4.hpp"
#include "ringfence/ntt/ntt.hpp"

#define RINGFENCE_KERNELS "ringfence/ntt/kernels/invert_leaves.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Returns zero if every leaf has an inverse. Otherwise `out` means nothing. It takes constant
/// time, and `out` may be `s`.
template <class Backend, class Ring>
u32 invert_leaves(Spectrum<Ring>& out, const Spectrum<Ring>& s) {
  static_assert(Ring::leaf_degree == 3 && sizeof(LaneWord<Ring::q>) == 2);
  SecretScratch<std::array<i16, 2 * Ring::leaves>> work;
  const u32 singular = dispatch<Backend, leaf_bytes<Ring>>(
      [&](auto isa) { return invert_cubics<Ring>(isa, out.words(), s.words(), work->data()); });
  wipe_dead_stack();
  return singular;
}

}  // namespace ringfence::detail
