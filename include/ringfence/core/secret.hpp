// Working memory: scratch space, and values that wipe themselves.
#pragma once

#include "ringfence/core/detail/storage.hpp"
#include "ringfence/core/wipe.hpp"

namespace ringfence {
namespace detail {

/// Room for a `T` that is written before it is read, so a plain `T` is not cleared first.
/// It is on the heap if it is large, unless `OnHeap` says otherwise.
template <class T, bool OnHeap = belongs_on_heap(sizeof(T))>
class Scratch {
 public:
  Scratch() {
    if constexpr (!plain) new (bytes_) T;
  }
  template <class Argument>
    requires std::is_constructible_v<T, Argument&>
  explicit Scratch(Argument& argument) {
    new (bytes_) T(argument);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { (**this).~T(); }

  T& operator*() noexcept { return *std::launder(reinterpret_cast<T*>(bytes_)); }
  T* operator->() noexcept { return &**this; }

 private:
  static constexpr bool plain = std::is_trivially_copyable_v<T>;
  alignas(T) alignas(alignment_for<T>(sizeof(T))) unsigned char bytes_[sizeof(T)];
};

template <class T>
class Scratch<T, true> {
 public:
  Scratch() : room_(new Block) {}
  template <class Argument>
    requires std::is_constructible_v<T, Argument&>
  explicit Scratch(Argument& argument) : room_(new Block(argument)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { delete room_; }

  T& operator*() noexcept { return *room_->value; }
  T* operator->() noexcept { return &**this; }

 private:
  using Block = HeapBlock<Scratch<T, false>>;
  Block* room_;
};

/// Scratch space for secrets, wiped at the end of its scope. One that can hold polynomials also
/// wipes the frames of the kernels that worked on it.
template <class T, bool OnHeap = false>
class SecretScratch : public Scratch<T, OnHeap> {
 public:
  SecretScratch() = default;
  ~SecretScratch() {
    if constexpr (!OnHeap || !std::is_trivially_copyable_v<T>) ringfence::wipe(**this);
    if constexpr (sizeof(T) > 1024) wipe_dead_stack();
  }
};

/// Each is on the heap if it takes more than one part in `Parts` of the stack's limit.
template <class T, size_t Parts>
using SmallScratch = Scratch<T, belongs_on_heap(sizeof(T), Parts)>;
template <class T, size_t Parts = 1>
using SecretRoom = SecretScratch<T, belongs_on_heap(sizeof(T), Parts)>;

}  // namespace detail

/// A `T` that starts as zero, wipes itself and cannot be copied. Moving it wipes the source.
template <class T>
class Secret {
 public:
  constexpr Secret() = default;
  Secret(const Secret&) = delete;
  Secret& operator=(const Secret&) = delete;
  Secret(Secret&& other) noexcept(std::is_nothrow_move_constructible_v<T>)
      : value_(std::move(other.value_)) {
    other.wipe();
  }
  Secret& operator=(Secret&& other) noexcept(std::is_nothrow_move_assignable_v<T>) {
    if (this != &other) {
      if constexpr (!std::is_trivially_copyable_v<T>) wipe();  // it may free what it holds
      value_ = std::move(other.value_);
      other.wipe();
    }
    return *this;
  }
  ~Secret() { wipe(); }

  constexpr T& operator*() noexcept { return value_; }
  constexpr const T& operator*() const noexcept { return value_; }
  constexpr T* operator->() noexcept { return &value_; }
  constexpr const T* operator->() const noexcept { return &value_; }

  void wipe() noexcept { ringfence::wipe(value_); }

 private:
  T value_{};
};

}  // namespace ringfence
