// SHA-512 (FIPS 180-4), one-shot and incremental.
#pragma once

#include <utility>

#include "ringfence/arch/primitives.hpp"
#include "ringfence/core/wide.hpp"
#include "ringfence/core/wipe.hpp"

#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/sha512.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {
namespace detail {

/// The first 64 bits after the point of a square or cube root of prime number `index`, from 0.
constexpr u64 root_fraction(size_t index, size_t degree) noexcept {
  u64 prime = 1;
  for (size_t found = 0; found <= index;) {
    u64 divisor = 2;
    for (++prime; divisor * divisor <= prime && prime % divisor != 0;) ++divisor;
    if (divisor * divisor > prime) ++found;
  }
  // Decides the root bit by bit. Powers are exact, in words of 64 bits, the lowest first.
  u64 root[2]{};
  for (size_t bit = 67; bit-- > 0;) {
    root[bit / 64] |= u64{1} << (bit % 64);
    u64 power[4] = {root[0], root[1]};
    for (size_t size = 2; size <= degree; ++size) {
      u64 carry = 0;
      u64 below = 0;
      for (size_t i = 0; i <= size; ++i) {
        const Wide128 low = multiply_wide(power[i], root[0]);
        const Wide128 high = multiply_wide(below, root[1]);
        const u64 sum = low.low + high.low;
        below = power[i];
        power[i] = sum + carry;
        carry = low.high + high.high + (sum < low.low ? 1 : 0) + (power[i] < sum ? 1 : 0);
      }
    }
    if (power[degree] >= prime) root[bit / 64] ^= u64{1} << (bit % 64);
  }
  return root[0];
}

template <size_t Index, size_t Degree>
inline constexpr u64 sha2_constant = root_fraction(Index, Degree);

template <size_t Count, size_t Degree>
inline constexpr auto sha2_constants = []<size_t... i>(std::index_sequence<i...>) {
  return std::array<u64, Count>{sha2_constant<i, Degree>...};
}(std::make_index_sequence<Count>{});

}  // namespace detail

/// A template, so that only programs that use it compute its constants.
template <std::size_t Bits, class Backend = backend::Auto>
class Sha2 {
  static_assert(Bits == 512, "Of SHA-2, only SHA-512 is provided.");
  using u64 = std::uint64_t;

 public:
  using Digest = std::array<std::uint8_t, Bits / 8>;

  constexpr Sha2() noexcept = default;
  Sha2(const Sha2&) noexcept = default;
  Sha2& operator=(const Sha2&) noexcept = default;
  ~Sha2() {
    wipe(state_);
    wipe(block_);
    detail::wipe_dead_stack();
  }

  Sha2& absorb(ByteView message) noexcept {
    for (Bytes rest = message; !rest.empty();) {
      const auto used = static_cast<std::size_t>(length_ % 128);
      const std::size_t count = std::min<std::size_t>(rest.size(), 128 - used);
      detail::copy_bytes(std::span(block_).subspan(used), rest.first(count));
      rest = rest.subspan(count);
      length_ += count;
      if (used + count == 128) compress();
    }
    return *this;
  }

  /// The digest of all that was absorbed so far. More may follow.
  Digest digest() const noexcept {
    Sha2 last = *this;
    const auto used = static_cast<std::size_t>(length_ % 128);
    std::ranges::fill(std::span(last.block_).subspan(used), 0);
    last.block_[used] = 0x80;
    if (used >= 128 - 16) {
      last.compress();
      last.block_ = {};
    }
    detail::store64<std::endian::big>(&last.block_[128 - 16], length_ >> 61);
    detail::store64<std::endian::big>(&last.block_[128 - 8], length_ << 3);
    last.compress();
    detail::wipe_dead_stack();
    Digest out;
    for (std::size_t i = 0; i < 8; ++i)
      detail::store64<std::endian::big>(&out[8 * i], last.state_[i]);
    return out;
  }

  static Digest hash(ByteView message) noexcept { return Sha2{}.absorb(message).digest(); }

 private:
  void compress() noexcept {
    const auto& constants = detail::sha2_constants<Bits / 512 * 80, 3>;
    detail::dispatch<Backend>(
        [&](auto isa) { compress_sha512<80>(isa, state_, block_, constants); });
  }

  std::array<u64, 8> state_ = detail::sha2_constants<Bits / 64, 2>;
  std::array<std::uint8_t, 128> block_{};
  u64 length_ = 0;
};

using Sha512 = Sha2<512>;

}  // namespace ringfence
