// Bytes that may be secret.
#pragma once

#include <memory>
#include <vector>

#include <ringfence/core/bytes.hpp>
#include <ringfence/core/wipe.hpp>

namespace cli {

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class Other>
  WipingAllocator(const WipingAllocator<Other>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) noexcept {
    ringfence::wipe_bytes(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }
  friend bool operator==(WipingAllocator, WipingAllocator) = default;
};

/// Wipes its memory whenever it lets go of it.
using Buffer = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;

inline Buffer copy_of(ringfence::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace cli
