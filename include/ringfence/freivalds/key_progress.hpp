// How the slow making of a secret key reports to its caller.
#pragma once

#include "ringfence/core/detail/config.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <functional>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on

namespace ringfence {

/// How far the making or loading of a secret key has come.
struct KeyProgress {
  /// Counts from 1. A candidate that does not suit is dropped, and the stages start again.
  unsigned attempt;
  const char* stage;
  /// Steps of this stage: from 1 to `total`.
  std::size_t done;
  std::size_t total;
};

/// It may throw, to give up. The keys are then not set.
using KeyProgressCallback = std::function<void(const KeyProgress&)>;

}  // namespace ringfence
