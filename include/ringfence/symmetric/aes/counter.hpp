// The input of counter mode (SP 800-38A).
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail::aes {

/// A counter block, as a big-endian number. Counting wraps around within `low`.
struct Counter {
  u64 high = 0;
  u64 low = 0;
};

}  // namespace ringfence::detail::aes
