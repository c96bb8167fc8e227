// GPV signatures with a gadget trapdoor: the public side. A = [I | Â | G - R1 - Â·R2].
//
//   public key   the seed of Â, and the rows of the last block in fields of 24 bits
//   signature    salt ‖ s in signed fields of 21 bits, with ‖s‖ <= B and A·s = h mod q
//   extended     signature ‖ s_q in signed fields of 29 bits, with A·s - q·s_q = h
#pragma once

#include "ringfence/freivalds/signatures/format.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct GpvFormat {
  static_assert(N == 1152 || N == 64, "Gpv has two sets: use 1152, or 64 for insecure tests.");

  static constexpr size_t n = N;
  static constexpr i32 q = 16'777'213;
  static constexpr i64 norm_bound = N == 64 ? 295'160 : 5'009'047;
  static constexpr int entry_bits = 21;
  static constexpr int quotient_bits = 29;

  /// The identity needs no weights of its own: the first n entries of s go into the target.
  static constexpr LinearRelation relation{.name = N == 64 ? "Gpv<64>" : "Gpv<1152>",
                                           .rows = n,
                                           .columns = 4 * n,
                                           .q = q,
                                           .entry_bits = 23,
                                           .input_bound = 1 << (entry_bits - 1),
                                           .target_bound = q + (1 << (entry_bits - 1)),
                                           .quotient_bound = quotient_for_norm(norm_bound, 5 * n)};
  static_assert(relation.quotient_bound < 1 << (quotient_bits - 1));

  static constexpr size_t signature_size = salt_size + 5 * n * entry_bits / 8;
  static constexpr size_t mod_q_size = signature_size;
  static constexpr size_t extended_size = signature_size + n * quotient_bits / 8;

  using KeyReader = QaryKeyReader<n, 3 * n, q>;

  struct Expanded {
    Status add(size_t row, size_t /*column*/, Integers entries) noexcept {
      std::ranges::copy(entries, matrix[row].begin());
      return Status::ok;
    }
    IntegerMatrix<n, 4 * n> matrix;
  };

  struct Claim {
    Integers x() const noexcept { return Integers(s).subspan(n); }
    IntegerArray<5 * n> s;
    IntegerArray<n> t;
    IntegerArray<n> k;
  };

  /// The first stream whose fields are all below q. One in 4,800 is passed over, at n = 1152.
  static void hash_to_target(IntegerArray<n>& h, const Seed& seed) noexcept {
    u64 stream = 0;
    do {
      expand_target<24, false>(h, seed, stream++);
    } while (!all_within<0, q - 1>(h));
  }

  /// Whether s is short. The quotients are read if they are there.
  static bool parse(Claim& claim, Bytes signature, MessageHash& hash) noexcept {
    unpack_integers<entry_bits, true>(claim.s, &signature[salt_size]);
    if (squared_norm(claim.s) > norm_bound * norm_bound) return false;
    hash_to_target(claim.t, hash.finish(signature.first(salt_size)));
    combine<-1>(claim.t, claim.t.data(), claim.s.data());
    if (signature.size() == extended_size) {
      unpack_integers<quotient_bits, true>(claim.k, &signature[signature_size]);
    }
    return true;
  }

  /// `extended` is empty, or has `extended_size`.
  static bool check(MutableBytes extended, Bytes signature, MessageHash& hash,
                    const Expanded& key) noexcept {
    Scratch<Claim, on_stack> claim;
    if (!parse(*claim, signature, hash)) return false;
    std::array<i64, n> product;
    multiply(product, key.matrix, claim->x().data());
    for (size_t i = 0; i < n; ++i) {
      const i64 multiple = product[i] - claim->t[i];
      if (multiple % q != 0) return false;
      claim->k[i] = static_cast<i32>(multiple / q);
    }
    if (!extended.empty()) {
      copy_bytes(extended, signature);
      pack_integers<quotient_bits>(&extended[signature_size], claim->k);
    }
    return true;
  }
};

}  // namespace ringfence::detail::freivalds
