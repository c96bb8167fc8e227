// Polynomials as values. Their product is in ntt/product.hpp.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/core/detail/storage.hpp"
#include "ringfence/ring/detail/scale.hpp"
#include "ringfence/ring/kernels/add_m4.hpp"
#include "ringfence/ring/primes.hpp"
#include "ringfence/ring/zq.hpp"

#define RINGFENCE_KERNELS "ringfence/ring/kernels/add.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {
namespace detail {

/// The largest power of two that divides `x`.
constexpr size_t even_part(size_t x) noexcept { return x & (~x + 1); }

/// Whether `Poly` takes these. If it does not, it says why, and what is built on it compiles no
/// kernel, so that the one sentence is not buried under what would follow from it.
constexpr bool is_ring(Shape shape, size_t n, u64 q) noexcept {
  const size_t power = even_part(n);
  return is_modulus(q) && n == (shape == Shape::trinomial ? 3 : 1) * power && power >= 2 &&
         power <= (1U << 17) && (hosted || n <= 4096);
}

/// The least k > 0 with X^k = 1.
constexpr size_t order_of_x(Shape shape, size_t n) noexcept {
  return n * (shape == Shape::cyclic ? 1 : shape == Shape::negacyclic ? 2 : 3);
}

/// out = f ± g, for two polynomials. `out` may be either.
template <class Backend, bool Subtract, class P, size_t N = P::n, u64 Q = P::q>
constexpr void set_sum(P& out, const P& f, const P& g) {
  if (std::is_constant_evaluated()) {
    for (size_t i = 0; i < N; ++i) out[i] = Subtract ? f[i] - g[i] : f[i] + g[i];
  } else if constexpr (is_ring(P::shape, N, Q)) {
    auto* sum = out.data();
    dispatch<Backend, even_part(N) * sizeof *sum>(
        [&](auto isa) { add_residues<Q, N, Subtract>(isa, sum, f.data(), g.data()); });
  }
}

/// out = f·c. `out` may be `f`.
template <class P, size_t N = P::n, u64 Q = P::q>
constexpr void set_scaled(P& out, const P& f, Zq<Q> c) {
  if constexpr (has_vectors && is_ring(P::shape, N, Q)) {
    if (!std::is_constant_evaluated()) {
      return scale_words(as_words(out.data()), as_words(f.data()), N, fixed_modulus<Q>, c.value());
    }
  }
  for (size_t i = 0; i < N; ++i) out[i] = f[i] * c;
}

}  // namespace detail

/// An integer or a residue mod `Q`: what a polynomial can be made from.
template <class T, std::uint64_t Q>
concept ResidueSource =
    ExtendedIntegral<std::remove_cvref_t<T>> || std::same_as<std::remove_cvref_t<T>, Zq<Q>>;

/// An element of Z_Q[X] modulo the polynomial of degree `N` that `S` names. It starts as zero.
template <std::size_t N, std::uint64_t Q, Shape S = Shape::negacyclic>
class Poly {
  static_assert(S == Shape::trinomial || (N >= 2 && std::has_single_bit(N)),
                "N must be a power of two, at least 2; for N = 3*2^k use the trinomial ring.");
  static_assert(S != Shape::trinomial || (N >= 6 && N == 3 * detail::even_part(N)),
                "The trinomial ring needs N = 3*2^k with k >= 1, such as 768.");
  static_assert(detail::even_part(N) <= (1U << 17), "N is too large: the limit is 2^17.");
  static_assert(detail::hosted || N <= 4096, "On bare metal N must be at most 4096.");

 public:
  using Coefficient = Zq<Q>;
  using value_type = Coefficient;
  using iterator = Coefficient*;
  using const_iterator = const Coefficient*;
  static constexpr std::size_t n = N;
  static constexpr std::uint64_t q = Q;
  static constexpr Shape shape = S;

  constexpr Poly() = default;

  /// From integers or residues, lowest degree first. Missing coefficients are zero. Terms of degree
  /// N and above are reduced by the ring's polynomial, just as integers are reduced by q.
  template <std::input_iterator Iterator, std::sentinel_for<Iterator> End>
    requires ResidueSource<std::iter_value_t<Iterator>, Q>
  constexpr Poly(Iterator first, End last) {
    for (std::size_t degree = 0; first != last; ++first, degree = (degree + 1) % order) {
      add_term(degree, Coefficient(static_cast<std::iter_value_t<Iterator>>(*first)));
    }
  }
  template <std::ranges::input_range Range>
    requires(!std::derived_from<std::remove_cvref_t<Range>, Poly> &&
             ResidueSource<std::ranges::range_value_t<Range>, Q>)
  constexpr explicit Poly(Range&& range)
      : Poly(std::ranges::begin(range), std::ranges::end(range)) {}
  constexpr Poly(std::initializer_list<Coefficient> list) : Poly(list.begin(), list.end()) {}

  static constexpr std::size_t size() noexcept { return N; }
  constexpr Coefficient* data() { return storage_.data(); }
  constexpr const Coefficient* data() const { return storage_.data(); }
  constexpr Coefficient& operator[](std::size_t i) { return data()[i]; }
  constexpr const Coefficient& operator[](std::size_t i) const { return data()[i]; }
  constexpr iterator begin() { return data(); }
  constexpr iterator end() { return data() + N; }
  constexpr const_iterator begin() const { return data(); }
  constexpr const_iterator end() const { return data() + N; }

  /// Adds c·X^power, for any public power, negative ones too.
  constexpr void add_term(AnyInteger power, Coefficient c) {
    auto degree = static_cast<std::size_t>(power.modulo(order));
    if constexpr (S == Shape::trinomial) {
      // X^(3N/2) = -1 and X^N = X^(N/2) - 1.
      if (degree >= 3 * N / 2) c = -c;
      degree %= 3 * N / 2;
      if (degree >= N) {
        (*this)[degree - N / 2] += c;
        c = -c;
      }
    } else if constexpr (S == Shape::negacyclic) {
      if (degree >= N) c = -c;
    }
    (*this)[degree % N] += c;
  }

  constexpr Poly& operator+=(const Poly& other) {
    detail::set_sum<backend::Auto, false>(*this, *this, other);
    return *this;
  }
  constexpr Poly& operator-=(const Poly& other) {
    detail::set_sum<backend::Auto, true>(*this, *this, other);
    return *this;
  }
  constexpr Poly& operator*=(Coefficient scalar) {
    detail::set_scaled(*this, *this, scalar);
    return *this;
  }

  // A number stands for a constant polynomial. These are templates so that `f += {1}` has only one
  // meaning.
  constexpr Poly& operator+=(ResidueSource<Q> auto constant) {
    (*this)[0] += constant;
    return *this;
  }
  constexpr Poly& operator-=(ResidueSource<Q> auto constant) {
    (*this)[0] -= constant;
    return *this;
  }
  friend constexpr Poly operator+(const Poly& f, ResidueSource<Q> auto constant) {
    Poly sum = f;
    sum += constant;
    return sum;
  }
  friend constexpr Poly operator+(ResidueSource<Q> auto constant, const Poly& f) {
    return f + constant;
  }
  friend constexpr Poly operator-(const Poly& f, ResidueSource<Q> auto constant) {
    return f + -Coefficient(constant);
  }
  friend constexpr Poly operator-(ResidueSource<Q> auto constant, const Poly& f) {
    Poly rest = -f;
    rest += constant;
    return rest;
  }

  friend constexpr Poly operator+(const Poly& f, const Poly& g) {
    Poly sum;
    detail::set_sum<backend::Auto, false>(sum, f, g);
    return sum;
  }
  friend constexpr Poly operator-(const Poly& f, const Poly& g) {
    Poly rest;
    detail::set_sum<backend::Auto, true>(rest, f, g);
    return rest;
  }
  friend constexpr Poly operator-(const Poly& f) {
    Poly negated;
    negated -= f;
    return negated;
  }
  friend constexpr Poly operator*(const Poly& f, Coefficient scalar) {
    Poly product;
    detail::set_scaled(product, f, scalar);
    return product;
  }
  friend constexpr Poly operator*(Coefficient scalar, const Poly& f) { return f * scalar; }

  /// Reads every coefficient, wherever the first difference is.
  friend constexpr bool operator==(const Poly& f, const Poly& g) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < N; ++i) {
      bits = detail::opaque(bits | (std::uint64_t{f[i].value()} ^ g[i].value()));
    }
    return bits == 0;
  }

  void wipe() noexcept { storage_.wipe(); }

 private:
  static constexpr std::size_t order = detail::order_of_x(S, N);

  detail::Storage<Coefficient, N> storage_;
};

/// The product by its definition, in N^2 steps: the reference for every faster one.
template <std::size_t N, std::uint64_t Q, Shape S>
constexpr Poly<N, Q, S> schoolbook(const Poly<N, Q, S>& f, const Poly<N, Q, S>& g) {
  Poly<N, Q, S> product;
  for (std::size_t degree = 0; degree < 2 * N - 1; ++degree) {
    Zq<Q> sum;
    for (std::size_t i = degree < N ? 0 : degree - N + 1; i < N && i <= degree; ++i) {
      sum += f[i] * g[degree - i];
    }
    product.add_term(degree, sum);
  }
  return product;
}

}  // namespace ringfence
