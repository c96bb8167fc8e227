// Sums and differences of canonical residues on the Cortex-M4, two to a register.
#pragma once

#include "ringfence/arch/detail/cortex_m4.hpp"
#include "ringfence/ring/zq.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

template <u64 q, size_t N, bool Subtract>
  requires(N % 8 == 0 && sizeof(Zq<q>) == 2 && q < (1U << 15))
RINGFENCE_KERNEL void add_residues(Isa /*isa*/, Zq<q>* out, const Zq<q>* a, const Zq<q>* b) {
  const u32 modulus = opaque(both_lanes(q));
  for (const Zq<q>* end = a + N; a < end; move_on<8>(out, a, b)) {
    const u32 x[] = {read_word(a, 0), read_word(a, 1), read_word(a, 2), read_word(a, 3)};
    const u32 y[] = {read_word(b, 0), read_word(b, 1), read_word(b, 2), read_word(b, 3)};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 4; ++i) {
      const u32 sum = add_lanes(x[i], Subtract ? modulus - y[i] : y[i]);
      write_word(out, i, reduce_lanes_once(sum, modulus));
    }
  }
}

}  // namespace ringfence::detail::m4
#endif
