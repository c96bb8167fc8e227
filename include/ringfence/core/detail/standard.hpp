// The standard headers that the whole library shares. <ranges> takes long to parse, and is left
// out: <span> and <algorithm> must declare all of it that is used here.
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
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on
