// Working memory: scratch space, and values that wipe themselves.
#pragma once

#include "ringfence/core/detail/storage.hpp"
#include "ringfence/core/wipe.hpp"

namespace ringfence {
namespace detail {

/// Bytes for one of the `Types` at a time. Nothing is constructed in them, and nothing cleared.
template <class... Types>
class Uninitialized {
 public:
  template <class T>
  T& as() noexcept {
    return *std::launder(reinterpret_cast<T*>(bytes_));
  }
  template <class T>
  const T& as() const noexcept {
    return const_cast<Uninitialized*>(this)->template as<T>();
  }

  /// The same where they have held another of the types.
  template <class T>
  T& reuse_as() noexcept {
    touch(this);
    return as<T>();
  }

 private:
  static constexpr size_t size = (std::max)({sizeof(Types)...});
  alignas((std::max)({alignment_for<Types>(sizeof(Types))...})) unsigned char bytes_[size];
};

/// A `T` that is written before it is read, so a trivially copyable one is not even constructed. It
/// is on the heap if it takes more than one part in `Parts` of the stack's limit.
template <class T, size_t Parts = 1, bool OnHeap = belongs_on_heap(sizeof(T), Parts)>
class Scratch {
 public:
  Scratch() {
    if constexpr (!std::is_trivially_copyable_v<T>) new (&bytes_) T;
  }
  template <class Argument>
    requires std::is_constructible_v<T, Argument&>
  explicit Scratch(Argument& argument) {
    new (&bytes_) T(argument);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { (**this).~T(); }

  T& operator*() noexcept { return bytes_.template as<T>(); }
  const T& operator*() const noexcept { return bytes_.template as<T>(); }
  T* operator->() noexcept { return &**this; }
  const T* operator->() const noexcept { return &**this; }

 private:
  Uninitialized<T> bytes_;
};

template <class T, size_t Parts>
class Scratch<T, Parts, true> {
 public:
  Scratch() : block_(new Block) {}
  template <class Argument>
    requires std::is_constructible_v<T, Argument&>
  explicit Scratch(Argument& argument) : block_(new Block(argument)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { delete block_; }

  T& operator*() noexcept { return *block_->value; }
  const T& operator*() const noexcept { return *block_->value; }
  T* operator->() noexcept { return &**this; }
  const T* operator->() const noexcept { return &**this; }

 private:
  using Block = WipedBlock<Scratch<T, on_stack>>;
  Block* block_;
};

/// Scratch space for secrets, wiped at the end of its scope. One that can hold polynomials also
/// wipes the frames of the kernels that worked on it.
template <class T, size_t Parts = 1>
class SecretScratch : public Scratch<T, Parts> {
 public:
  SecretScratch() = default;
  ~SecretScratch() {
    if constexpr (!belongs_on_heap(sizeof(T), Parts) || !std::is_trivially_copyable_v<T>) {
      ringfence::wipe(**this);
    }
    if constexpr (sizeof(T) > 1024) wipe_dead_stack();
  }
};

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
