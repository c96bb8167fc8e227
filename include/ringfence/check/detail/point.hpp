// The choice of the points at which checksums evaluate a polynomial.
#pragma once

#include "ringfence/ring/params.hpp"

namespace ringfence::detail {

/// The least max(|a|, |b|) with u = a/b mod q. The best ratios appear in Euclid's algorithm.
///
/// A point with a small ratio lets structured errors cancel: at u = 1 a zeroed twiddle on a
/// binomial secret passes 3% of the time.
constexpr u64 ratio_height(u64 u, u64 q) noexcept {
  u64 height = q;
  for (u64 a0 = q, a1 = u, b0 = 0, b1 = 1; a1 != 0;) {
    height = std::min<u64>(height, std::max<u64>(a1, b1));
    b0 = std::exchange(b1, b0 + a0 / a1 * b1);
    a0 = std::exchange(a1, a0 % a1);
  }
  return height;
}

/// Whether every intermediate value of the transform has a non-zero weight in the checksum at `u`,
/// and the powers of `u` that weigh the coefficients all differ. `factors` are those of q - 1 that
/// are below the number of leaves.
template <class Ring>
constexpr bool is_valid_point(u64 u, const SmallFactors& factors) noexcept {
  using Z = Zq<Ring::q>;
  const Z point = u;
  if (point == 0) return false;
  if constexpr (Ring::shape == Shape::trinomial) {
    // The first layer is no butterfly: the difference of its halves has weight 2y - 1.
    const Z y = point.pow(Ring::leaves / 2);
    if (y * y - y + 1 == 0 || y + y == 1) return false;
  } else if (point.pow(Ring::leaves) == (Ring::shape == Shape::cyclic ? 1 : -1)) {
    return false;
  }
  u64 order = (Ring::q - 1) / factors.rest;
  if (point.pow(order) != 1) return true;  // its order has a large prime factor
  for (const u64 prime : factors) {
    while (order % prime == 0 && point.pow(order / prime) == 1) order /= prime;
  }
  return order >= Ring::leaves;
}

template <class Ring>
inline constexpr SmallFactors order_factors(Ring::q - 1, Ring::leaves);

template <class Ring, size_t Index>
constexpr u64 choose_point() noexcept;

/// Check point number `Index` of a ring, or 0 if the ring has too few.
template <class Ring, size_t Index>
inline constexpr u64 check_point = choose_point<Ring, Index>();

/// Of at least 64 candidates, the valid one with the greatest height that is not yet taken.
template <class Ring, size_t Index>
constexpr u64 choose_point() noexcept {
  constexpr u64 q = Ring::q;
  if (Ring::shape == Shape::cyclic && q - 1 == Ring::leaves) return 0;  // all points are roots
  const auto taken = []<size_t... i>([[maybe_unused]] u64 u, std::index_sequence<i...>) {
    return ((u == check_point<Ring, i>) || ...);
  };
  // Multiples of q times the golden ratio spread evenly, and reach every residue of a small q.
  const u64 step = multiply_wide(q, 0x9E37'79B9'7F4A'7C15).high;
  u64 best = 0;
  u64 best_height = 0;
  u64 u = 0;
  for (size_t tried = 0; tried < 64 * (Index + 1) || (best == 0 && tried < 1024); ++tried) {
    u = (u + step) % q;
    const u64 height = ratio_height(u, q);
    if (height > best_height && !taken(u, std::make_index_sequence<Index>{}) &&
        is_valid_point<Ring>(u, order_factors<Ring>)) {
      best = u;
      best_height = height;
    }
  }
  return best;
}

template <class Ring, size_t Points>
constexpr bool has_check_points() noexcept {
  if constexpr (TransformOf<Ring>::exists && Points > 0) {
    return check_point<Ring, Points - 1> != 0;
  }
  return false;
}

}  // namespace ringfence::detail
