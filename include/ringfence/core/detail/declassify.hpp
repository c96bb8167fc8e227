// The one way in which a value that was computed from secrets becomes public.
//
// A tool that tracks secrets defines RINGFENCE_DECLASSIFY(address, size) to be told of each.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

/// Marks the elements of a span as safe to branch on, and says why.
template <class T, size_t N>
RINGFENCE_INLINE std::span<T, N> declassify(std::span<T, N> values,
                                            [[maybe_unused]] const char* reason) noexcept {
#ifdef RINGFENCE_DECLASSIFY
  RINGFENCE_DECLASSIFY(values.data(), values.size_bytes());
#endif
  return values;
}

/// The same for one value.
template <class T>
RINGFENCE_INLINE T declassify(T value, [[maybe_unused]] const char* reason) noexcept {
#ifdef RINGFENCE_DECLASSIFY
  RINGFENCE_DECLASSIFY(&value, sizeof value);
#endif
  return value;
}

}  // namespace ringfence::detail
