// Cheap checksums of memory, for what may change while it waits: keys, outputs and tables.
//
// They see faults, and not forgeries: whoever can write memory at will can write its tag too.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/core/wipe.hpp"

namespace ringfence::detail {

/// 64 bits that depend on every word and on its place. A change within one word always changes
/// them. The tag of a secret is secret. Every back end gives the same one.
struct Tag {
  u32 running;
  u32 total;
};

/// Zero exactly if they are equal.
RINGFENCE_INLINE u32 mismatch(const Tag& a, const Tag& b) noexcept {
  return (a.running ^ b.running) | (a.total ^ b.total);
}

/// A wipe for after a call's last check, when a fault could send a call of `wipe` to an output.
RINGFENCE_INLINE void forget(volatile Tag& tag) noexcept {
  tag.running = 0;
  tag.total = 0;
}

/// The sum of a table's 32-bit words, for the compiler to work out.
template <class Table>
constexpr u32 word_sum(const Table& table) noexcept {
  if constexpr (requires { table.helper; }) {
    return word_sum(table.factor) + word_sum(table.helper);  // the padding between them is zero
  } else {
    u32 sum = 0;
    for (const u32 word : std::bit_cast<std::array<u32, sizeof table / 4>>(table)) sum += word;
    return sum;
  }
}

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/tag.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Zeroes the kernel's frame. It follows a call's last check, where a fault must not be able to
/// send a wipe to an output. So it has no loop, and no address but the stack pointer.
RINGFENCE_NOINLINE inline void wipe_tag_frame() noexcept {
  using Pair [[gnu::vector_size(16)]] = u64;
  using Piece = std::conditional_t<Sets::widest != 0, Pair, size_t>;
  constexpr size_t pieces = (hosted ? 96 : 32) * sizeof(size_t) / sizeof(Piece);
  [[maybe_unused]] volatile Piece frame[pieces];
#pragma GCC unroll 96
  for (size_t i = 0; i < pieces; ++i) frame[i] = Piece{};
}

/// Makes `tag` depend on `bytes` too, in constant time.
template <class Backend>
RINGFENCE_NOINLINE void mix(Tag& tag, Bytes bytes) noexcept {
  dispatch<Backend>([&](auto isa) { mix_bytes(isa, tag, bytes.data(), bytes.size()); });
  if constexpr (optimising) wipe_tag_frame();
  if constexpr (!optimising) wipe_dead_stack();
  touch(&tag);  // as a tail call, the wipe would start higher than the kernel did
}

}  // namespace ringfence::detail
