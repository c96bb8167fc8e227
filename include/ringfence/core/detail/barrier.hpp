// Optimisation barriers. They emit no instruction.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

template <class T>
RINGFENCE_INLINE T opaque_at_run_time(T value) noexcept {
#if RINGFENCE_HAS_FEATURE(memory_sanitizer)
  // MemorySanitizer takes any operand of an `asm` for a use. It follows a value through memory.
  const volatile T copy = value;
  return copy;
#else
  asm("" : "+r"(value));
  return value;
#endif
}

/// `value`, about which the compiler then knows nothing: it cannot turn a mask into a branch.
template <class T>
RINGFENCE_INLINE constexpr T opaque(T value) noexcept {
  return std::is_constant_evaluated() ? value : opaque_at_run_time(value);
}

/// Thumb-1, as on the Cortex-M0 and M23, has no conditional instruction but the branch.
#if defined(__thumb__) && !defined(__thumb2__)
inline constexpr bool thumb1 = true;
#else
inline constexpr bool thumb1 = false;
#endif

/// For a value whose sign is about to be taken. A compiler that sees how it was made may take the
/// sign by a comparison, which on Thumb-1 is a branch.
template <class T>
RINGFENCE_INLINE constexpr T opaque_on_thumb1(T value) noexcept {
  if constexpr (thumb1) return opaque(value);
  return value;
}

/// Seeing how an address was made, g++ for AArch64 computes each one at a fixed offset from it in a
/// register of its own. There, kernels `anchor` the first.
inline constexpr bool anchors = RINGFENCE_NEON != 0;
template <class T>
RINGFENCE_INLINE T* anchor(T* address) noexcept {
  if constexpr (anchors) return opaque(address);
  return address;
}

/// As `opaque`, and never merged with another call. What is computed from the result is computed
/// anew, even if the same was computed before, so deliberate redundancy survives the optimiser.
template <class T>
RINGFENCE_INLINE T afresh(T value) noexcept {
#if RINGFENCE_HAS_FEATURE(memory_sanitizer)
  return opaque_at_run_time(value);
#else
  asm volatile("" : "+r"(value) : : "memory");
  return value;
#endif
}

/// Makes the compiler assume that the memory at `pointer` is read and written here.
RINGFENCE_INLINE void touch(const void* pointer) noexcept {
  asm volatile("" : : "r"(pointer) : "memory");
}

/// A second copy of an address, in memory. A check that works from it does not follow a fault in
/// the register that the computation works from.
template <class T>
class Witness {
 public:
  RINGFENCE_INLINE explicit Witness(T& object) noexcept : address_(&object) { pin(); }
  RINGFENCE_INLINE T& operator*() noexcept {
    pin();
    return *address_;
  }

 private:
  RINGFENCE_INLINE void pin() noexcept { asm volatile("" : "+m"(address_) : : "memory"); }

  T* address_;
};

}  // namespace ringfence::detail
