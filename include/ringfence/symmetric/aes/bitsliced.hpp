// AES-256 (FIPS 197) on bit slices, with no table.
//
// The rounds are fixsliced (Adomnicai and Peyrin, TCHES 2021): ShiftRows is never carried out.
// After r rounds row i lags r·i columns behind, and MixColumns and the round keys allow for that.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/symmetric/aes/counter.hpp"
#include "ringfence/symmetric/aes/sbox.hpp"

namespace ringfence::detail::aes {

/// Where a `Slice`, which is a `u32` or a `u64`, keeps its bytes: row, column and block, from the
/// highest bits of the position to the lowest. All of this is linear, so it serves shares one by
/// one.
template <class Slice>
struct Layout {
  static constexpr int bits = 8 * sizeof(Slice);
  static constexpr int row_bits = bits / 4;
  static constexpr int column_bits = bits / 16;
  static constexpr size_t blocks = column_bits;
  static constexpr size_t size = 16 * blocks;

  /// The bits of the first so many columns, and of one row.
  static constexpr Slice columns(int count) {
    constexpr Slice each_row = ~Slice{0} / row(0);
    return each_row * ((Slice{1} << (count * column_bits)) - 1);
  }
  static constexpr Slice row(int index) {
    return ((Slice{1} << row_bits) - 1) << (index * row_bits);
  }

  /// Slices the blocks that lie `stride` bytes apart. A stride of 0 repeats one.
  static void slice(Slices<Slice>& out, const u8* in, size_t stride = 16) {
    RINGFENCE_UNROLL
    for (size_t word = 0; word < 8; ++word) {
      const u8* block = in + word % blocks * stride;
      Slice x = 0;
      RINGFENCE_UNROLL
      for (size_t i = 0; i < sizeof x; ++i) x |= Slice{block[byte_at(8 * i + word)]} << (8 * i);
      out[word] = x;
    }
    transpose(out);
  }

  /// The inverse of `slice`. It spoils `in`.
  static void unslice(std::span<u8, size> out, Slices<Slice>& in) {
    transpose(in);
    RINGFENCE_UNROLL
    for (size_t word = 0; word < 8; ++word) {
      u8* block = out.data() + word % blocks * 16;
      const Slice x = in[word];
      RINGFENCE_UNROLL
      for (size_t i = 0; i < sizeof x; ++i) {
        block[byte_at(8 * i + word)] = static_cast<u8>(x >> (8 * i));
      }
    }
  }

  /// The next `blocks` counter blocks, from `first` on.
  static Slices<Slice> counters(Counter first) {
    ByteArray<size> bytes;
    for (size_t i = 0; i < blocks; ++i) {
      store64<std::endian::big>(&bytes[16 * i], first.high);
      store64<std::endian::big>(&bytes[16 * i + 8], first.low + i);
    }
    Slices<Slice> out;
    slice(out, bytes.data());
    return out;
  }

 private:
  static constexpr size_t byte_at(size_t position) {
    return position / blocks % 4 * 4 + position / (4 * blocks);
  }

  /// Exchanges the index of a word with that of a bit within its byte.
  RINGFENCE_NOINLINE static void transpose(Slices<Slice>& s) {
    RINGFENCE_UNROLL
    for (size_t level = 0; level < 3; ++level) {
      const size_t distance = size_t{1} << level;
      const Slice mask = ~Slice{0} / 255 * (level == 0 ? 0x55U : level == 1 ? 0x33U : 0x0FU);
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 8; ++i) {
        if ((i & distance) != 0) continue;
        const Slice change = ((s[i] >> distance) ^ s[i + distance]) & mask;
        s[i] ^= change << distance;
        s[i + distance] ^= change;
      }
    }
  }
};

/// The cipher on `Word`s, which stand for `Slice`s: the same type, or shares of it.
///
/// A `Word` needs Word ^ Word, ~Word, Word ^ Slice, Word & Slice, and << and >> by an `int`.
/// The only products of two words are the S-box's calls of `both`.
template <class Word, class Slice = Word>
struct Cipher {
  using L = Layout<Slice>;
  using State = Slices<Word>;
  static constexpr size_t rounds = 14;
  using RoundKeys = std::array<State, rounds + 1>;

  /// KeyExpansion. The first two entries hold the halves of the key, each sliced with stride 0.
  template <class And = BareAnd>
  static void expand_key(RoundKeys& keys, And&& both = {}) {
    for (size_t round = 2; round <= rounds; ++round) {
      State& key = keys[round];
      key = keys[round - 1];
      sub_bytes(key, both);
      const bool rotates = round % 2 == 0;
      for (size_t bit = 0; bit < 8; ++bit) {
        Word x = (key[bit] >> (3 * L::column_bits)) & L::columns(1);
        if (rotates) x = turn<1, 0>(x);
        if (rotates && bit == round / 2 - 1) x = x ^ (L::columns(1) & L::row(0));
        x = x ^ keys[round - 2][bit];
        x = x ^ ((x << L::column_bits) & ~L::columns(1));
        key[bit] = x ^ ((x << (2 * L::column_bits)) & ~L::columns(2));
      }
    }
    for (size_t round = 1; round <= rounds; ++round) {
      if (round % 4 == 1) shift_rows<3>(keys[round]);
      if (round % 4 == 2) shift_rows<2>(keys[round]);
      if (round % 4 == 3) shift_rows<1>(keys[round]);
    }
  }

  /// Encrypts public blocks.
  template <class And = BareAnd>
  static void encrypt(State& s, const Slices<Slice>& blocks, const RoundKeys& keys,
                      And&& both = {}) {
    for (size_t bit = 0; bit < 8; ++bit) s[bit] = keys[0][bit] ^ blocks[bit];
    for (size_t round = 1; round < rounds; ++round) {
      sub_bytes(s, both);
      finish_round(s, keys[round], round);
    }
    sub_bytes(s, both);
    for (size_t bit = 0; bit < 8; ++bit) s[bit] = s[bit] ^ keys[rounds][bit];
    shift_rows<rounds % 4>(s);
  }

  /// All that follows SubBytes in rounds 1 to 13.
  static void finish_round(State& s, const State& key, size_t round) {
    switch (round % 4) {
      case 0: return mix_columns<0>(s, key);
      case 1: return mix_columns<1>(s, key);
      case 2: return mix_columns<2>(s, key);
      default: return mix_columns<3>(s, key);
    }
  }

 private:
  template <int Count>
  RINGFENCE_INLINE static Word rotate_right(const Word& x) {
    constexpr int count = (Count + L::bits) % L::bits;
    if constexpr (count == 0) {
      return x;
    } else {
      return (x >> count) ^ (x << (L::bits - count));
    }
  }

  /// Gives each byte the one that lies so many rows and columns on, both mod 4.
  template <int Rows, int Columns>
  RINGFENCE_INLINE static Word turn(const Word& x) {
    constexpr int count = Rows * L::row_bits + Columns * L::column_bits;
    if constexpr (Columns == 0) {
      return rotate_right<count>(x);
    } else {
      constexpr Slice unwrapped = L::columns(4 - Columns);
      return (rotate_right<count>(x) & unwrapped) ^
             (rotate_right<count - L::row_bits>(x) & ~unwrapped);
    }
  }

  /// ShiftRows, `Times` times over.
  template <int Times>
  RINGFENCE_NOINLINE static void shift_rows(State& s) {
    constexpr Slice odd = L::row(1) | L::row(3);
    constexpr Slice twice = Times == 1 ? L::row(2) | L::row(3) : L::row(1) | L::row(2);
    for (Word& x : s) {
      if constexpr (Times == 2) {
        x = (x & ~odd) ^ (turn<0, 2>(x) & odd);
      } else {
        x = (x & ~odd) ^ (turn<0, 1>(x) & odd);
        x = (x & ~twice) ^ (turn<0, 2>(x) & twice);
      }
    }
  }

  /// MixColumns and AddRoundKey. With b the next byte in a's column and t = a + b, a becomes
  /// 2t + b + the t two bytes on.
  template <int Lag>
  RINGFENCE_NOINLINE static void mix_columns(State& s, const State& key) {
    const Word last = turn<1, Lag>(s[7]);
    const Word top = s[7] ^ last;
    Word below = top;
    RINGFENCE_UNROLL
    for (size_t bit = 0; bit < 8; ++bit) {
      const Word next = bit == 7 ? last : turn<1, Lag>(s[bit]);
      const Word sum = bit == 7 ? top : s[bit] ^ next;
      if (bit == 1 || bit == 3 || bit == 4) below = below ^ top;
      s[bit] = below ^ next ^ turn<2, 2 * Lag % 4>(sum) ^ key[bit];
      below = sum;
    }
  }
};

/// The keystream, in `Slice`s.
template <class Slice>
RINGFENCE_NOINLINE void sliced_keystream(MutableBytes out, FixedBytes<32> key, Counter counter) {
  using L = Layout<Slice>;
  struct Work {
    typename Cipher<Slice>::RoundKeys keys;
    Slices<Slice> state;
    ByteArray<L::size> last;
  };
  SecretScratch<Work> work;
  auto& [keys, state, last] = *work;
  L::slice(keys[0], key.data(), 0);
  L::slice(keys[1], key.data() + 16, 0);
  Cipher<Slice>::expand_key(keys);
  for (; !out.empty(); counter.low += L::blocks) {
    Cipher<Slice>::encrypt(state, L::counters(counter), keys);
    const size_t count = std::min<size_t>(out.size(), L::size);
    L::unslice(count == L::size ? out.first<L::size>() : std::span(last), state);
    if (count < L::size) copy_bytes(out, std::span(last).first(count));
    out = out.subspan(count);
  }
  wipe_dead_stack();
}

}  // namespace ringfence::detail::aes
