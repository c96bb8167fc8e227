// How a scheme trades memory for time. Both policies give the same results.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::memory {

/// Holds the matrix for the length of a call, and hashes its entries side by side.
struct Fast {};
/// Samples each entry of the matrix as it is needed, and recomputes what it can.
struct Low {};
using Default = std::conditional_t<detail::hosted, Fast, Low>;

}  // namespace ringfence::memory
