// The models of ifma_models.hpp, with the calls that vector_arithmetic.inl describes.

/// For `Sums52` and `Montgomery52`.
template <class M>
struct Arithmetic52 : IntegerArithmetic<i64> {
  using Model = M;
  struct Twiddle {
    V factor, helper;
  };
  struct Wide {
    V lower, upper;
  };

  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) { return {factor, helper}; }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) { return {factor, helper}; }

  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M /*m*/ = {}) {
    const V positive = add(a, all(lift));
    return add_upper_52(add_upper_52(all(1 - M::q), positive, w.factor),
                        add_lower_52(V{}, positive, w.helper), all(M::q));
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M /*m*/ = {}) {
    if constexpr (std::is_integral_v<decltype(M::reciprocal)>) {
      const V positive = add(x, all(lift + M::q / 2));
      return less(x, add_upper_52(all(0 - lift / M::q), positive, splat(M::reciprocal)));
    } else {
      return less(x, to_integer(nearest(to_double(x) * M::reciprocal)));
    }
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M /*m*/ = {}) {
    const V x = lifted(a);
    const V y = lifted(b);
    sum = {add_lower_52(sum.lower, x, y), add_upper_52(sum.upper, x, y)};
  }
  RINGFENCE_INLINE static V fold(const Wide& sum, M /*m*/ = {}) {
    return sum.upper + as<i64>(as<u64>(sum.lower) >> 52) - cleared(sum.lower);
  }
  RINGFENCE_INLINE static V product(V a, V b, M /*m*/ = {}) {
    Wide sum{};
    accumulate(sum, a, b);
    return sum.upper - cleared(sum.lower);
  }

 private:
  static constexpr u64 lift = model::Montgomery52::lift(M::q);

  RINGFENCE_INLINE static V all(u64 number) { return splat(static_cast<i64>(number)); }
  RINGFENCE_INLINE static V less(V x, V quotient) {
    return subtract(x, multiply_small(quotient, all(M::q)));
  }
  RINGFENCE_INLINE static V lifted(V x) {
    if constexpr (model::Sums52::lifts_only_negatives(M::q)) {
      return add_if_negative(x, all(2 * M::q));
    } else {
      return add(x, all(2 * M::q));
    }
  }
  /// The upper limb of the multiple of q that has this lower one.
  RINGFENCE_INLINE static V cleared(V lower) {
    return add_upper_52(V{}, add_lower_52(V{}, lower, all(M::inverse)), all(M::q));
  }
};

/// For `Sums104`.
template <class M>
struct Arithmetic104 : Arithmetic64<M> {
  using Base = Arithmetic64<M>;
  using V = Vec<i64>;
  /// The limbs of 1, 2^52 and 2^104. Those of 2^52 are kept apart, so that none waits for another.
  struct Wide {
    V lower, middle[3], upper[2];
  };

  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    const Vec<i16> factor = as<i16>(splat(i64{m.rough.factor} << 48));
    const Vec<u32> half = splat(u32{1} << (m.rough.shift - 1));
    const V estimate = as<i64>(add_pair_products(half, as<i16>(x), factor));
    const V quotient = estimate >> from_model<M>(i64{32} + m.rough.shift);
    return Base::subtract(x, multiply_low(quotient, Base::modulus(m)));
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M m = {}) {
    const V lift = splat(static_cast<i64>(2 * m.q));
    const V x = Base::add(a, lift);
    const V y = Base::add(b, lift);
    const V x1 = as<i64>(as<u64>(x) >> 52);
    const V y1 = as<i64>(as<u64>(y) >> 52);
    sum.lower = add_lower_52(sum.lower, x, y);
    sum.middle[0] = add_upper_52(sum.middle[0], x, y);
    sum.middle[1] = add_lower_52(sum.middle[1], x, y1);
    sum.middle[2] = add_lower_52(sum.middle[2], x1, y);
    sum.upper[0] = add_upper_52(sum.upper[0], x, y1);
    sum.upper[1] = add_upper_52(add_lower_52(sum.upper[1], x1, y1), x1, y);
  }
  /// Two steps of Montgomery's reduction, each of which clears a limb.
  RINGFENCE_INLINE static V fold(const Wide& sum, M m = {}) {
    const V q = Base::modulus(m);
    const V q1 = from_model<M>(static_cast<i64>(m.q >> 52));
    const V inverse = splat(static_cast<i64>(m.inverse));
    const V first = add_lower_52(V{}, sum.lower, inverse);
    const V middle = sum.middle[0] + sum.middle[1] + sum.middle[2] + (sum.lower >> 52) -
                     add_upper_52(add_lower_52(V{}, first, q1), first, q);
    const V second = add_lower_52(V{}, middle, inverse);
    const V cleared = add_upper_52(add_upper_52(multiply_low(second, q1), first, q1), second, q);
    return sum.upper[0] + sum.upper[1] + (middle >> 52) - cleared;
  }
  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    Wide sum{};
    accumulate(sum, a, b, m);
    return fold(sum, m);
  }
};
