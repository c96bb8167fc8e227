// Fiat–Shamir signatures with aborts: the public side. T = A·S1 + S2.
//
//   public key   the seed of A, and the rows of T in fields of 23 bits
//   signature    the seed of c ‖ z1 ‖ z2 in signed fields of 18 bits. The seed is the hash of
//                w = A·z1 + z2 - T·c mod q and the message
//   extended     w in fields of 23 bits ‖ z1 ‖ z2 ‖ s_q in signed fields of 28 bits, with
//                A·z1 + z2 - T·c - q·s_q = w
#pragma once

#include "ringfence/freivalds/signatures/format.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct FiatShamirFormat {
  static_assert(N == 1088 || N == 64,
                "FiatShamir has two sets: use 1088, or 64 for insecure tests.");

  static constexpr size_t n = N;
  static constexpr i32 q = 8'380'417;
  static constexpr i32 gamma = 1 << 17;
  static constexpr size_t challenge_length = 256;
  static constexpr i32 challenge_weight = 39;
  /// The most that an entry of z may be: less than γ by more than S·c can add.
  static constexpr i32 z_bound = gamma - 2 * challenge_weight - 1;
  static constexpr int z_bits = 18;
  static constexpr int w_bits = 23;
  static constexpr int quotient_bits = 28;

  /// [A | T]·(z1, -c) - q·s_q = w - z2.
  static constexpr LinearRelation relation{.name = N == 64 ? "FiatShamir<64>" : "FiatShamir<1088>",
                                           .rows = n,
                                           .columns = n + challenge_length,
                                           .q = q,
                                           .entry_bits = 22,
                                           .input_bound = z_bound,
                                           .target_bound = q + z_bound,
                                           .quotient_bound = i64{n} * gamma / 2};
  static_assert(relation.quotient_bound < 1 << (quotient_bits - 1));

  static constexpr size_t w_size = n * w_bits / 8;
  static constexpr size_t z_size = 2 * n * z_bits / 8;
  static constexpr size_t signature_size = seed_size + z_size;
  static constexpr size_t mod_q_size = w_size + z_size;
  static constexpr size_t extended_size = mod_q_size + n * quotient_bits / 8;

  using KeyReader = QaryKeyReader<n, challenge_length, q>;
  using Columns = IntegerMatrix<challenge_length, n>;

  struct Expanded {
    Status add(size_t row, size_t /*column*/, Integers entries) noexcept {
      std::ranges::copy(entries.first(n), a[row].begin());
      for (size_t j = 0; j < challenge_length; ++j) t[j][row] = entries[n + j];
      return Status::ok;
    }
    IntegerMatrix<n, n> a;
    Columns t;
  };

  struct Claim {
    Integers x() const noexcept { return Integers(z).first(relation.columns); }
    /// z1 and z2, until -c takes the place of z2.
    IntegerArray<n + std::max<size_t>(n, challenge_length)> z;
    IntegerArray<n> t;
    IntegerArray<n> k;
  };

  /// The seed of c. Its suffix is SHAKE128 of each quarter of w, as those four run side by side.
  static Seed commit(Bytes w, MessageHash& hash) noexcept {
    ByteArray<4 * seed_size> leaves;
    Hashes hashes;
    std::array<Hashes::Ticket, 4> tickets{};
    for (size_t i = 0; i < 4; ++i) {
      tickets[i] =
          hashes.add(hash_job(shake128_kind, part<seed_size>(leaves, i), part<w_size / 4>(w, i)));
    }
    for (const auto ticket : tickets) hashes.finish(ticket);
    return hash.finish(leaves);
  }

  /// Writes `Sign`·c, which is ML-DSA-44's challenge for that seed.
  template <i32 Sign>
  static void challenge(i32* c, Bytes seed) noexcept {
    Poly<challenge_length, q> sampled;
    Ball<Poly<challenge_length, q>, challenge_weight> ball{&sampled};
    Hashes{}.run(ball.job(seed));
    for (size_t j = 0; j < challenge_length; ++j) {
      const auto value = static_cast<i32>(sampled[j].value());
      c[j] = Sign * (value - (value > 1 ? q : 0));
    }
  }

  /// Adds Σ c[j]·columns[j], for entries of c from -1 to 1.
  static void add_columns(std::span<i32, n> sum, const Columns& columns, const i32* c) noexcept {
    for (size_t j = 0; j < challenge_length; ++j) {
      if (c[j] > 0) combine<1>(sum, sum.data(), columns[j].data());
      if (c[j] < 0) combine<-1>(sum, sum.data(), columns[j].data());
    }
  }

  /// Whether z and w are in range. The quotients are read if they are there.
  static bool parse(Claim& claim, Bytes extended, MessageHash& hash) noexcept {
    unpack_integers<w_bits, false>(claim.t, extended.data());
    if (!read_z(claim, &extended[w_size]) || !all_within<0, q - 1>(claim.t)) return false;
    combine<-1>(claim.t, claim.t.data(), &claim.z[n]);
    challenge<-1>(&claim.z[n], commit(extended.first(w_size), hash));
    if (extended.size() == extended_size) {
      unpack_integers<quotient_bits, true>(claim.k, &extended[mod_q_size]);
    }
    return true;
  }

  /// `extended` is empty, or has `extended_size`.
  static bool check(MutableBytes extended, Bytes signature, MessageHash& hash,
                    const Expanded& key) noexcept {
    Scratch<Claim, on_stack> claim;
    if (!read_z(*claim, &signature[seed_size])) return false;
    IntegerArray<challenge_length> minus_c;
    challenge<-1>(minus_c.data(), signature.first(seed_size));
    add_columns(part<n>(claim->z, 1), key.t, minus_c.data());
    std::array<i64, n> product;
    multiply(product, key.a, claim->z.data());
    for (size_t i = 0; i < n; ++i) {
      const i64 sum = product[i] + claim->z[n + i];
      claim->t[i] = canonical<q>(sum);
      if (!extended.empty()) claim->k[i] = static_cast<i32>((sum - claim->t[i]) / q);
    }
    ByteArray<w_size> w;
    pack_integers<w_bits>(w.data(), claim->t);
    if (!std::ranges::equal(commit(w, hash), signature.first(seed_size))) return false;
    if (!extended.empty()) {
      copy_bytes(extended, w);
      copy_bytes(extended.subspan(w_size), signature.subspan(seed_size));
      pack_integers<quotient_bits>(&extended[mod_q_size], claim->k);
    }
    return true;
  }

 private:
  static bool read_z(Claim& claim, const u8* from) noexcept {
    const MutableIntegers z = part<2 * n>(claim.z, 0);
    unpack_integers<z_bits, true>(z, from);
    return all_within<-z_bound, z_bound>(z);
  }
};

}  // namespace ringfence::detail::freivalds
