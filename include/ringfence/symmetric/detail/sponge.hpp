// Moving bytes into and out of a Keccak state.
#pragma once

#include "ringfence/core/wipe.hpp"
#include "ringfence/symmetric/keccak.hpp"

namespace ringfence::detail {

/// A function of FIPS 202: its block size in bytes, and its domain bits with the first of padding.
/// It is a number, and so part of the code. A struct would be a table in flash that no tag covers.
enum class SpongeKind : u16 {};

RINGFENCE_INLINE constexpr u8 rate_of(SpongeKind kind) noexcept { return static_cast<u8>(kind); }
RINGFENCE_INLINE constexpr u8 suffix_of(SpongeKind kind) noexcept {
  return static_cast<u8>(static_cast<u16>(kind) >> 8);
}

inline constexpr SpongeKind shake128_kind{0x1F00 + 168};
inline constexpr SpongeKind shake256_kind{0x1F00 + 136};
template <size_t Bits>
inline constexpr SpongeKind sha3_kind{0x0600 + 200 - Bits / 4};

/// One state among `Stride` interleaved ones, seen as 200 bytes on a machine of either byte order.
template <size_t Stride, class Permutation>
struct StateBytes {
  using Native = NativeKeccak<Permutation>;
  static constexpr bool in_runs = Stride == 1 && requires { &Native::squeeze; };

  void clear() const noexcept {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 25; ++i) words[i * Stride] = 0;
  }

  void add(size_t at, u8 byte) const noexcept {
    word_at(at) ^= Native::enter(u64{byte} << (8 * (at % 8)));
  }

  void add(size_t at, Bytes in) const noexcept {
    const u8* next = in.data();
    const size_t end = at + in.size();
    for (; at < end && at % 8 != 0; ++at) add(at, *next++);
    u64* to = &word_at(at);
    const size_t count = (end - at) / 8;
    if constexpr (in_runs) {
      Native::absorb(to, next, count);
    } else {
      RINGFENCE_UNROLL_BY_4
      for (size_t i = 0; i < count; ++i)
        to[i * Stride] ^= Native::enter(load64<std::endian::little>(next + 8 * i));
    }
    at += 8 * count;
    next += 8 * count;
    for (; at < end; ++at) add(at, *next++);
  }

  /// The same for `Count` whole words, from the start.
  template <size_t Count>
  void add_words(const u8* in) const noexcept {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < Count; ++i)
      words[i * Stride] ^= Native::enter(load64<std::endian::little>(in + 8 * i));
  }

  /// The bit of padding at the end of the block, which is the end of a word.
  void add_last_bit(SpongeKind kind) const noexcept {
    word_at(rate_of(kind) - size_t{8}) ^= Native::enter(u64{1} << 63);
  }

  /// Ends the message after `at` bytes of its last block.
  void pad(size_t at, SpongeKind kind) const noexcept {
    add(at, suffix_of(kind));
    add_last_bit(kind);
  }

  /// Makes a cleared state absorb a whole message: `seed`, in whole words, and a nonce of
  /// `nonce_size` bytes. They leave room in the block.
  void begin_with(Bytes seed, u16 nonce, size_t nonce_size, SpongeKind kind) const noexcept {
    const size_t count = seed.size() / 8;
    RINGFENCE_UNROLL_BY_4
    for (size_t i = 0; i < count; ++i)
      words[i * Stride] = Native::enter(load64<std::endian::little>(seed.data() + 8 * i));
    const u64 end = u64{1} << (8 * nonce_size);
    words[count * Stride] = Native::enter((nonce & (end - 1)) | suffix_of(kind) * end);
    add_last_bit(kind);
  }

  void read(size_t at, MutableBytes out) const noexcept {
    u8* next = out.data();
    const size_t end = at + out.size();
    for (; at < end && at % 8 != 0; ++at) *next++ = byte(at);
    const u64* from = &word_at(at);
    const size_t count = (end - at) / 8;
    if constexpr (in_runs) {
      Native::squeeze(next, from, count);
    } else {
      RINGFENCE_UNROLL_BY_4
      for (size_t i = 0; i < count; ++i)
        store64<std::endian::little>(next + 8 * i, Native::leave(from[i * Stride]));
    }
    at += 8 * count;
    next += 8 * count;
    for (; at < end; ++at) *next++ = byte(at);
  }

  u64& word_at(size_t at) const noexcept { return words[at / 8 * Stride]; }
  u8 byte(size_t at) const noexcept {
    return static_cast<u8>(Native::leave(word_at(at)) >> (8 * (at % 8)));
  }

  u64* words;
};

/// An incremental sponge of any kind, with the calls of `Shake`.
template <SpongeKind Kind, class Permutation>
class Sponge {
 public:
  static constexpr size_t rate = rate_of(Kind);

  constexpr Sponge() noexcept = default;
  Sponge(const Sponge&) noexcept = default;
  Sponge& operator=(const Sponge&) noexcept = default;
  ~Sponge() { reset(); }

  Sponge& absorb(ByteView message) noexcept {
    if (squeezing_) permute();
    squeezing_ = false;
    for (Bytes rest = message; !rest.empty();) {
      const size_t count = std::min<size_t>(rest.size(), rate - position_);
      bytes().add(position_, rest.first(count));
      rest = rest.subspan(count);
      position_ += count;
      if (position_ == rate) permute();
    }
    return *this;
  }

  void squeeze(MutableBytes out) noexcept {
    if (!squeezing_) {
      bytes().pad(position_, Kind);
      position_ = rate;
      squeezing_ = true;
    }
    while (!out.empty()) {
      if (position_ == rate) permute();
      const size_t count = std::min<size_t>(out.size(), rate - position_);
      bytes().read(position_, out.first(count));
      out = out.subspan(count);
      position_ += count;
    }
  }

  void reset() noexcept {
    wipe(state_);
    wipe_dead_stack();
    position_ = 0;
    squeezing_ = false;
  }

 private:
  StateBytes<1, Permutation> bytes() noexcept { return {state_.data()}; }
  void permute() noexcept {
    NativeKeccak<Permutation>::permute(state_);
    position_ = 0;
  }

  KeccakStates<1> state_{};
  size_t position_ = 0;
  bool squeezing_ = false;
};

}  // namespace ringfence::detail
