// What a C caller passes, as arguments of a protection: buffers, raw keys and a random function.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/core/random.hpp"
#include "ringfence/ringfence.h"

namespace ringfence::detail {
namespace c {

RINGFENCE_INLINE constexpr u32 code(Status status) { return static_cast<u32>(status); }
RINGFENCE_INLINE Bytes in(const void* bytes, size_t size) {
  return {static_cast<const u8*>(bytes), size};
}

/// The encoding of a `Key`, used where it lies.
template <class Key>
struct KeyView {
  using Viewed = Key;

  bool is_set() const noexcept { return encoding.size() == Key::size; }
  FixedBytes<Key::size> bytes() const noexcept {
    return FixedBytes<Key::size>(encoding.data(), Key::size);
  }

  Bytes encoding;
};

template <class Key>
struct FormatOf;
template <template <class> class Key, class Format>
struct FormatOf<Key<Format>> : Format {};

/// A raw key has no tag of its own, so it is watched as an input is. Each pass makes the checks
/// that loading it would.
template <class Key>
struct ReadsInPlace : compose::Input<Key::size, false> {
  RINGFENCE_NOINLINE Status valid() const {
    const bool loads = is_valid_encoding<FormatOf<Key>, backend::Auto>(open().bytes());
    return loads ? Status::ok : Status::invalid_key;
  }
  KeyView<Key> open() const noexcept { return {this->bytes}; }
};

template <class Key>
RINGFENCE_INLINE ReadsInPlace<Key> reads(const KeyView<Key>& key) {
  return {compose::input<Key::size>(key.encoding)};
}

/// An output that has no length beside it.
template <size_t Size>
RINGFENCE_INLINE auto fills(u8* bytes) {
  return compose::fixed_output(std::span<u8, Size>(bytes, Size));
}

/// A caller's random function. A null one is the system's, which bare metal lacks.
///
/// It holds both addresses twice. The stack is full of return addresses, so a call through a stray
/// `this` could lead anywhere.
class Callback {
 public:
  RINGFENCE_INLINE Callback(ringfence_random function, void* state) noexcept
      : function_(function), state_(state) {
    touch(this);
    inverses_ = {inverse(function), inverse(state)};
  }

  RINGFENCE_NOINLINE bool fill(MutableBytes out) const {
    if (inverses_[0] != inverse(function_) || inverses_[1] != inverse(state_)) return false;
    if (function_ != nullptr) return function_(state_, out.data(), out.size());
#if RINGFENCE_HOSTED
    return SystemRandom{}.fill(out);
#else
    return false;
#endif
  }

 private:
  RINGFENCE_INLINE static std::uintptr_t inverse(auto address) noexcept {
    return ~reinterpret_cast<std::uintptr_t>(address);
  }

  ringfence_random function_;
  void* state_;
  std::array<std::uintptr_t, 2> inverses_;
};

/// The random function of deterministic signing.
inline bool zeros(void* /*state*/, u8* out, size_t size) noexcept {
  wipe_bytes(out, size);
  return true;
}

}  // namespace c

template <class Key>
inline constexpr Status compose::if_unset<c::KeyView<Key>> = Status::wrong_length;

}  // namespace ringfence::detail
