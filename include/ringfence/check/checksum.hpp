// The checksum of a polynomial or a spectrum, and values that carry theirs.
#pragma once

#include "ringfence/check/detail/weights.hpp"
#include "ringfence/check/kernels/sums_m4.hpp"
#include "ringfence/check/kernels/triple_sums_m4.hpp"
#include "ringfence/ntt/ntt.hpp"

namespace ringfence::detail {

template <size_t N, u64 Q, Shape S>
auto* summands(const Poly<N, Q, S>& f) {
  return f.data();
}
template <class Ring>
auto* summands(const Spectrum<Ring>& s) {
  return s.words();
}

template <class Ring, class Backend>
struct WatchedProduct;

/// Whether exact_sums.inl takes a ring: its leaves and lanes, and totals below 2^63.
template <class Ring>
inline constexpr bool sums_exactly = Ring::leaf_degree <= 2 && sizeof(LaneWord<Ring::q>) <= 4 &&
                                     Magnitude{4} * Ring::q * Ring::q * Ring::n < u64{1} << 63;

}  // namespace ringfence::detail

#define RINGFENCE_VECTOR_KERNELS "ringfence/check/kernels/exact_sums.inl"
#define RINGFENCE_KERNELS "ringfence/check/kernels/sums.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {

/// f mod (X^d - u) at each of `Points` points u. Both transforms leave it unchanged, and it follows
/// sums and scalar products. A checksum that was never computed, or was wiped, matches nothing.
template <class Ring, std::size_t Points = 1>
class Checksum {
  static_assert(sizeof(detail::TransformOf<Ring>) != 0);
  static_assert(Points >= 1, "A check needs at least one point.");
  static constexpr bool has_points = detail::has_check_points<Ring, Points>();
  static_assert(has_points || Points == 0 || !detail::TransformOf<Ring>::exists,
                "This ring has too few valid check points: use one layer fewer, as in "
                "Cyclic<256, 257, 7>, or fewer points.");
  using Z = Zq<Ring::q>;
  static constexpr std::size_t d = Ring::leaf_degree;

 public:
  /// The points u, in order.
  static constexpr std::array<Z, Points> points = []<std::size_t... i>(std::index_sequence<i...>) {
    return std::array<Z, Points>{detail::check_point<Ring, i>...};
  }(std::make_index_sequence<Points>{});

  static Checksum of_zero() {
    Checksum zero;
    std::fill_n(zero.sums_.data(), size(), bias);
    zero.seal_ = sealed;
    return zero;
  }

  static constexpr std::size_t size() noexcept { return Points * d; }
  /// Entry d·p + k is the coefficient of X^k at point p.
  constexpr Z operator[](std::size_t i) const { return sums_.data()[i] - bias; }

  /// Computes the checksum of a polynomial or a spectrum. With `Ranged`, a value that has a word
  /// outside its range gets one that matches nothing.
  template <class Backend = backend::Auto, bool Ranged = false, class Value>
  void compute(const Value& value) {
    const auto* values = detail::afresh(detail::summands(value));
    fill<Backend, sum_bytes>([&]<std::size_t point>(auto isa, Z* out) {
      return weighted_sums<Ring, point, Ranged>(isa, out, values);
    });
  }

  /// Computes what the checksum of Σ a[i]·b[i] must be, apart from any engine's product.
  template <class Backend = backend::Auto, std::size_t K>
  void predict(const Terms<Ring, K>& a, const Terms<Ring, K>& b) {
    auto left = detail::words_of(a);
    auto right = detail::words_of(b);
    detail::touch(&left);
    detail::touch(&right);
    fill<Backend, detail::leaf_bytes<Ring>>([&]<std::size_t point>(auto isa, Z* out) {
      return product_sums<Ring, point>(isa, out, left, right);
    });
  }

  constexpr Checksum& operator+=(const Checksum& other) {
    for (std::size_t i = 0; i < size(); ++i) sums_.data()[i] += other[i];
    seal_ &= other.seal_;
    return *this;
  }
  constexpr Checksum& operator-=(const Checksum& other) {
    for (std::size_t i = 0; i < size(); ++i) sums_.data()[i] -= other[i];
    seal_ &= other.seal_;
    return *this;
  }
  constexpr Checksum& operator*=(Z scalar) {
    for (std::size_t i = 0; i < size(); ++i) sums_.data()[i] = (*this)[i] * scalar + bias;
    return *this;
  }

  /// Zero exactly if both were computed and they agree. It takes constant time.
  friend std::uint32_t mismatch(const Checksum& a, const Checksum& b) {
    std::uint64_t bits = (a.seal_ ^ sealed) | (b.seal_ ^ sealed);
    for (std::size_t i = 0; i < size(); ++i) {
      bits = detail::opaque(bits |
                            (std::uint64_t{a.sums_.data()[i].value()} ^ b.sums_.data()[i].value()));
    }
    return detail::fold_to_32(bits);
  }

  void wipe() noexcept {
    ringfence::wipe(seal_);
    sums_.wipe();
  }

 private:
  template <class, class>
  friend struct detail::WatchedProduct;

  static constexpr std::uint32_t sealed = 0xC3A5'5A3C;
  static constexpr Z bias = detail::checksum_bias;
  /// A vector must hold at least a leaf, or a third of one in the trinomial ring.
  static constexpr std::size_t sum_bytes =
      detail::even_part(d) * sizeof(detail::LaneWord<Ring::q>) <= detail::Sets::narrowest
          ? detail::transform_bytes<Ring>
          : 0;

  template <class Backend, std::size_t MaxVectorBytes, std::size_t Point = 0, class Kernel>
  RINGFENCE_INLINE void fill(Kernel kernel, std::uint32_t anomalies = 0) {
    if constexpr (Point < Points && has_points) {
      Z* out = sums_.data() + d * Point;
      anomalies |= detail::dispatch<Backend, MaxVectorBytes>(
          [&](auto isa) { return kernel.template operator()<Point>(isa, out); });
      fill<Backend, MaxVectorBytes, Point + 1>(kernel, anomalies);
    } else {
      seal_ = sealed & detail::zero_mask(anomalies);
    }
  }

  std::uint32_t seal_ = 0;
  detail::Storage<Z, Points * d, detail::belongs_on_heap(Points* d * sizeof(Z), 32)> sums_;
};

/// A polynomial or a spectrum with its checksum, so that it is covered while it waits in memory.
/// `CheckedNTT::carry` makes one, and `CheckedNTT::verify` tests it.
template <class Value, class Ring, std::size_t Points = 1>
struct Carried {
  Value value;
  Checksum<Ring, Points> checksum;

  Carried& operator+=(const Carried& other) {
    checksum += other.checksum;
    value += other.value;
    return *this;
  }
  Carried& operator-=(const Carried& other) {
    checksum -= other.checksum;
    value -= other.value;
    return *this;
  }
  Carried& operator*=(Zq<Ring::q> scalar) {
    checksum *= scalar;
    value *= scalar;
    return *this;
  }
  friend Carried operator+(const Carried& a, const Carried& b) {
    Carried result = a;
    result += b;
    return result;
  }
  friend Carried operator-(const Carried& a, const Carried& b) {
    Carried result = a;
    result -= b;
    return result;
  }
  friend Carried operator*(const Carried& a, Zq<Ring::q> scalar) {
    Carried result = a;
    result *= scalar;
    return result;
  }
  friend Carried operator*(Zq<Ring::q> scalar, const Carried& a) { return a * scalar; }

  void wipe() noexcept {
    ringfence::wipe(value);
    checksum.wipe();
  }
};

}  // namespace ringfence
