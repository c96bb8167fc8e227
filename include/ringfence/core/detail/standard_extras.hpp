// Standard headers that take long to parse, for the few files that need them.
#pragma once

#include "ringfence/core/detail/prerequisites.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <functional>
#include <memory>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on
