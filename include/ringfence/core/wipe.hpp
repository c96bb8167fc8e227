// Clearing memory in a way that the compiler cannot leave out.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"
#include "ringfence/core/detail/sets.hpp"

namespace ringfence {

inline void wipe_bytes(void* memory, std::size_t size) noexcept {
  if (size == 0) return;
  if (!detail::hosted && (reinterpret_cast<std::uintptr_t>(memory) | size) % 4 == 0) {
    // The memset of a small C library stores one byte at a time.
    using Word [[gnu::may_alias]] = std::uint32_t;
    volatile Word* next = static_cast<Word*>(memory);
    for (std::size_t i = 0; i < size / 4 % 8; ++i) *next++ = 0;
    for (std::size_t i = 0; i < size / 32; ++i, next += 8) {
      RINGFENCE_UNROLL
      for (std::size_t k = 0; k < 8; ++k) next[k] = 0;
    }
  } else {
    // With the size hidden, g++ calls memset for long ranges, which beats its inline `rep stos`.
    std::memset(memory, 0, size <= 64 ? size : detail::opaque(size));
  }
  detail::touch(memory);
}

namespace detail {

/// The same, in pieces under 2 KB: from there on glibc's memset takes `rep stos`, which is slower.
inline void wipe_in_pieces(void* memory, size_t size) noexcept {
  constexpr size_t piece = 1792;
  auto* next = static_cast<u8*>(memory);
  for (; hosted && size > piece; size -= piece, next += piece) wipe_bytes(next, piece);
  wipe_bytes(next, size);
}

/// Zeroes what the kernels that the caller ran have left in their frames.
RINGFENCE_NOINLINE inline void wipe_dead_stack() noexcept {
  if constexpr (hosted) {
    alignas(u64) u8 frames[Sets::frame_bytes];
    wipe_in_pieces(frames, sizeof frames);
  } else {
    // Firmware does this after every hash, and a loop would double its cost.
    [[maybe_unused]] volatile u32 frames[Sets::frame_bytes / 4];
#pragma GCC unroll 256
    for (size_t i = 0; i < Sets::frame_bytes / 4; ++i) frames[i] = 0;
  }
}

}  // namespace detail

/// Zeroes an object through its own `wipe()`, or else a range's elements or a plain object's bytes.
template <class T>
void wipe(T&& object) noexcept {
  using Object = std::remove_reference_t<T>;
  if constexpr (requires { object.wipe(); }) {
    object.wipe();
  } else if constexpr (std::ranges::contiguous_range<Object>) {
    using Element = std::ranges::range_value_t<Object>;
    if constexpr (std::is_trivially_copyable_v<Element>) {
      wipe_bytes(std::ranges::data(object), std::ranges::size(object) * sizeof(Element));
    } else {
      for (auto& element : object) ringfence::wipe(element);
    }
  } else {
    static_assert(std::is_trivially_copyable_v<Object> && !std::is_pointer_v<Object>,
                  "This type cannot be wiped byte by byte: give it a wipe() member.");
    wipe_bytes(&object, sizeof object);
  }
}

/// Passes `status` on, and wipes the outputs if it is a failure.
template <class... Outputs>
Status wipe_unless_ok(Status status, Outputs&&... outputs) noexcept {
  // Were the status itself tested, a skipped branch could lead to the constant `ok`.
  if (detail::opaque(detail::flaws_of(status)) != 0) [[unlikely]] {
    const volatile Status failure = status;  // so that `status` needs no move to outlast a call
    (ringfence::wipe(outputs), ...);
    return detail::refusal(failure);  // not `ok`, even if a fault led here
  }
  return status;
}

}  // namespace ringfence
