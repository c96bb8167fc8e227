// The arguments of a call, each with its role. From those alone a protection knows what to test
// first, what to watch, and what to wipe after a failure.
//
// An argument holds only addresses and lengths, so that two copies can be compared as bytes.
#pragma once

#include "ringfence/compose/detail/sealed.hpp"
#include "ringfence/compose/detail/tape.hpp"
#include "ringfence/compose/vocabulary/strings.hpp"

namespace ringfence::detail::compose {

/// Which of a hardened call's two passes is running, and the random bytes of both.
struct Pass {
  size_t index;
  Tape& tape;
};

/// What a role does unless it says otherwise. Each also has `open()`, which gives what the
/// algorithm takes, and `open(pass)` if a hardened pass takes something else. One with a
/// `key` has that key's tag tested.
struct Argument {
  static Status usable() noexcept { return Status::ok; }
  /// A test that reads the argument, and so is made only once in each pass.
  static Status valid() noexcept { return Status::ok; }

  /// An input's bytes before the call, and the bytes that must equal them at its end.
  static Bytes before() noexcept { return {}; }
  static Bytes after() noexcept { return {}; }
  /// Calls `use` with each part of a message, which must not change until its plan has begun.
  static void message(auto /*use*/) noexcept {}
  /// An output's bytes.
  static Bytes written() noexcept { return {}; }

  template <class Backend>
  static void seal() noexcept {}
  static void wipe() noexcept {}
  static bool is_wiped() noexcept { return false; }
};

RINGFENCE_INLINE bool are_zero(const void* bytes, size_t size) noexcept {
  u32 bits = 0;
  for (const u8 byte : Bytes(static_cast<const u8*>(bytes), size)) bits |= byte;
  return declassify(bits == 0, "without a fault, an output has been wiped by now");
}

/// What the algorithms take of a key: an ordinary key's encoding, or a prepared key's parts.
decltype(auto) material(auto& key) {
  if constexpr (requires { key.bytes(); }) {
    return key.bytes();
  } else {
    return KeyAccess::content(key);
  }
}

/// Whether a call that takes a `Key` also takes a `T`: the key itself, or a view of its encoding.
template <class T, class Key>
concept StandsFor = std::same_as<T, Key> || std::same_as<typename T::Viewed, Key>;

/// Why a key that is not set cannot be used.
template <class Key>
inline constexpr Status if_unset = Status::key_not_set;

/// A key that the call needs.
template <class Key>
struct Reads : Argument {
  Status usable() const noexcept { return key->is_set() ? Status::ok : Status::key_not_set; }
  Key& open() const noexcept { return *key; }

  Key* key;
};

/// A key that the call makes. The algorithm takes its content.
template <class Key>
struct Makes : Argument {
  static constexpr bool is_key_output = true;

  auto& open() const noexcept { return KeyAccess::content(*key); }
  template <class Backend>
  void seal() const noexcept {
    KeyAccess::seal<Backend>(*key);
  }
  void wipe() const noexcept { key->wipe(); }
  bool is_wiped() const noexcept { return are_zero(key, sizeof *key); }

  Key* key;
};

/// The caller's bytes, which must be `Size` if that is given. With an `Extent` no length is stored,
/// so no fault can shorten both copies of it.
template <size_t Size, class Byte, size_t Extent = std::dynamic_extent>
struct Buffer : Argument {
  Status usable() const noexcept {
    return Size == std::dynamic_extent || bytes.size() == Size ? Status::ok : Status::wrong_length;
  }
  std::span<Byte, Size> open() const noexcept {
    return std::span<Byte, Size>(bytes.data(), Size == std::dynamic_extent ? bytes.size() : Size);
  }

  std::span<Byte, Extent> bytes;
};

/// `Size` bytes that the call may read more than once. With `Tested`, the algorithm itself refuses
/// another length.
template <size_t Size, bool Tested>
struct Input : Buffer<Tested ? std::dynamic_extent : Size, const u8> {
  Bytes before() const noexcept { return this->bytes.size() == Size ? this->bytes : Bytes(); }
  Bytes after() const noexcept { return before(); }
};

template <size_t Size, size_t Extent = std::dynamic_extent>
struct Output : Buffer<Size, u8, Extent> {
  Bytes written() const noexcept { return this->bytes; }
  void wipe() const noexcept { ringfence::wipe(this->bytes); }
  bool is_wiped() const noexcept { return are_zero(this->bytes.data(), this->bytes.size()); }
};

/// Bytes that the call first copies into a key: its encoding, or its seed. They may lie within that
/// key, so the second pass takes the copy.
template <size_t Size>
struct CopiedTo : Input<Size, false> {
  using Input<Size, false>::open;
  FixedBytes<Size> open(Pass pass) const noexcept { return pass.index == 0 ? open() : after(); }
  FixedBytes<Size> after() const noexcept { return FixedBytes<Size>(copy, Size); }

  const u8* copy;
};

template <class Random>
struct Draws : Argument {
  Random& open() const noexcept { return *source; }
  Taped<Random> open(Pass pass) const noexcept { return {*source, pass.tape, pass.index != 0}; }

  Random* source;
};

/// A message, or a part of one. A `T` with several parts has `message(use)` itself.
template <class T>
struct Passed : Argument {
  const T& open() const noexcept { return value; }
  void message(auto use) const noexcept {
    if constexpr (std::same_as<T, Bytes>) use(value);
    if constexpr (!std::same_as<T, Bytes>) value.message(use);
  }

  T value;
};

/// An array with one entry for each pass.
template <class T>
struct OwnCopy : Argument {
  T& open() const noexcept { return copies[0]; }
  T& open(Pass pass) const noexcept { return copies[pass.index]; }

  T* copies;
};

// clang-format off
template <class Key>
RINGFENCE_INLINE Reads<Key> reads(Key& key) { return {{}, &key}; }
template <class Key>
RINGFENCE_INLINE Makes<Key> makes(Key& key) { return {{}, &key}; }
template <size_t Size, bool Tested = false>
RINGFENCE_INLINE Input<Size, Tested> input(Bytes bytes) { return {{{}, bytes}}; }
template <size_t Size = std::dynamic_extent>
RINGFENCE_INLINE Output<Size> output(MutableBytes bytes) { return {{{}, bytes}}; }
template <size_t Size>
RINGFENCE_INLINE Output<Size, Size> fixed_output(std::span<u8, Size> bytes) { return {{{}, bytes}}; }
template <size_t Size>
RINGFENCE_INLINE CopiedTo<Size> copied_to(FixedBytes<Size> copy, Bytes bytes) { return {{{{}, bytes}}, copy.data()}; }
template <class Random>
RINGFENCE_INLINE Draws<Random> draws(Random& source) { return {{}, std::addressof(source)}; }
template <class T>
RINGFENCE_INLINE Passed<T> passed(T value) { return {{}, value}; }
template <class T>
RINGFENCE_INLINE OwnCopy<T> own_copy(T* copies) { return {{}, copies}; }
// clang-format on

/// The first reason why a call cannot start, or `ok`.
RINGFENCE_INLINE Status usable(const auto&... arguments) noexcept {
  Status status = Status::ok;
  ((status = first_failure(status, arguments.usable())), ...);
  return status;
}

/// The same, with the tests that read the arguments.
RINGFENCE_INLINE Status valid(const auto&... arguments) noexcept {
  Status status = usable(arguments...);
  ((status = status == Status::ok ? arguments.valid() : status), ...);
  return status;
}

}  // namespace ringfence::detail::compose
