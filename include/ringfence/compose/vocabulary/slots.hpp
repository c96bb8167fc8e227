// The memory of one value, which holds either a polynomial or a spectrum.
#pragma once

#include "ringfence/compose/vocabulary/strings.hpp"

namespace ringfence::detail::compose {

/// Stands in for `Uninitialized<A, B>` where the two must be constructed.
template <class A, class B>
struct SideBySide : private A, private B {
  template <class T>
  T& as() noexcept {
    return *this;
  }
  template <class T>
  const T& as() const noexcept {
    return *this;
  }
  template <class T>
  T& reuse_as() noexcept {
    return *this;
  }
  void wipe() noexcept {
    A::wipe();
    B::wipe();
  }
};

/// The two share their bytes, unless their checksums are so large that they live on the heap.
template <class Coefficients, class Transformed>
using SlotFor = std::conditional_t<std::is_trivially_copyable_v<Transformed>,
                                   Uninitialized<Coefficients, Transformed>,
                                   SideBySide<Coefficients, Transformed>>;

/// Wipes one slot, or an array of them.
template <class Slots>
RINGFENCE_INLINE void wipe_slots(Slots& memory) noexcept {
  if constexpr (std::is_trivially_copyable_v<Slots>) {
    wipe_out_of_line(&memory, sizeof memory);
  } else {
    ringfence::wipe(memory);
  }
}

}  // namespace ringfence::detail::compose
