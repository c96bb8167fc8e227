// A ring together with the way in which a transform splits it.
#pragma once

#include "ringfence/ring/poly.hpp"

namespace ringfence {
namespace detail {

/// Tables are made by the compiler up to this degree, and once at run time above it.
inline constexpr size_t compile_time_degree = 4096;

}  // namespace detail

/// The most layers for which q has a root, were it prime. A ring takes as many by default.
constexpr std::size_t most_layers(Shape shape, AnyInteger n, AnyInteger q) noexcept {
  // No root of 64 bits has the order for more than 62.
  auto layers = static_cast<std::size_t>(
      n.clamped() == 0 ? 0 : (std::min)(std::countr_zero(n.clamped()), 62));
  while (layers > 0 && (q.clamped() - 1) % detail::root_order(shape, layers) != 0) --layers;
  return layers;
}

/// The transform splits the ring into 2^Layers *leaves* X^d - γ. `Root` 0 picks the default root.
template <Shape S, std::size_t N, std::uint64_t Q, std::size_t Layers, std::uint64_t Root>
struct RingParams {
  using Poly = ringfence::Poly<N, Q, S>;
  using Coefficient = Zq<Q>;
  static constexpr Shape shape = S;
  static constexpr std::size_t n = N;
  static constexpr std::uint64_t q = Q;
  static constexpr std::size_t layers = Layers;
  static constexpr std::size_t leaves = std::size_t{1} << Layers;
  static constexpr std::size_t leaf_degree = N >> Layers;
  static constexpr std::uint64_t root_order = detail::root_order(S, Layers);
  static constexpr std::uint64_t root = Root != 0 ? Root
                                        : N <= detail::compile_time_degree
                                            ? smallest_root_of_unity(root_order, Q)
                                            : root_of_unity(root_order, Q);
};

/// Z_q[X]/(X^N + 1). The root has order 2^(Layers + 1).
template <std::size_t N, std::uint64_t Q, std::size_t Layers = most_layers(Shape::negacyclic, N, Q),
          std::uint64_t Root = 0>
using Negacyclic = RingParams<Shape::negacyclic, N, Q, Layers, Root>;

/// Z_q[X]/(X^N - 1). The root has order 2^Layers.
template <std::size_t N, std::uint64_t Q, std::size_t Layers = most_layers(Shape::cyclic, N, Q),
          std::uint64_t Root = 0>
using Cyclic = RingParams<Shape::cyclic, N, Q, Layers, Root>;

/// Z_q[X]/(X^N - X^(N/2) + 1), for N = 3·2^k. The root has order 3·2^Layers.
template <std::size_t N, std::uint64_t Q, std::size_t Layers = most_layers(Shape::trinomial, N, Q),
          std::uint64_t Root = 0>
using Trinomial = RingParams<Shape::trinomial, N, Q, Layers, Root>;

using MlKemRing = Negacyclic<256, 3329>;
using MlDsaRing = Negacyclic<256, 8380417>;
using NttruRing = Trinomial<768, 7681>;

namespace detail {

/// The ring of a polynomial type, with as many layers as its modulus allows.
template <class Poly>
using RingOf =
    RingParams<Poly::shape, Poly::n, Poly::q, most_layers(Poly::shape, Poly::n, Poly::q), 0>;

/// Whether a ring has a transform. If it has none, one compile error says why, and no kernel is
/// compiled for it.
template <class Ring>
struct TransformOf {
  static_assert(sizeof(typename Ring::Poly) != 0);
  static constexpr bool valid = is_ring(Ring::shape, Ring::n, Ring::q);
  static constexpr bool prime = valid && Ring::q > 2 && is_prime(Ring::q);
  static constexpr bool fits = prime && Ring::layers <= complete_layers(Ring::n);
  static constexpr bool splits = fits && (Ring::shape != Shape::trinomial || Ring::layers > 0);
  static constexpr bool has_root = splits && (Ring::q - 1) % Ring::root_order == 0;
  static constexpr bool exists = has_root && has_order(Ring::root, Ring::root_order, Ring::q);
  static_assert(prime || !valid,
                "The NTT needs an odd prime q: take smallest_ntt_prime(N), or multiply with *, "
                "which works for every q.");
  static_assert(fits || !prime,
                "Too many layers for this N: leave the number out to get as many as fit.");
  static_assert(splits || !fits,
                "The trinomial NTT needs at least one layer and q = 1 mod 6: take "
                "smallest_ntt_prime(N, Shape::trinomial), or multiply with *.");
  static_assert(has_root || !splits,
                "This q has no root of unity for so many layers: leave the number out to get as "
                "many as q allows, or take smallest_ntt_prime(N).");
  static_assert(exists || !has_root,
                "This root does not have the order that the transform needs: leave it out to get "
                "one that does.");
};

}  // namespace detail
}  // namespace ringfence
