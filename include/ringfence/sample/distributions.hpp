// Samplers for a polynomial, a vector or a matrix, of any shape. Each takes a random source, such
// as `SeededRandom(seed, nonce)`, and wipes its output if that fails.
#pragma once

#include "ringfence/ring/detail/magnitude.hpp"
#include "ringfence/ring/operations.hpp"
#include "ringfence/sample/source.hpp"

namespace ringfence {
namespace detail {

/// Sets each coefficient to `next(numbers)`, which is at most `Bound` in magnitude.
template <u64 Bound, class T, class Random>
Status sample_each(T& out, Random& random, auto next) {
  static_assert(Bound <= (T::Coefficient::q - 1) / 2,
                "These samples would wrap around q: take a narrower distribution or a larger q.");
  NumberStream<Random> numbers(random);
  for_each_coefficient(out, [&](auto& coefficient) { coefficient = next(numbers); });
  return wipe_unless_ok(numbers.status(), out);
}

/// -x if `bit` is 1, and x if it is 0.
constexpr i64 with_sign(u64 x, u64 bit) noexcept {
  const u64 negative = top_bit_mask(bit << 63);
  return static_cast<i64>((x ^ negative) - negative);
}

template <class T>
struct DegreeOf : std::integral_constant<size_t, T::n> {};
template <class P, size_t K>
struct DegreeOf<PolyVector<P, K>> : DegreeOf<P> {};

/// Gives each polynomial `First` coefficients 1 and `Second` coefficients -1, or if `Signed` flips
/// each at random. With r places left, of which w must be taken, the next is with probability w/r.
template <size_t First, size_t Second, bool Signed, class T, class Random>
Status sample_places(T& out, Random& random) {
  constexpr size_t n = DegreeOf<T>::value;
  static_assert(Magnitude{First} + Second <= n,
                "A weight cannot exceed N: take fewer non-zero coefficients.");
  Secret<std::array<u64, 2>> wanted;
  u64 places = 0;
  return sample_each<1>(out, random, [&](auto& numbers) {
    auto& [first, second] = *wanted;
    if (places == 0) {
      places = n;
      *wanted = {First, Second};
    }
    const u64 bits = numbers.template next<8>();
    const u64 pick = multiply_wide(bits & ~u64{1}, places--).high;
    const u64 is_first = top_bit_mask(pick - first) & 1;
    const u64 is_second = (top_bit_mask(pick - first - second) & 1) - is_first;
    first -= is_first;
    second -= is_second;
    return with_sign(is_first - is_second, Signed ? bits & 1 : 0);
  });
}

}  // namespace detail

namespace sample {

/// Uniform mod q, by rejection.
template <OfResidues T, RandomSource Random>
Status uniform(T& out, Random&& random) {
  return detail::sample_each<0>(
      out, random, [](auto& numbers) { return numbers.template below<T::Coefficient::q>(); });
}

/// Exactly uniform on [-β, β], by rejection. Its time depends on the source's bytes, so do not
/// derive those from a secret that is used again, as `FoKem` does for encryption.
template <std::uint64_t Beta, OfResidues T, RandomSource Random>
Status bounded(T& out, Random&& random) {
  return detail::sample_each<Beta>(out, random, [](auto& numbers) {
    return static_cast<std::int64_t>(numbers.template below<2 * Beta + 1>() - Beta);
  });
}

// The rest take constant time.

/// ⌊(2β + 1)·x / 2^Bits⌋ - β for a uniform x. Each probability is within 2^-Bits of 1/(2β + 1).
template <std::uint64_t Beta, int Bits = 16, OfResidues T, RandomSource Random>
Status bounded_without_rejection(T& out, Random&& random) {
  static_assert((Bits == 16 || Bits == 32 || Bits == 64) && (Beta >> (Bits - 9)) == 0,
                "The bias is too large unless 2*Beta is below 2^(Bits - 8): take 16, 32 or 64 bits "
                "to suit.");
  return detail::sample_each<Beta>(out, random, [](auto& numbers) {
    const std::uint64_t x = numbers.template next<Bits / 8>() << (64 - Bits);
    return static_cast<std::int64_t>(detail::multiply_wide(x, 2 * Beta + 1).high - Beta);
  });
}

/// The sum of η bits, less the sum of η more.
template <unsigned Eta, OfResidues T, RandomSource Random>
Status binomial(T& out, Random&& random) {
  static_assert(Eta >= 1 && Eta <= 32, "Eta must be from 1 to 32: for wider noise use gaussian.");
  return detail::sample_each<Eta>(out, random, [](auto& numbers) {
    constexpr std::uint64_t mask = (std::uint64_t{1} << Eta) - 1;
    const std::uint64_t x = numbers.template next<(Eta + 3) / 4>();
    return std::int64_t{detail::count_ones(static_cast<std::uint32_t>(x & mask))} -
           detail::count_ones(static_cast<std::uint32_t>((x >> Eta) & mask));
  });
}

/// -1, 0 or 1, each with a probability within 2^-32 of a third.
template <OfResidues T, RandomSource Random>
Status ternary(T& out, Random&& random) {
  return bounded_without_rejection<1, 32>(out, random);
}

/// Exactly `Weight` coefficients of each polynomial are ±1, and the rest zero.
template <std::size_t Weight, OfResidues T, RandomSource Random>
Status fixed_weight(T& out, Random&& random) {
  return detail::sample_places<Weight, 0, true>(out, random);
}

/// Exactly `Plus` coefficients of each polynomial are 1, and `Minus` are -1.
template <std::size_t Plus, std::size_t Minus, OfResidues T, RandomSource Random>
Status fixed_weight(T& out, Random&& random) {
  return detail::sample_places<Plus, Minus, false>(out, random);
}

}  // namespace sample
}  // namespace ringfence
