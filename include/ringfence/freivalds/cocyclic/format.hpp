// Hash-and-sign on the co-cyclic lattice of all v with ⟨v, x⟩ = 0 mod Δ: the public side.
//
//   public key   Δ, and then x_2 to x_n in [0, Δ), all little-endian and of one length. x_1 is 1
//   signature    salt ‖ s in signed fields of 13 bits, with ‖s‖ <= B and ⟨s - h, x⟩ = 0 mod Δ
//   extended     signature ‖ δ in four bytes, with ⟨s - h, x⟩ = δ·Δ for the centred x
#pragma once

#include "ringfence/freivalds/signatures/format.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct CocyclicFormat {
  static_assert(N == 1280 || N == 64, "Cocyclic has two sets: use 1280, or 64 for insecure tests.");

  static constexpr size_t n = N;
  static constexpr i64 norm_bound = N == 64 ? 316 : 5'667;
  static constexpr int entry_bits = 13;
  static constexpr int digit_bits = 30;
  static constexpr i32 digit_mask = (1 << digit_bits) - 1;
  /// Δ has exactly this many digits.
  static constexpr size_t digits = N == 64 ? 8 : 248;
  static constexpr size_t number_size = digits * digit_bits / 8;
  static constexpr auto delta_bound =
      static_cast<i32>((i64{n} << 14) + quotient_for_norm(norm_bound, n));

  /// The key as it is stored is the one row: (Δ, x_2, …)·(-δ, s_2 - h_2, …) = h_1 - s_1.
  static constexpr LinearRelation relation{.name = N == 64 ? "Cocyclic<64>" : "Cocyclic<1280>",
                                           .rows = 1,
                                           .columns = n,
                                           .entry_bits = digits * digit_bits,
                                           .input_bound = delta_bound,
                                           .target_bound = 1 << 16};

  static constexpr size_t signature_size = salt_size + n * entry_bits / 8;
  static constexpr size_t extended_size = signature_size + 4;
  static constexpr size_t mod_q_size = extended_size;

  class KeyReader {
   public:
    static constexpr size_t pieces = n;
    static constexpr size_t first_size = number_size;
    static constexpr size_t later_size = number_size;

    /// Whether the piece is valid.
    bool take(size_t piece, Bytes bytes) noexcept {
      ByteArray<padded * digit_bits / 8> whole{};
      copy_bytes(whole, bytes);
      unpack_integers<digit_bits, false>(entry_, whole.data());
      if (piece == 0) {
        modulus_ = entry_;
        return modulus_[digits - 1] != 0;
      }
      if (!less(entry_, modulus_)) return false;
      Number rest{};  // Δ - x
      i32 borrow = 0;
      for (size_t i = 0; i < digits; ++i) {
        const i32 difference = modulus_[i] - entry_[i] + borrow;
        rest[i] = difference & digit_mask;
        borrow = difference >> digit_bits;
      }
      if (less(rest, entry_)) {
        for (size_t i = 0; i < digits; ++i) entry_[i] = -rest[i];
      }
      return true;
    }

    /// Passes on the piece that was last taken.
    Status give(size_t piece, auto& sink) noexcept {
      return sink.add_digits(0, piece, Integers(entry_).first(digits));
    }

   private:
    static constexpr size_t padded = (digits + group - 1) / group * group;
    using Number = IntegerArray<padded>;

    static bool less(const Number& a, const Number& b) noexcept {
      return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
    }

    Number modulus_;
    Number entry_;
  };

  /// Row i holds digit i of every number, so that ⟨s - h, x⟩ is a product of a matrix and a vector.
  struct Expanded {
    Status add_digits(size_t /*row*/, size_t column, Integers entry) noexcept {
      for (size_t i = 0; i < digits; ++i) matrix[i][column] = entry[i];
      if (column == 0) std::ranges::copy(entry, modulus.begin());
      return Status::ok;
    }
    IntegerMatrix<digits, n> matrix;
    std::array<i32, digits> modulus;
  };

  struct Claim {
    Integers x() const noexcept { return input; }
    IntegerArray<n> input;
    std::array<i32, 1> t;
    std::array<i32, 0> k;
  };

  static void hash_to_target(IntegerArray<n>& h, const Seed& seed) noexcept {
    expand_target<16, true>(h, seed, 0);
  }

  /// Whether s is short and δ in range. If δ is not there, it counts as 0.
  static bool parse(Claim& claim, Bytes signature, MessageHash& hash) noexcept {
    const bool extended = signature.size() == extended_size;
    const i32 delta = extended ? static_cast<i32>(read_number<4>(&signature[signature_size])) : 0;
    unpack_integers<entry_bits, true>(claim.input, &signature[salt_size]);
    if (delta < -delta_bound || delta > delta_bound) return false;
    if (squared_norm(claim.input) > norm_bound * norm_bound) return false;
    IntegerArray<n> h;
    hash_to_target(h, hash.finish(signature.first(salt_size)));
    combine<-1>(claim.input, claim.input.data(), h.data());
    claim.t[0] = -std::exchange(claim.input[0], -delta);
    return true;
  }

  /// `extended` is empty, or has `extended_size`.
  static bool check(MutableBytes extended, Bytes signature, MessageHash& hash,
                    const Expanded& key) noexcept {
    Claim claim;
    if (!parse(claim, signature, hash)) return false;
    std::array<i64, digits> sums;  // below 2^57, as each entry of s - h is below 2^16
    multiply(sums, key.matrix, claim.input.data());
    sums[0] -= claim.t[0];
    // If there is a δ, the leading digits give it to within 2^-20. The subtraction is exact.
    const double ratio = leading(sums) / leading(key.modulus);
    const auto delta = static_cast<i64>(ratio + (ratio < 0 ? -0.5 : 0.5));
    i64 carry = 0;
    for (size_t i = 0; i < digits; ++i) {
      carry += sums[i] - delta * key.modulus[i];
      if ((carry & digit_mask) != 0) return false;
      carry >>= digit_bits;
    }
    if (carry != 0) return false;
    if (!extended.empty()) {
      copy_bytes(extended, signature);
      write_number<4>(&extended[signature_size], static_cast<u64>(delta));
    }
    return true;
  }

 private:
  static double leading(const auto& number) noexcept {
    double value = 0;
    for (size_t i = digits - 4; i < digits; ++i) {
      value = value / (1 << digit_bits) + static_cast<double>(number[i]);
    }
    return value;
  }
};

}  // namespace ringfence::detail::freivalds
