// Substitution, norms, lifts and modulus switching. No branch or address depends on a coefficient.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/ring/module.hpp"

namespace ringfence {
namespace detail {

/// f(X^k), for k below the order of X. `out` must not be `f`.
template <size_t N, u64 Q, Shape S>
void substitute(Poly<N, Q, S>& out, const Poly<N, Q, S>& f, size_t k) {
  constexpr size_t order = order_of_x(S, N);
  ringfence::wipe(out);
  for (size_t i = 0, degree = 0; i < N; ++i, degree = (degree + k) % order) {
    out.add_term(degree, f[i]);
  }
}

/// Calls `visit` with each coefficient of a polynomial, a vector or a matrix.
template <class T>
constexpr void for_each_coefficient(T& x, auto&& visit) {
  if constexpr (std::ranges::range<T>) {
    for (auto& entry : x) for_each_coefficient(entry, visit);
  } else {
    visit(x);
  }
}

template <u64 Q>
constexpr u64 magnitude(Zq<Q> a) noexcept {
  const auto bits = static_cast<u64>(i64{a.centered()});
  const u64 negative = top_bit_mask(bits);
  return (bits ^ negative) - negative;
}

/// a + b, or 2^64 - 1 if that is less.
constexpr u64 saturating_sum(u64 a, u64 b) noexcept {
  const u64 sum = a + b;
  return sum | top_bit_mask((a & b) | ((a | b) & ~sum));
}

}  // namespace detail

/// A polynomial, a vector or a matrix.
template <class T>
concept OfResidues = std::ranges::range<T> && requires { T::Coefficient::q; };

/// f(X^k), for a public k of either sign. `out` may be `f`. Gives `out_of_range` unless k is prime
/// to the order of X, which is N, 2N or 3N in the cyclic, negacyclic and trinomial rings.
template <std::size_t N, std::uint64_t Q, Shape S>
Status automorphism(Poly<N, Q, S>& out, const Poly<N, Q, S>& f, AnyInteger k) {
  constexpr std::size_t order = detail::order_of_x(S, N);
  const auto power = static_cast<std::size_t>(k.modulo(order));
  if (std::gcd(power, order) != 1) return wipe_unless_ok(Status::out_of_range, out);
  Secret<Poly<N, Q, S>> image;
  detail::substitute(*image, f, power);
  out = *image;
  return Status::ok;
}

// Norms of the centred coefficients of a polynomial, a vector or a matrix. Sums stop at 2^64 - 1.

template <OfResidues T>
constexpr std::uint64_t infinity_norm(const T& x) {
  std::uint64_t largest = 0;
  detail::for_each_coefficient(x, [&](auto c) {
    const std::uint64_t size = detail::magnitude(c);
    largest ^= (largest ^ size) & detail::top_bit_mask(largest - size);
  });
  return largest;
}

template <OfResidues T>
constexpr std::uint64_t one_norm(const T& x) {
  std::uint64_t sum = 0;
  detail::for_each_coefficient(
      x, [&](auto c) { sum = detail::saturating_sum(sum, detail::magnitude(c)); });
  return sum;
}

/// The square of the Euclidean norm.
template <OfResidues T>
constexpr std::uint64_t squared_norm(const T& x) {
  std::uint64_t sum = 0;
  detail::for_each_coefficient(x, [&](auto c) {
    const std::uint64_t size = detail::magnitude(c);
    sum = detail::saturating_sum(
        sum, (detail::multiplicand(size) * size) | ~detail::zero_mask(size >> 32));
  });
  return sum;
}

/// The coefficients as integers in (-q/2, q/2].
template <std::size_t N, std::uint64_t Q, Shape S>
constexpr void centered_lift(std::type_identity_t<std::span<std::int64_t, N>> out,
                             const Poly<N, Q, S>& f) {
  for (std::size_t i = 0; i < N; ++i) out[i] = f[i].centered();
}

/// The same integers, mod `To`.
template <std::uint64_t To, std::size_t N, std::uint64_t Q, Shape S>
constexpr Poly<N, To, S> centered_lift(const Poly<N, Q, S>& f) {
  Poly<N, To, S> lifted;
  for (std::size_t i = 0; i < N; ++i) lifted[i] = f[i].centered();
  return lifted;
}

/// a·To/Q, rounded half up, mod `To`, which may be smaller or larger than Q.
template <std::uint64_t To, std::uint64_t Q>
constexpr Zq<To> switch_modulus(Zq<Q> a) noexcept {
  // The estimate of x·(To mod Q)/Q is short by under 5/4, so the remainder is below 7Q/4.
  constexpr std::uint64_t fraction = detail::binary_fraction(To % Q, Q);
  const std::uint64_t x = a.value();
  const std::uint64_t estimate = detail::multiply_wide(x, fraction).high;
  const std::uint64_t rest =
      detail::multiplicand(x) * (To % Q) + Q / 2 - detail::multiplicand(estimate) * Q;
  return detail::multiplicand(x) * (To / Q) + estimate - detail::top_bit_mask(Q - 1 - rest);
}

namespace detail {

/// Switches each coefficient straight into `out`, so that no entry waits on the stack.
template <u64 To, class T>
constexpr void switch_into(auto& out, const T& x) {
  if constexpr (std::ranges::range<T>) {
    for (size_t i = 0; i < T::size(); ++i) switch_into<To>(out[i], x[i]);
  } else {
    out = switch_modulus<To>(x);
  }
}

}  // namespace detail

template <std::uint64_t To, std::size_t N, std::uint64_t Q, Shape S>
constexpr Poly<N, To, S> switch_modulus(const Poly<N, Q, S>& f) {
  Poly<N, To, S> switched;
  detail::switch_into<To>(switched, f);
  return switched;
}

template <std::uint64_t To, class P, std::size_t K>
constexpr auto switch_modulus(const PolyVector<P, K>& v) {
  PolyVector<decltype(switch_modulus<To>(v[0])), K> switched;
  detail::switch_into<To>(switched, v);
  return switched;
}

}  // namespace ringfence
