// Solving a linear system over the rationals by Dixon's p-adic lifting.
//
// The matrix is a trapdoor. A library's inversion and rational reconstruction would leave copies of
// it, and of the solution, in memory that they free.
#pragma once

#include "ringfence/freivalds/cocyclic/secret_integer.hpp"
#include "ringfence/freivalds/signatures/trapdoor.hpp"

namespace ringfence::detail::freivalds {

/// An N×N matrix mod a prime of 26 bits, with its rows reordered, as a product L·U of triangles.
template <size_t N>
class Factorisation {
 public:
  static constexpr i32 p = (1 << 26) - 5;
  static_assert(N % group == 0 && N < (u64{1} << 63) / p / p, "A row's sum must fit 63 bits.");

  /// False if the matrix is singular mod p.
  bool factor(const IntegerMatrix<N, N>& matrix) {
    lower_.entries.fill(0);
    upper_.entries.fill(0);
    std::iota(order_.begin(), order_.end(), size_t{0});
    SecretScratch<IntegerArray<N>> scratch;
    auto& column = *scratch;
    for (size_t j = 0; j < N; ++j) {
      for (size_t i = 0; i < N; ++i) column[i] = matrix[order_[i]][j];
      eliminate(column, j);
      size_t pivot = j;
      while (column[pivot] == 0) {
        if (++pivot == N) return false;
      }
      if (pivot != j) {
        std::swap(column[j], column[pivot]);
        std::swap(order_[j], order_[pivot]);
        std::ranges::swap_ranges(lower_[j], lower_[pivot]);
      }
      reciprocals_[j] = static_cast<i32>(Zq<p>(column[j]).inverse().value());
      for (size_t i = 0; i < j; ++i) upper_[i][j] = column[i];
      for (size_t i = j + 1; i < N; ++i) lower_[i][j] = over_diagonal(column[i], j);
    }
    return true;
  }

  /// The x with entries in [0, p) for which matrix·x = target mod p.
  void solve(IntegerArray<N>& x, const IntegerArray<N>& target) const noexcept {
    for (size_t i = 0; i < N; ++i) x[i] = target[order_[i]];
    eliminate(x, N);
    for (size_t i = N; i-- > 0;) {
      const size_t first = i / group * group;
      x[i] = over_diagonal(minus_dot(x[i], &upper_[i][first], Integers(x).subspan(first)), i);
    }
  }

 private:
  static i32 minus_dot(i32 value, const i32* row, Integers x) noexcept {
    std::array<i64, 1> sum;
    multiply(sum, row, 0, x);
    return canonical<p>(value - sum[0]);
  }

  i32 over_diagonal(i32 value, size_t i) const noexcept {
    return canonical<p>(i64{value} * reciprocals_[i]);
  }

  /// Divides x by L, of which so many columns are known.
  void eliminate(IntegerArray<N>& x, size_t columns) const noexcept {
    for (size_t i = 0; i < N; ++i) {
      const size_t count = (std::min<size_t>(i, columns) + group - 1) / group * group;
      x[i] = minus_dot(x[i], lower_[i].data(), Integers(x).first(count));
    }
  }

  /// Both are zero on their diagonals and beyond, so a sum may run on to the end of a group.
  IntegerMatrix<N, N> lower_, upper_;
  std::array<i32, N> reciprocals_;  ///< of U's diagonal
  std::array<size_t, N> order_;
};

/// matrix·numerators = denominator·target, with the least positive denominator.
template <size_t N, size_t Bits>
class RationalSolution {
  static constexpr i32 p = Factorisation<N>::p;
  static constexpr size_t numerator_bits = Bits + 64;
  /// So many digits, of over 25 bits, leave one fraction within the bounds.
  static constexpr size_t steps = (numerator_bits + Bits + 1) / 25 + 1;

 public:
  using Integer = SecretInteger<26 * steps + Bits>;

  /// The matrix has entries of at most 4, and the target of at most 2^15. False unless the
  /// denominator is below 2^Bits and the solution below 2^64.
  bool find(const IntegerMatrix<N, N>& matrix, Integers target, const Meter& meter) {
    if (!lift(matrix, target, meter)) return false;
    // Nearly all of the denominator shows in the first entry, so few entries need reconstruction.
    mpz_set_ui(denominator, 1);
    Integer value;
    for (const Integer& entry : numerators) {
      scale(value, entry);
      if (value.width() > numerator_bits && !extend_denominator(value)) return false;
    }
    for (Integer& entry : numerators) scale(entry, entry);
    return true;
  }

  std::array<Integer, N> numerators;
  Integer denominator;

 private:
  /// Sets the numerators to the solution mod a power of p.
  bool lift(const IntegerMatrix<N, N>& matrix, Integers target, const Meter& meter) {
    struct Work {
      Factorisation<N> factors;
      IntegerArray<N> rest;
      IntegerArray<N> digit;
      std::array<i64, N> product;
    };
    SecretScratch<Work> work;
    auto& [factors, rest, digit, product] = *work;
    meter("inverting", 1, 1);
    if (!factors.factor(matrix)) return false;

    // After each step, matrix·numerators + power·rest = target, and rest is again at most 2^15.
    std::ranges::copy(target, rest.begin());
    mpz_set_ui(power_, 1);
    for (size_t step = 1; step <= steps; ++step) {
      factors.solve(digit, rest);
      multiply(product, matrix, digit.data());
      for (size_t i = 0; i < N; ++i) {
        mpz_addmul_ui(numerators[i], power_, static_cast<u32>(digit[i]));
        rest[i] = static_cast<i32>((rest[i] - product[i]) / p);
      }
      mpz_mul_ui(power_, power_, p);
      meter("lifting", step, steps);
    }
    mpz_tdiv_q_2exp(half_power_, power_, 1);
    return true;
  }

  /// entry·denominator, centred mod the power.
  void scale(Integer& out, const Integer& entry) const {
    mpz_mul(out, entry, denominator);
    mpz_mod(out, out, power_);
    if (mpz_cmp(out, half_power_) > 0) mpz_sub(out, out, power_);
  }

  /// Takes in the denominator of the fraction that `value` is mod the power, by Euclid's algorithm.
  /// This uses `value` up. Throughout, it is ±factor times what it was.
  bool extend_denominator(Integer& value) {
    Integer last_value;
    Integer factor;
    Integer last_factor;
    Integer quotient;
    mpz_abs(value, value);
    mpz_set(last_value, power_);
    mpz_set_ui(factor, 1);
    while (value.width() > numerator_bits) {
      mpz_tdiv_qr(quotient, last_value, last_value, value);
      mpz_addmul(last_factor, quotient, factor);
      mpz_swap(value, last_value);
      mpz_swap(factor, last_factor);
    }
    mpz_mul(denominator, denominator, factor);
    return denominator.width() <= Bits;
  }

  Integer power_, half_power_;
};

}  // namespace ringfence::detail::freivalds
