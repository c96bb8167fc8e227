// How a key is held: its content, a seal that says that it is complete, and a tag.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/symmetric/detail/tag.hpp"

namespace ringfence::detail {

/// Content that keeps a part of itself on the heap. A move takes that part, and `wipe` lets it go.
template <class T>
concept PartlyOnHeap = requires(T content) {
  content.is_held();
  content.wipe();
};

/// Content that can be used only once it is complete. Wiping it, or a secret's move, undoes that.
template <class T>
struct Sealed {
  static constexpr u32 mark = 0x3C5A'A5C3;
  T content;
  u32 seal;
  Tag tag;

  constexpr bool is_set() const noexcept {
    if constexpr (PartlyOnHeap<T>) return seal == mark && content.is_held();
    return seal == mark;
  }
  void wipe() noexcept {
    if constexpr (PartlyOnHeap<T>) {
      content.wipe();
      seal = 0;
    } else {
      wipe_bytes(this, sizeof *this);
    }
  }

  template <class Backend>
  void tag_into(Tag& out) const noexcept {
    forget(out);
    if constexpr (std::is_trivially_copyable_v<T>) {
      mix<Backend>(out, {reinterpret_cast<const u8*>(&content), sizeof content});
    }
  }
};

/// How a scheme reaches into keys and secrets, which show users their encodings only.
struct KeyAccess {
  template <class Key>
  static auto& content(Key& key) noexcept {
    return key.sealed().content;
  }

  static auto& secret(auto& shared) noexcept { return *shared.bytes_; }

  /// Makes a key usable, and records the tag of all its bytes.
  template <class Backend>
  RINGFENCE_NOINLINE static void seal(auto& key) noexcept {
    key.sealed().seal = key.sealed().mark;
    key.sealed().template tag_into<Backend>(key.sealed().tag);
  }

  /// Zero if a key is as `seal` left it. Both are out of line, and so share no register.
  template <class Backend>
  RINGFENCE_NOINLINE static u32 flaws(const auto& key) noexcept {
    const auto& sealed = key.sealed();
    Tag tag;
    sealed.template tag_into<Backend>(tag);
    const u32 found = mismatch(tag, sealed.tag) | (sealed.seal ^ sealed.mark);
    forget(tag);
    return found;
  }

  /// Makes the keys usable if `status` is `ok`, and wipes them if it is not. They get no tag: this
  /// is for masked keys, whose shares change with each use, and for those of `freivalds/`.
  template <class... Keys>
  static Status conclude(Status status, Keys&... keys) noexcept {
    ((keys.sealed().seal = keys.sealed().mark), ...);
    return wipe_unless_ok(status, keys...);
  }
};

}  // namespace ringfence::detail
