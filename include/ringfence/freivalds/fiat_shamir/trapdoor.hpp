// Fiat–Shamir signatures with aborts: key generation and signing.
#pragma once

#include "ringfence/freivalds/fiat_shamir/format.hpp"
#include "ringfence/freivalds/signatures/trapdoor.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct Trapdoor<FiatShamirFormat<N>> {
  using Format = FiatShamirFormat<N>;
  static constexpr size_t n = N;
  static constexpr i32 q = Format::q;
  static constexpr size_t width = Format::challenge_length;

  bool expand(Coins& coins, u32 pivot, const Meter& meter) {
    draw_bytes(seed, coins);
    draw_uniform<2>(s1.entries, coins);
    draw_uniform<2>(s2.entries, coins);
    for (size_t i = 0; i < n; ++i) {
      expand_row<q>(a[i], seed, i);
      meter("expanding the matrix", i + 1, n);
    }
    return pivot == 0;
  }

  /// T = A·S1 + S2.
  bool publish(MutableBytes key, u32& /*pivot*/, Coins& /*coins*/, const Meter& meter) const {
    copy_bytes(key, seed);
    SecretScratch<std::array<i64, width>> product;
    IntegerArray<width> row;
    for (size_t i = 0; i < n; ++i) {
      multiply(*product, s1, a[i].data());
      for (size_t j = 0; j < width; ++j) row[j] = canonical<q>((*product)[j] + s2[j][i]);
      Format::KeyReader::write_row(key, i, row);
      meter("making the public key", i + 1, n);
    }
    return true;
  }

  bool try_sign(MutableBytes signature, MessageHash& hash, Coins& coins) const {
    struct Work {
      IntegerArray<2 * n> z;
      IntegerArray<n> w;
      IntegerArray<width> c;
      std::array<i64, n> product;
      ByteArray<Format::w_size> packed;
    };
    SecretScratch<Work> work;
    auto& [z, w, c, product, packed] = *work;

    draw_uniform<Format::gamma - 1>(z, coins);  // y, to begin with
    multiply(product, a, z.data());
    for (size_t i = 0; i < n; ++i) w[i] = canonical<q>(product[i] + z[n + i]);
    pack_integers<Format::w_bits>(packed.data(), w);
    const auto commitment = Format::commit(packed, hash);
    Format::template challenge<1>(c.data(), commitment);
    Format::add_columns(part<n>(z, 0), s1, c.data());
    Format::add_columns(part<n>(z, 1), s2, c.data());
    if (!all_within<-Format::z_bound, Format::z_bound>(z)) return false;
    copy_bytes(signature, commitment);
    pack_integers<Format::z_bits>(&signature[seed_size], z);
    return true;
  }

  IntegerMatrix<n, n> a;
  typename Format::Columns s1;
  typename Format::Columns s2;
  Seed seed;
};

}  // namespace ringfence::detail::freivalds
