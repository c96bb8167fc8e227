// SHA-512 (FIPS 180-4), one-shot and incremental.
#pragma once

#include <utility>

#include "ringfence/core/bytes.hpp"
#include "ringfence/core/wide.hpp"
#include "ringfence/core/wipe.hpp"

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
template <std::size_t Bits>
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
    std::array<std::uint8_t, 128 + 16> padding{0x80};
    const auto size = static_cast<std::size_t>(128 - (length_ + 16) % 128);
    detail::store64<std::endian::big>(&padding[size], length_ >> 61);
    detail::store64<std::endian::big>(&padding[size + 8], length_ << 3);
    Sha2 last = *this;
    last.absorb(std::span(padding).first(size + 16));
    Digest out;
    for (std::size_t i = 0; i < 8; ++i)
      detail::store64<std::endian::big>(&out[8 * i], last.state_[i]);
    return out;
  }

  static Digest hash(ByteView message) noexcept { return Sha2{}.absorb(message).digest(); }

 private:
  /// Section 6.4.2, with the schedule kept in a ring of sixteen words.
  RINGFENCE_NOINLINE void compress() noexcept {
    using std::rotr;
    std::array<u64, 16> w;
    for (std::size_t i = 0; i < 16; ++i) w[i] = detail::load64<std::endian::big>(&block_[8 * i]);
    auto [a, b, c, d, e, f, g, h] = state_;
    for (std::size_t t = 0; t < 80; ++t) {
      if (t >= 16) {
        const u64 x = w[(t - 15) % 16];
        const u64 y = w[(t - 2) % 16];
        w[t % 16] += (rotr(x, 1) ^ rotr(x, 8) ^ (x >> 7)) + w[(t - 7) % 16] +
                     (rotr(y, 19) ^ rotr(y, 61) ^ (y >> 6));
      }
      const u64 first = h + (rotr(e, 14) ^ rotr(e, 18) ^ rotr(e, 41)) + (g ^ (e & (f ^ g))) +
                        detail::sha2_constants<Bits / 512 * 80, 3>[t] + w[t % 16];
      const u64 second = (rotr(a, 28) ^ rotr(a, 34) ^ rotr(a, 39)) + ((a & b) | (c & (a | b)));
      h = std::exchange(g, std::exchange(f, std::exchange(e, d + first)));
      d = std::exchange(c, std::exchange(b, std::exchange(a, first + second)));
    }
    std::size_t i = 0;
    for (const u64 word : {a, b, c, d, e, f, g, h}) state_[i++] += word;
    wipe(w);
  }

  std::array<u64, 8> state_ = detail::sha2_constants<Bits / 64, 2>;
  std::array<std::uint8_t, 128> block_{};
  u64 length_ = 0;
};

using Sha512 = Sha2<512>;

}  // namespace ringfence
