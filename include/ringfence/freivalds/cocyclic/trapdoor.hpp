// Hash-and-sign on a co-cyclic lattice: key generation and signing. The trapdoor is a short basis.
#pragma once

#include "ringfence/freivalds/cocyclic/format.hpp"
#include "ringfence/freivalds/cocyclic/lifting.hpp"
#include "ringfence/freivalds/signatures/gaussians.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct Trapdoor<CocyclicFormat<N>> {
  using Format = CocyclicFormat<N>;
  static constexpr size_t n = N;
  /// The range of the Gram–Schmidt lengths.
  static constexpr double shortest = 0.01;
  static constexpr double longest = N == 64 ? 24 : 96;
  static constexpr double sigma = smoothing * longest;

  bool expand(Coins& coins, u32 pivot, const Meter& meter) {
    SecretScratch<IntegerArray<n>> row;
    for (size_t i = 0; i < n; ++i) {
      draw_uniform<4>(*row, coins);
      std::ranges::copy(*row, &basis.vectors[i * n]);
    }
    if (pivot >= n || !basis.orthogonalise(shortest, longest, meter)) return false;
    move_to_front(pivot);
    return true;
  }

  bool publish(MutableBytes key, u32& pivot, Coins& coins, const Meter& meter) {
    const bool found = find_relation(key, pivot, coins, meter);
    wipe_gmp_stack();
    return found;
  }

  /// If basis·y = Δ·(an integer vector), every lattice vector v has ⟨v, y⟩ = 0 mod Δ. If also Δ is
  /// the determinant and some y_j is a unit, no other vector has.
  RINGFENCE_NOINLINE bool find_relation(MutableBytes key, u32& pivot, Coins& coins,
                                        const Meter& meter) {
    constexpr size_t bits = Format::relation.entry_bits;
    using Solution = RationalSolution<n, bits>;
    SecretScratch<IntegerMatrix<n, n>> matrix;
    SecretScratch<IntegerArray<n>> target;
    for (size_t i = 0; i < n * n; ++i) matrix->entries[i] = static_cast<i32>(basis.vectors[i]);
    draw_uniform<(1 << 15) - 1>(*target, coins);
    Scratch<Solution, on_heap> solution;
    if (!solution->find(*matrix, *target, meter)) return false;
    auto& y = solution->numerators;
    const auto& delta = solution->denominator;

    // Δ divides the determinant, so it is either that or at most half of it.
    long exponent = 0;
    double log_ratio = std::log2(mpz_get_d_2exp(&exponent, delta));
    for (const double length : basis.lengths) log_ratio -= std::log2(length);
    if (std::fabs(log_ratio + static_cast<double>(exponent)) > 0.5) return false;
    if (delta.width() <= bits - Format::digit_bits) return false;

    typename Solution::Integer scale;
    for (pivot = 0; mpz_invert(scale, y[pivot], delta) == 0;) {
      if (++pivot == n) return false;
    }
    move_to_front(pivot);
    mpz_swap(y[0], y[pivot]);
    std::ranges::fill(key, 0);
    for (size_t i = 0; i < n; ++i) {
      mpz_mul(y[i], y[i], scale);
      mpz_mod(y[i], y[i], delta);
      mpz_export(&key[i * Format::number_size], nullptr, -1, 1, 0, 0, i == 0 ? delta : y[i]);
    }
    return true;
  }

  bool try_sign(MutableBytes signature, MessageHash& hash, Coins& coins) const {
    SecretScratch<IntegerArray<n>> s;
    draw_bytes(signature.first(salt_size), coins);
    Format::hash_to_target(*s, hash.finish(signature.first(salt_size)));
    shorten(*s, klein(sigma, coins));
    if (!is_short<Format::entry_bits, Format::norm_bound>(*s)) return false;
    pack_integers<Format::entry_bits>(&signature[salt_size], *s);
    return true;
  }

  /// Replaces h by the vector of its coset that `round` chooses. The nearest plane comes first, so
  /// that the centres are small and keep their precision. Alone, it would show the basis.
  void shorten(IntegerArray<n>& h, const auto& round) const {
    SecretScratch<std::array<double, n>> point;
    std::ranges::copy(h, point->begin());
    basis.reduce(*point, nearest_plane);
    basis.reduce(*point, round);
    for (size_t i = 0; i < n; ++i) h[i] = static_cast<i32>((*point)[i]);
  }

  /// Exchanges a coordinate with the first.
  void move_to_front(size_t coordinate) noexcept {
    for (size_t i = 0; i < n; ++i) {
      std::swap(basis.vectors[i * n], basis.vectors[i * n + coordinate]);
      std::swap(basis.directions[i * n], basis.directions[i * n + coordinate]);
    }
  }

  Basis<n> basis;
};

}  // namespace ringfence::detail::freivalds
