// What a `HashQueue` is asked to do.
#pragma once

#include "ringfence/symmetric/detail/sponge.hpp"

namespace ringfence::detail {

/// Takes the next block of output, and returns how much of `out` is then filled.
/// `block_slack` more bytes may be read after the block, and mean nothing.
using BlockConsumer = size_t (*)(void* out, size_t filled, const u8* block);
inline constexpr size_t block_slack = Sets::widest;

/// `count` hashes of the pieces of `input` and a nonce, which differ in their nonce and their
/// output.
struct HashJob {
  SpongeKind kind{};
  std::array<Bytes, 4> input{};

  /// Hash i writes to `out + i·stride`, until `size` bytes, or units of its consumer, are filled.
  void* out = nullptr;
  size_t size = 0;
  size_t stride = 0;
  BlockConsumer consumer = nullptr;

  /// The nonce of hash i, little-endian: nonce + (i mod columns)·column_step + ⌊i /
  /// columns⌋·row_step.
  u8 count = 1;
  u8 nonce_size = 0;
  u8 columns = 255;
  u16 nonce = 0;
  u16 column_step = 1;
  u16 row_step = 0;
};

/// One hash of head ‖ tail, as many bytes as `out` holds.
inline HashJob hash_job(SpongeKind kind, MutableBytes out, Bytes head, Bytes tail = {}) noexcept {
  return {.kind = kind, .input = {head, tail}, .out = out.data(), .size = out.size()};
}

/// A hash that was stopped between two blocks of its input.
struct PausedHash {
  KeccakStates<1> state;
  size_t absorbed;
};

/// The one input of a hash, which is being written from its start.
class GrowingInput {
 public:
  void begin(Bytes whole) noexcept {
    whole_ = whole;
    written_ = 0;
  }
  /// These bytes are final. That counts if they continue what is written.
  void note(Bytes part) noexcept {
    if (written_ < whole_.size() && part.data() == &whole_[written_]) written_ += part.size();
  }
  void note_all() noexcept { written_ = whole_.size(); }

  /// Whether the block that starts at byte `first` is written.
  bool has_block(size_t first, SpongeKind kind) const noexcept {
    return written_ >= (std::min)(first + rate_of(kind), whole_.size());
  }

 private:
  Bytes whole_;
  size_t written_ = 0;
};

}  // namespace ringfence::detail
