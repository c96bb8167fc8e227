// Solving a linear system over the rationals by Dixon's p-adic lifting.
#pragma once

#include <NTL/ZZ.h>
#include <NTL/mat_lzz_p.h>

#include <vector>

#include "ringfence/freivalds/signature_keys.hpp"

namespace ringfence::detail::freivalds {

inline constexpr i32 lifting_prime = (1 << 30) - 35;

/// The centred inverse mod `lifting_prime`, if there is one. NTL's modulus is left as it was.
template <size_t N>
bool invert_for_lifting(IntegerMatrix<N, N>& inverse, const IntegerMatrix<N, N>& matrix) {
  constexpr auto n = static_cast<long>(N);
  const NTL::zz_pPush modulus(lifting_prime);
  NTL::mat_zz_p m(NTL::INIT_SIZE, n, n);
  const i32* from = matrix.entries.data();
  for (long i = 0; i < n * n; ++i) m[i / n][i % n] = *from++;
  NTL::zz_p determinant;
  NTL::inv(determinant, m, m);
  i32* to = inverse.entries.data();
  for (long i = 0; i < n * n; ++i) *to++ = centered<lifting_prime>(NTL::rep(m[i / n][i % n]));
  for (long i = 0; i < n; ++i) wipe_bytes(m[i].elts(), N * sizeof(NTL::zz_p));
  return NTL::IsZero(determinant) == 0;
}

/// matrix·numerators = denominator·target, with the least positive denominator.
struct RationalSolution {
  std::vector<NTL::ZZ> numerators;
  NTL::ZZ denominator{1};
};

/// The matrix has entries of at most 4, and the target of at most 2^15. False unless the
/// denominator is below 2^bits and the solution below 2^64.
template <size_t N>
bool solve(RationalSolution& solution, const IntegerMatrix<N, N>& matrix, Integers target,
           long bits, const Meter& meter) {
  struct Work {
    IntegerMatrix<N, N> inverse;
    IntegerArray<N> rest;
    IntegerArray<N> digit;
    std::array<i64, N> product;
  };
  SecretRoom<Work> work;
  auto& [inverse, rest, digit, product] = *work;
  meter("inverting", 1, 1);
  if (!invert_for_lifting(inverse, matrix)) return false;

  // After each step, matrix·y + power·rest = target, and rest is again at most 2^15.
  auto& [y, denominator] = solution = {std::vector<NTL::ZZ>(N)};
  const NTL::ZZ most_denominator = NTL::power2_ZZ(bits);
  const NTL::ZZ most_numerator = NTL::power2_ZZ(bits + 64);
  const auto steps = static_cast<size_t>(2 * bits + 65) / 29 + 1;
  NTL::ZZ power{1};
  std::ranges::copy(target, rest.begin());
  for (size_t step = 1; step <= steps; ++step, power *= lifting_prime) {
    multiply(product, inverse, rest.data());
    for (size_t i = 0; i < N; ++i) {
      digit[i] = centered<lifting_prime>(product[i]);
      NTL::MulAddTo(y[i], power, digit[i]);
    }
    multiply(product, matrix, digit.data());
    for (size_t i = 0; i < N; ++i)
      rest[i] = static_cast<i32>((rest[i] - product[i]) / lifting_prime);
    meter("lifting", step, steps);
  }

  // Nearly all of the denominator shows in the first entry, so few entries need reconstruction.
  const auto scaled = [&power](const NTL::ZZ& entry, const NTL::ZZ& factor) {
    const NTL::ZZ value = entry * factor % power;
    return 2 * value > power ? value - power : value;
  };
  for (const NTL::ZZ& entry : y) {
    const NTL::ZZ value = scaled(entry, denominator);
    if (NTL::abs(value) <= most_numerator) continue;
    NTL::ZZ numerator;
    NTL::ZZ factor;
    if (NTL::ReconstructRational(numerator, factor, value % power, power, most_numerator,
                                 most_denominator) == 0) {
      return false;
    }
    denominator *= factor;
    if (denominator >= most_denominator) return false;
  }
  for (NTL::ZZ& entry : y) entry = scaled(entry, denominator);
  return true;
}

}  // namespace ringfence::detail::freivalds
