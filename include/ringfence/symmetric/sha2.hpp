// SHA-512 (FIPS 180-4), one-shot and incremental.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/core/wipe.hpp"

#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/sha512.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {
namespace detail {

/// Section 5.3.5: the fractions of the square roots of the first 8 primes.
inline constexpr std::array<u64, 8> sha512_initial_state = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/// Section 4.2.3: the fractions of the cube roots of the first 80 primes.
inline constexpr std::array<u64, 80> sha512_round_constants = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

}  // namespace detail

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
    Digest out;
    RINGFENCE_UNROLL  // so that no skip can point the loop at a constant
    for (std::size_t i = 0; i < 8; ++i)
      detail::store64<std::endian::big>(&out[8 * i], last.state_[i]);
    return out;
  }

  static Digest hash(ByteView message) noexcept { return Sha2{}.absorb(message).digest(); }

 private:
  void compress() noexcept {
    detail::dispatch<Backend>([&](auto isa) {
      compress_sha512<80>(isa, state_, block_, detail::sha512_round_constants);
    });
  }

  std::array<u64, 8> state_ = detail::sha512_initial_state;
  std::array<std::uint8_t, 128> block_{};
  u64 length_ = 0;
};

using Sha512 = Sha2<512>;

}  // namespace ringfence
