// A vector as the output of a call. It may hold plaintext, so none of its bytes is dropped unwiped.
#pragma once

#include "ringfence/core/wipe.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <vector>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on

namespace ringfence::detail::hybrid {

/// Wipes all the memory of `bytes`, and leaves it empty.
inline void discard(std::vector<u8>& bytes) noexcept {
  bytes.resize(bytes.capacity());
  ringfence::wipe(bytes);
  bytes.clear();
}

inline Status discard_unless_ok(Status status, std::vector<u8>& out) noexcept {
  if (status != Status::ok) discard(out);
  return status;
}

inline bool lies_in(Bytes input, const std::vector<u8>& bytes) noexcept {
  const auto offset = reinterpret_cast<std::uintptr_t>(input.data()) -
                      reinterpret_cast<std::uintptr_t>(bytes.data());
  return !input.empty() && offset < bytes.capacity();
}

/// Sets `out` to the `size` bytes that `write` fills, or discards it if that fails. It keeps its
/// memory, unless that is too small or holds one of the `inputs`, which `write` reads.
Status write_vector(std::vector<u8>& out, size_t size, std::initializer_list<Bytes> inputs,
                    auto write) {
  const auto is_within = [&](Bytes input) { return lies_in(input, out); };
  if (size <= out.capacity() && std::ranges::none_of(inputs, is_within)) {
    if (size < out.size()) ringfence::wipe(std::span(out).subspan(size));
    out.resize(size);
    return discard_unless_ok(write(MutableBytes(out)), out);
  }
  std::vector<u8> other(size);
  const Status status = write(MutableBytes(other));
  discard(out);
  out.swap(other);
  return discard_unless_ok(status, out);
}

}  // namespace ringfence::detail::hybrid
