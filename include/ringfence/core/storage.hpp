// Fixed-size arrays that move to the heap when they are too large for a thread's stack.
#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>

#include "ringfence/core/config.hpp"

namespace ringfence::detail {

inline constexpr size_t stack_limit = size_t{64} * 1024;

constexpr bool belongs_on_heap(size_t bytes) noexcept { return hosted && bytes > stack_limit; }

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

 private:
  alignas(alignment_for<T>(sizeof(T) * N)) T items_[N]{};
};

/// Moving takes the block. The source then reads as zeros, and gets a new block if it is written.
template <class T, size_t N>
class Storage<T, N, true> {
 public:
  Storage() : block_(new Block) {}
  Storage(const Storage& other) : block_(new Block(other.block())) {}
  Storage(Storage&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  Storage& operator=(const Storage& other) {
    if (this != &other) std::copy_n(other.data(), N, data());
    return *this;
  }
  Storage& operator=(Storage&& other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~Storage() { delete block_; }

  T* data() {
    if (block_ == nullptr) block_ = new Block;
    return block_->data();
  }
  const T* data() const { return block().data(); }

 private:
  using Block = Storage<T, N, false>;

  const Block& block() const {
    if (block_ != nullptr) [[likely]] {
      return *block_;
    }
    static const Storage zeros;
    return *zeros.block_;
  }

  Block* block_;
};

}  // namespace ringfence::detail
