// The choice of a kernel at run time.
//
// A kernel takes its namespace's `Isa` as its first argument, which is how `dispatch` finds it.
#pragma once

#include "ringfence/arch/detail/cpu.hpp"

namespace ringfence::detail {

/// Tries the set with vectors at level `Best`, and then those below it.
template <Level Best, size_t MaxVectorBytes, class Kernel>
RINGFENCE_INLINE decltype(auto) dispatch_from(Level cpu, Kernel& kernel) {
  if (cpu >= Best) return kernel(Sets::At<Best>{});
  constexpr Level next = Sets::best(Best - 1, MaxVectorBytes);
  if constexpr (Sets::At<next>::vector_bytes == 0) {
    return kernel(Sets::At<next>{});
  } else {
    return dispatch_from<next, MaxVectorBytes>(cpu, kernel);
  }
}

/// Calls `kernel` with the `Isa` of the highest set that the back end allows, that the CPU has, and
/// whose vectors are no wider than `MaxVectorBytes`.
template <class Backend, size_t MaxVectorBytes = Sets::widest, class Kernel>
RINGFENCE_INLINE decltype(auto) dispatch(Kernel&& kernel) {
  constexpr Level best = Sets::best(Backend::level, MaxVectorBytes);
  if constexpr (Sets::At<best>::vector_bytes == 0) {
    return kernel(Sets::At<best>{});
  } else {
    return dispatch_from<best, MaxVectorBytes>(cpu_level(), kernel);
  }
}

}  // namespace ringfence::detail
