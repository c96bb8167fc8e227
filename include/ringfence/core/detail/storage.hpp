// Fixed-size arrays that move to the heap when they are too large for a thread's stack.
#pragma once

#include "ringfence/core/wipe.hpp"

namespace ringfence::detail {

/// Every call fits a thread of 128 KB. So it keeps on the stack at most one thing of this size,
/// such as its result or its main scratch space, and whatever else it holds is a fraction of that.
inline constexpr size_t stack_limit = size_t{64} * 1024;

/// In place of a number of parts: whatever its size.
inline constexpr size_t on_stack = 0;
inline constexpr size_t on_heap = stack_limit;

/// Whether something is too large for the stack, if it may take one part in `parts` of the limit.
constexpr bool belongs_on_heap(size_t bytes, size_t parts = 1) noexcept {
  return hosted && parts != on_stack && bytes > stack_limit / parts;
}

/// A `T` whose bytes are wiped once it is destroyed. Every block of the heap is one, since nothing
/// tells whether its content came from a secret.
template <class T>
union WipedBlock {
  explicit WipedBlock(auto&... arguments) : value(arguments...) {}
  WipedBlock(const WipedBlock&) = delete;
  WipedBlock& operator=(const WipedBlock&) = delete;
  ~WipedBlock() {
    value.~T();
    wipe_bytes(this, sizeof *this);
  }

  T value;
};

/// A cache line for arrays that vector code will stream through. Kernels never rely on it.
template <class T>
constexpr size_t alignment_for(size_t bytes) noexcept {
  return std::max<size_t>(alignof(T), hosted && bytes % 64 == 0 ? 64 : bytes % 4 == 0 ? 4 : 1);
}

/// `N` value-initialised `T`s, with value semantics.
template <class T, size_t N, bool OnHeap = belongs_on_heap(sizeof(T) * N)>
class Storage {
 public:
  constexpr Storage() {
    // g++ 12 cannot read an element of a constant that was left to the braces below.
    if (std::is_constant_evaluated()) std::fill_n(items_, N, T{});
  }

  constexpr T* data() noexcept { return items_; }
  constexpr const T* data() const noexcept { return items_; }
  void wipe() noexcept { ringfence::wipe(items_); }

 private:
  alignas(alignment_for<T>(sizeof(T) * N)) T items_[N]{};
};

/// Moving takes the block. The source then reads as zeros, and gets a new block if it is written.
template <class T, size_t N>
class Storage<T, N, true> {
 public:
  Storage() : block_(new Block) {}
  Storage(const Storage& other) : block_(new Block(other.items())) {}
  Storage(Storage&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  Storage& operator=(const Storage& other) {
    if (this != &other) std::copy_n(other.data(), N, data());
    return *this;
  }
  Storage& operator=(Storage&& other) noexcept {
    delete std::exchange(block_, std::exchange(other.block_, nullptr));
    return *this;
  }
  ~Storage() { delete block_; }

  T* data() {
    if (block_ == nullptr) block_ = new Block;
    return block_->value.data();
  }
  const T* data() const { return items().data(); }
  void wipe() noexcept {
    if (block_ != nullptr) block_->value.wipe();
  }

 private:
  using Items = Storage<T, N, false>;
  using Block = WipedBlock<Items>;

  const Items& items() const {
    if (block_ != nullptr) [[likely]] {
      return block_->value;
    }
    static const Storage zeros;
    return zeros.block_->value;
  }

  Block* block_;
};

}  // namespace ringfence::detail
