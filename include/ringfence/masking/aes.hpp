// The keystream of AES-256-CTR on Boolean shares, from the library's bitsliced AES.
#pragma once

#include "ringfence/masking/detail/circuit.hpp"
#include "ringfence/symmetric/aes/bitsliced.hpp"

namespace ringfence::masked {
namespace detail {

/// AES-256 on `Width` pairs of blocks at once.
template <size_t Width>
class AesRounds {
  using Layout = aes::Layout<u32>;
  using Cipher = aes::Cipher<u32>;
  using Slices = aes::Slices<u32>;
  using Block = ByteArray<16>;

 public:
  explicit AesRounds(Masks& masks) : state(masks), masks_(masks) {}

  /// Its first eight wires hold the blocks.
  Circuit<128, Width> state;
  Boolean<Cipher::RoundKeys> keys{unset};

  /// KeyExpansion (FIPS 197, section 5.2).
  RINGFENCE_NOINLINE void expand_key(const Boolean<ByteArray<32>>& key) {
    Circuit<128, 1> box(masks_);
    Boolean<std::array<Block, 2>> last(unset);  // round key r is at r mod 2
    for (size_t r = 0; r <= Cipher::rounds; ++r) {
      if (r >= 2) sub_bytes(box);
      each_share(masks_, [&, r](size_t s) {
        Block& next = share(last, s)[r % 2];
        SecretScratch<Slices> slices;
        SecretScratch<ByteArray<Layout::size>> bytes;
        if (r < 2) {
          copy_words(next.data(), &share(key, s)[16 * r], 4);
        } else {
          copy_words(slices->data(), share(box.wires, s).data(), 8);
          Layout::unslice(*bytes, *slices);
          for (size_t i = 0; i < 4; ++i) next[i] ^= (*bytes)[12 + (i + 1 - r % 2) % 4];
          if (r % 2 == 0) next[0] ^= static_cast<u8>(1U << (r / 2 - 1) & if_first(s));
          for (size_t i = 4; i < 16; ++i) next[i] ^= next[i - 4];
        }
        Layout::slice(*slices, next.data(), 0);
        copy_words(share(box.wires, s).data(), slices->data(), 8);
        for (size_t i = 0; i < 16; ++i) (*bytes)[lagging(i, r)] = next[i];
        Layout::slice(share(keys, s)[r], bytes->data(), 0);
      });
    }
  }

  /// Round `r`, from 1 to 14.
  RINGFENCE_NOINLINE void one_round(size_t r) {
    sub_bytes(state);
    each_pair([this, r](size_t s, size_t /*pair*/, Slices& x) {
      if (r < Cipher::rounds) return Cipher::finish_round(x, share(keys, s)[r], r);
      combine<Sharing::boolean>(x, share(keys, s)[r], false);
    });
  }

  /// Encrypts the counters from `first` on, and writes the first `size` bytes of that.
  void encrypt_counters(Both<u8> out, size_t size, u64 first) {
    state.wires.wipe();
    each_pair([this, first](size_t s, size_t pair, Slices& x) {
      if (s == 0) x = Layout::counters({0, first + Layout::blocks * pair});
      combine<Sharing::boolean>(x, share(keys, s)[0], false);
    });
    for (size_t r = 1; r <= Cipher::rounds; ++r) one_round(r);
    each_pair([&](size_t s, size_t pair, Slices& x) {
      SecretScratch<ByteArray<Layout::size>> bytes;
      Layout::unslice(*bytes, x);
      for (size_t i = 0, at = Layout::size * pair; i < Layout::size && at < size; ++i, ++at) {
        out[s][at] = (*bytes)[i / 16 * 16 + lagging(i % 16, Cipher::rounds)];
      }
    });
  }

 private:
  /// Where byte i of a block is after `r` rounds, in which ShiftRows was left out.
  static constexpr size_t lagging(size_t i, size_t r) { return (i + 4 * r * (i % 4)) % 16; }

  static void sub_bytes(auto& circuit) {
    circuit.template run<8>([](auto wires) {
      aes::sub_bytes(wires);
      return wires;
    });
  }

  /// Calls `change` on each share of each pair of blocks.
  template <class Change>
  void each_pair(Change change) {
    each_share(masks_, [&](size_t s) {
      SecretScratch<Slices> x;
      for (size_t pair = 0; pair < Width; ++pair) {
        u32* column = &share(state.wires, s)[pair];
        RINGFENCE_UNROLL
        for (size_t bit = 0; bit < 8; ++bit) (*x)[bit] = column[bit * Width];
        change(s, pair, *x);
        RINGFENCE_UNROLL
        for (size_t bit = 0; bit < 8; ++bit) column[bit * Width] = (*x)[bit];
      }
    });
  }

  Masks& masks_;
};

}  // namespace detail

/// The encryptions of the big-endian counters 0, 1, 2 and so on. The counters are public; the key
/// schedule, the state and the output are masked. The S-box is the circuit of Boyar and Peralta
/// (SEA 2010), with its 32 ANDs masked.
template <std::size_t N>
RINGFENCE_NOINLINE void aes256_ctr(Boolean<std::array<std::uint8_t, N>>& out,
                                   const Boolean<std::array<std::uint8_t, 32>>& key, Masks& masks) {
  using namespace detail;
  constexpr size_t width = std::min<size_t>((N + 31) / 32, 12);
  AesRounds<width> rounds(masks);
  rounds.expand_key(key);
  for (size_t done = 0; done < N; done += 32 * width) {
    rounds.encrypt_counters(both(out, done), N - done, done / 16);
  }
}

}  // namespace ringfence::masked
