// Instructions that Keccak gains from, and that a CPU may have or lack whatever its level.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/symmetric/detail/keccak_constants.hpp"

namespace ringfence::detail {

/// Each has a region that holds Keccak alone. It specialises this for the back ends that allow it:
///
///     width                          the states in its widest vector
///     available()                    whether this CPU has it
///     limits_lanes()                 whether more than `width` states at once do not pay
///     permute<Count>(words, stride)  as `permute_states`, or false if it leaves that to the sets
template <class Backend>
struct KeccakExtension {
  static constexpr size_t width = 0;
  static constexpr bool available() noexcept { return false; }
};

}  // namespace ringfence::detail
