// The tables that a scheme reads. A damaged one would mislead both passes of a call alike.
#pragma once

#include "ringfence/compose/vocabulary/units.hpp"
#include "ringfence/sample/detail/expand.hpp"

namespace ringfence::detail::compose {

// Each is zero if the tables of that part are intact. Those of a user's part are not known: to see
// damage in such an engine, wrap it in `CheckedNTT`.

inline u32 flaws_in_tables(const void* /*part*/) { return 0; }

template <class Ring, class Backend>
u32 flaws_in_tables(const NTT<Ring, Backend>* /*part*/) {
  u32 flaws =
      dispatch<Backend, transform_bytes<Ring>>([](auto isa) { return twiddle_flaws<Ring>(isa); });
  if constexpr (Ring::leaf_degree > 1) {
    flaws |= dispatch<Backend, leaf_bytes<Ring>>(
        [](auto isa) { return leaf_constant_flaws<Ring>(isa); });
  }
  return flaws;
}

template <class Backend>
u32 flaws_in_tables(const Keccak<Backend>* /*part*/) {
  return dispatch<Backend>([](auto isa) { return round_constant_flaws(isa); });
}

template <u64 q, class Backend>
u32 flaws_in_sampler_tables() {
  return dispatch<Backend>([](auto isa) { return sampler_table_flaws<q>(isa); });
}

template <class E>
struct TablesOf {
  RINGFENCE_NOINLINE static u32 flaws() {
    using Permutation = typename KeccakOf<E>::Type;
    return flaws_in_tables(static_cast<const E*>(nullptr)) |
           flaws_in_tables(static_cast<const Permutation*>(nullptr)) |
           flaws_in_sampler_tables<E::Params::q, typename BackendOf<E>::Type>();
  }
};

}  // namespace ringfence::detail::compose
