// The standard headers that the whole library shares.
#pragma once

#include "ringfence/core/detail/prerequisites.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <new>
#include <numeric>
#include <ranges>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on
