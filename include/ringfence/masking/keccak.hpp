// Keccak-f[1600], SHA3-512 and SHAKE256 on Boolean shares.
#pragma once

#include "ringfence/masking/shares.hpp"
#include "ringfence/symmetric/detail/keccak_constants.hpp"

namespace ringfence::masked {
namespace detail {

/// Between rounds the state is held just before χ, column by column, so that the operands of all
/// of its ANDs lie in one piece. Lane (x, y) is at 5x + y, and column 0 is there again as column 5.
class KeccakRounds {
 public:
  /// Rounds `first` up to `end`, which must be more.
  RINGFENCE_NOINLINE void run(Boolean<Longs<25>>& state, size_t first, size_t end, Masks& masks) {
    for (size_t round = first; round <= end; ++round) {
      each_share(masks, [&, round](size_t s) {
        u64* a = share(state, s).data();
        if (round != first) {
          finish(a, share(columns_, s).data(), share(products_, s).data(), lanes);
          a[0] ^= keccak_constants[round - 1] & if_first<u64>(s);
        }
        if (round != end) begin(share(columns_, s).data(), a, lanes);
      });
      if (round != end) and_words(both(products_), both(columns_), both(columns_, 5), 50, masks);
    }
  }

 private:
  static constexpr std::make_index_sequence<25> lanes{};

  /// θ, ρ and π.
  template <size_t... At>
  RINGFENCE_INLINE static void begin(u64* columns, const u64* a, std::index_sequence<At...>) {
    u64 parity[5];
    RINGFENCE_UNROLL
    for (size_t x = 0; x < 5; ++x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    touch(a);  // reading the lanes again is cheaper than keeping them
    u64 effect = 0;
    const auto move = [&]<size_t X, size_t Y>() {
      if constexpr (Y == 0) effect = parity[(X + 4) % 5] ^ rotate<1>(parity[(X + 1) % 5]);
      const u64 lane = rotate<keccak_offsets[X + 5 * Y]>(a[X + 5 * Y] ^ effect);
      columns[5 * Y + (2 * X + 3 * Y) % 5] = lane;
      if constexpr (Y == 0) columns[25 + 2 * X % 5] = lane;
    };
    (move.template operator()<At / 5, At % 5>(), ...);
  }

  /// χ, as b[x] ^ b[x + 2] ^ b[x + 1]·b[x + 2].
  template <size_t... At>
  RINGFENCE_INLINE static void finish(u64* a, const u64* columns, const u64* products,
                                      std::index_sequence<At...>) {
    const auto before = [](size_t i, size_t step) { return 5 * ((i + step) % 5) + i / 5; };
    ((a[At] = columns[before(At, 0)] ^ columns[before(At, 2)] ^ products[before(At, 1)]), ...);
  }

  template <int Count>
  RINGFENCE_INLINE static u64 rotate(u64 lane) {
    return Count == 0 ? lane : lane << Count | lane >> (-Count & 63);
  }

  Boolean<Longs<30>> columns_{unset};
  Boolean<Longs<25>> products_{unset};
};

/// A whole sponge, for lengths that are multiples of 8.
template <size_t Rate, u8 Suffix, size_t Out, size_t In>
RINGFENCE_NOINLINE void sponge(Boolean<ByteArray<Out>>& out, const Boolean<ByteArray<In>>& in,
                               Masks& masks) {
  static_assert(In % 8 == 0 && Out % 8 == 0, "The masked sponge takes multiples of 8 bytes.");
  KeccakRounds rounds;
  Boolean<Longs<25>> state(unset);
  state.wipe();
  for (size_t done = 0; done <= In; done += Rate) {
    each_share(masks, [&, done](size_t s) {
      Longs<25>& a = share(state, s);
      const size_t count = std::min<size_t>(In - done, Rate) / 8;
      for (size_t i = 0; i < count; ++i) {
        a[i] ^= load64<std::endian::little>(&share(in, s)[done + 8 * i]);
      }
      if (s == 0 && count < Rate / 8) {
        a[count] ^= Suffix;
        a[Rate / 8 - 1] ^= u64{1} << 63;
      }
    });
    rounds.run(state, 0, 24, masks);
  }
  for (size_t done = 0; done < Out; done += Rate) {
    if (done != 0) rounds.run(state, 0, 24, masks);
    each_share(masks, [&, done](size_t s) {
      for (size_t i = 0; i < std::min<size_t>(Out - done, Rate) / 8; ++i) {
        store64<std::endian::little>(&share(out, s)[done + 8 * i], share(state, s)[i]);
      }
    });
  }
}

}  // namespace detail

/// Keccak-f[1600]. θ, ρ and π act on each share, ι on one, and χ takes 1,600 masked ANDs a round
/// (Barthe et al., CCS 2016), each with a random bit of its own.
inline void keccak(Boolean<std::array<std::uint64_t, 25>>& state, Masks& masks) {
  detail::KeccakRounds().run(state, 0, 24, masks);
}

/// SHA3-512 of a message whose length is a multiple of 8.
template <std::size_t N>
void sha3_512(Boolean<std::array<std::uint8_t, 64>>& digest,
              const Boolean<std::array<std::uint8_t, N>>& message, Masks& masks) {
  detail::sponge<72, 0x06>(digest, message, masks);
}

/// SHAKE256, with both lengths multiples of 8.
template <std::size_t Out, std::size_t N>
void shake256(Boolean<std::array<std::uint8_t, Out>>& out,
              const Boolean<std::array<std::uint8_t, N>>& message, Masks& masks) {
  detail::sponge<136, 0x1F>(out, message, masks);
}

}  // namespace ringfence::masked
