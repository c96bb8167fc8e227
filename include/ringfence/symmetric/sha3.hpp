// SHA-3 and SHAKE (FIPS 202), one-shot and incremental.
#pragma once

#include "ringfence/symmetric/detail/sponge.hpp"

namespace ringfence {

/// `absorb` any number of times, then `squeeze` any number of times. It wipes itself, and a copy
/// goes on independently.
template <std::size_t Bits, class Permutation = Keccak<>>
class Shake {
  static_assert(Bits == 128 || Bits == 256, "SHAKE has two strengths: use 128 or 256.");
  using Sponge =
      detail::Sponge<Bits == 128 ? detail::shake128_kind : detail::shake256_kind, Permutation>;

 public:
  /// The bytes of a block.
  static constexpr std::size_t rate = Sponge::rate;

  /// Appends to the message. After `squeeze` it goes on from the present state, so the next output
  /// depends on all input so far; but that is no function of FIPS 202.
  RINGFENCE_INLINE Shake& absorb(ByteView message) noexcept {
    sponge_.absorb(message);
    return *this;
  }

  /// Ends the message if need be, and gives the next bytes of output.
  RINGFENCE_INLINE void squeeze(MutableBytes out) noexcept { sponge_.squeeze(out); }
  /// Starts again with an empty message.
  RINGFENCE_INLINE void reset() noexcept { sponge_.reset(); }

  static void hash(MutableBytes out, ByteView message) noexcept {
    Shake{}.absorb(message).squeeze(out);
  }

 private:
  Sponge sponge_;
};

template <std::size_t Bits, class Permutation = Keccak<>>
class Sha3 {
  static_assert(Bits == 224 || Bits == 256 || Bits == 384 || Bits == 512,
                "SHA-3 has four sizes: use 224, 256, 384 or 512.");

 public:
  using Digest = std::array<std::uint8_t, Bits / 8>;

  Sha3& absorb(ByteView message) noexcept {
    sponge_.absorb(message);
    return *this;
  }

  /// The digest of all that was absorbed so far. More may follow.
  Digest digest() const noexcept {
    Digest out;
    auto last = sponge_;
    last.squeeze(out);
    return out;
  }

  static Digest hash(ByteView message) noexcept { return Sha3{}.absorb(message).digest(); }

 private:
  detail::Sponge<detail::sha3_kind<Bits>, Permutation> sponge_;
};

using Shake128 = Shake<128>;
using Shake256 = Shake<256>;
using Sha3_224 = Sha3<224>;
using Sha3_256 = Sha3<256>;
using Sha3_384 = Sha3<384>;
using Sha3_512 = Sha3<512>;

}  // namespace ringfence
