// The mistakes that only a C caller can make: null pointers, and outputs that overlap.
#pragma once

#include <initializer_list>

#include "ringfence/core/bytes.hpp"
#include "ringfence/core/wipe.hpp"

/// For the lambda that `screened` takes: a hardened call must lie in the C function itself.
#define RINGFENCE_STEP __attribute__((always_inline))

namespace ringfence::detail::c {

using Outputs = std::initializer_list<MutableBytes>;
using Inputs = std::initializer_list<Bytes>;

inline bool is_null(Bytes bytes) noexcept { return bytes.data() == nullptr && !bytes.empty(); }

inline bool overlap(Bytes a, Bytes b) noexcept {
  const auto from = reinterpret_cast<std::uintptr_t>(a.data());
  const auto to = reinterpret_cast<std::uintptr_t>(b.data());
  return !a.empty() && !b.empty() && (to - from < a.size() || from - to < b.size());
}

RINGFENCE_NOINLINE inline Status first_mistake(Outputs outputs, Inputs inputs) noexcept {
  if (std::ranges::any_of(outputs, is_null) || std::ranges::any_of(inputs, is_null)) {
    return Status::null_pointer;
  }
  for (const MutableBytes& output : outputs) {
    const auto meets = [&](Bytes other) { return overlap(output, other); };
    if (std::ranges::any_of(inputs, meets) || std::any_of(outputs.begin(), &output, meets)) {
      return Status::buffers_overlap;
    }
  }
  return Status::ok;
}

/// Wipes each output that is there, unless that would damage an input.
RINGFENCE_NOINLINE inline void wipe_apart(Outputs outputs, Inputs inputs) noexcept {
  for (const MutableBytes output : outputs) {
    const auto meets = [&](Bytes input) { return !is_null(input) && overlap(output, input); };
    if (!is_null(output) && std::ranges::none_of(inputs, meets)) ringfence::wipe(output);
  }
}

/// Makes a call unless its buffers are mistaken.
///
/// On bare metal it looks for no mistake. Address 0 may be memory there, and no instruction should
/// run while each argument is still in one place only.
RINGFENCE_INLINE Status screened([[maybe_unused]] Outputs outputs, [[maybe_unused]] Inputs inputs,
                                 auto call) {
  if constexpr (hosted) {
    if (const Status mistake = first_mistake(outputs, inputs); mistake != Status::ok) {
      wipe_apart(outputs, inputs);
      return refusal(mistake);
    }
  }
  return call();
}

}  // namespace ringfence::detail::c
