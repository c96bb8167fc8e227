// The models of models.hpp on vectors. Each has the same calls:
//   enter, leave         from and to the words of a spectrum
//   multiply(a, w)       a times a precomputed constant
//   reduce<Bound>(a)     a smaller representative, for |a| <= Bound
//   product(a, b)        a·b / 2^radix_bits
//   accumulate, fold     the same for a sum of products, with one reduction where that is possible
// Those that depend on q take the model last. One that is a type needs no mention.

template <class Word>
struct IntegerArithmetic {
  using V = Vec<Word>;
  RINGFENCE_INLINE static V enter(V words) { return words; }
  RINGFENCE_INLINE static V leave(V x) { return x; }
  RINGFENCE_INLINE static V add(V a, V b) { return as<Word>(as_unsigned(a) + as_unsigned(b)); }
  RINGFENCE_INLINE static V subtract(V a, V b) { return subtract_low(a, b); }
  /// The last step of a product. Concealed, or g++ turns a ± (b - c) into four operations.
  RINGFENCE_INLINE static V remainder(V b, V c) { return conceal(subtract_low(b, c)); }
};

/// A model's number in every lane. One that the compiler knows is concealed, or it would replace a
/// multiplication with several shifts and additions.
template <class M, class T>
RINGFENCE_INLINE Vec<T> from_model(T number) {
  if constexpr (std::is_empty_v<M>) return conceal(splat(number));
  return splat(number);
}

/// A number of 128 bits, or a sum of such: lowest + middle·2^32 + high·2^64.
struct LongProduct {
  Vec<u64> lowest, middle, high;
};
RINGFENCE_INLINE LongProduct multiply_long(Vec<u64> a, Vec<u64> b) {
  const Vec<i32> a1 = upper_halves(a);
  const Vec<i32> b1 = upper_halves(b);
  const Vec<u64> lowest = multiply_even_unsigned(a, b);
  const Vec<u64> first = multiply_even_unsigned(a1, b) + (lowest >> 32);
  const Vec<u64> second = multiply_even_unsigned(a, b1) + (first & 0xFFFF'FFFF);
  return {lowest & 0xFFFF'FFFF, second & 0xFFFF'FFFF,
          multiply_even_unsigned(a1, b1) + (first >> 32) + (second >> 32)};
}
RINGFENCE_INLINE LongProduct multiply_long(Vec<i64> a, Vec<i64> b) {
  LongProduct product = multiply_long(as<u64>(a), as<u64>(b));
  product.high -= as<u64>(sign_mask(a) & b) + as<u64>(sign_mask(b) & a);
  return product;
}

/// The upper word of the product, as the primitives give it for 16 and 32 bits.
RINGFENCE_INLINE Vec<u64> multiply_high(Vec<u64> a, Vec<u64> b) { return multiply_long(a, b).high; }
RINGFENCE_INLINE Vec<i64> multiply_high(Vec<i64> a, Vec<i64> b) {
  return as<i64>(multiply_long(a, b).high);
}

template <class M>
struct Arithmetic16 : IntegerArithmetic<i16> {
  using Model = M;
  struct Twiddle {
    V factor, helper;
  };
  using Wide = WideSums<i16>;

  RINGFENCE_INLINE static V modulus(M m = {}) { return from_model<M>(static_cast<i16>(m.q)); }
  RINGFENCE_INLINE static V inverse(M m = {}) { return from_model<M>(static_cast<i16>(m.inverse)); }
  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) { return {factor, helper}; }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) { return {factor, helper}; }

  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M m = {}) {
    return conceal(high_difference(a, w.factor, multiply_low(a, w.helper), modulus(m)));
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    return subtract(x, multiply_low(multiply_rounded(x, splat(m.reciprocal)), modulus(m)));
  }
  /// With it, `multiply` gives the `product` with `x`.
  RINGFENCE_INLINE static Twiddle twiddle_of(V x, M m = {}) {
    return {x, conceal(multiply_low(x, inverse(m)))};
  }
  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    return conceal(high_difference(a, b, multiply_low(multiply_low(a, b), inverse(m)), modulus(m)));
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M /*m*/ = {}) { sum.add(a, b); }
  RINGFENCE_INLINE static V fold(const Wide& sum, M m = {}) {
    return sum.reduced(inverse(m), modulus(m));
  }
};

template <class M>
struct Arithmetic32 : IntegerArithmetic<i32> {
  using Model = M;
  using Helper = Fractions<M::rounds>;
  struct Twiddle {
    V factor;
    Helper helper;
  };
  using Wide = WideSums<i32>;

  RINGFENCE_INLINE static V modulus(M m = {}) { return from_model<M>(static_cast<i32>(m.q)); }
  RINGFENCE_INLINE static V inverse(M m = {}) { return from_model<M>(static_cast<i32>(m.inverse)); }
  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) {
    return {factor, Helper::of(helper)};
  }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) {
    return {factor, Helper::of_uniform(helper)};
  }

  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M m = {}) {
    const V quotient = w.helper.times(a);
    return remainder(multiply_low(a, w.factor), multiply_low(quotient, modulus(m)));
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    if constexpr (Model::is_rough) {
      const V quotient = rough_fraction<Model::shift>(x, splat(m.rough.factor << 16));
      return subtract(x, multiply_low(quotient, modulus(m)));
    } else if constexpr (Model::shift_suffices(Bound)) {
      return subtract(x, multiply_low(shift_rounded<Model::shift>(x), modulus(m)));
    } else {
      const auto reciprocal = Fractions<true>::of_uniform(from_model<M>(m.reciprocal));
      return subtract(x, multiply_low(reciprocal.times(x), modulus(m)));
    }
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M /*m*/ = {}) { sum.add(a, b); }
  RINGFENCE_INLINE static V fold(const Wide& sum, M m = {}) {
    return sum.reduced(inverse(m), modulus(m));
  }
  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    return reduced_product(a, b, inverse(m), modulus(m));
  }
};

template <class M>
struct Arithmetic53 {
  using Model = M;
  using V = Vec<double>;
  struct Twiddle {
    V factor, helper;
  };
  using Wide = V;

  RINGFENCE_INLINE static V enter(Vec<i64> words) { return to_double(words); }
  RINGFENCE_INLINE static Vec<i64> leave(V x) { return to_integer(x); }
  RINGFENCE_INLINE static V add(V a, V b) { return a + b; }
  RINGFENCE_INLINE static V subtract(V a, V b) { return a - b; }
  RINGFENCE_INLINE static V modulus(M m = {}) {
    return splat(static_cast<double>(static_cast<i64>(m.q)));
  }
  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) { return {factor, helper}; }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) { return {factor, helper}; }

  /// a·b - quotient·q, exactly, given the rounded product. Values are concealed where
  /// -ffast-math would let the compiler cancel or reorder the rounding errors.
  RINGFENCE_INLINE static V remainder(V a, V b, V rounded, V quotient, M m = {}) {
    return conceal(subtract_product(rounded, quotient, modulus(m))) +
           conceal(multiply_subtract(a, b, rounded));
  }
  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M m = {}) {
    return remainder(a, w.factor, conceal(a * w.factor), nearest(a * w.helper), m);
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    return conceal(subtract_product(x, nearest(x * m.reciprocal), modulus(m)));
  }
  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    const V rounded = conceal(a * b);
    return remainder(a, b, rounded, nearest(rounded * m.reciprocal), m);
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M m = {}) {
    sum += product(a, b, m);
  }
  RINGFENCE_INLINE static V fold(Wide sum, M /*m*/ = {}) { return sum; }
};

template <class M>
struct Arithmetic64 : IntegerArithmetic<i64> {
  using Model = M;
  struct Twiddle {
    V factor, helper;
    Vec<i32> upper_helper;
  };
  using Wide = LongProduct;

  RINGFENCE_INLINE static V modulus(M m = {}) { return from_model<M>(static_cast<i64>(m.q)); }
  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) {
    return {factor, helper, upper_halves(helper)};
  }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) {
    return twiddle(factor, helper);
  }

  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M m = {}) {
    const Vec<i32> upper = upper_halves(add(a, splat(i64{1} << 31)));
    const V cross = add(multiply_even(upper, w.helper), multiply_even(a, w.upper_helper));
    const V quotient = add(multiply_even(upper, w.upper_helper), shift_rounded<32>(cross));
    return product_difference(a, w.factor, quotient, modulus(m));
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    const V estimate = multiply_even(upper_halves(x), from_model<M>(m.reciprocal));
    return subtract(
        x, multiply_small(shift_rounded<Model::shift>(estimate), splat(static_cast<i64>(m.q))));
  }
  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    return divide_by_radix(multiply_long(a, b), m);
  }
  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, M /*m*/ = {}) {
    const LongProduct term = multiply_long(a, b);
    sum = {sum.lowest + term.lowest, sum.middle + term.middle, sum.high + term.high};
  }
  RINGFENCE_INLINE static V fold(const Wide& sum, M m = {}) {
    const Vec<u64> middle = sum.middle + (sum.lowest >> 32);
    return divide_by_radix({sum.lowest & 0xFFFF'FFFF, middle, sum.high + (middle >> 32)}, m);
  }
  RINGFENCE_INLINE static V divide_by_radix(const LongProduct& x, M m) {
    const V inverse = from_model<M>(static_cast<i64>(m.inverse));
    const V multiple = multiply_low(as<i64>(x.lowest | (x.middle << 32)), inverse);
    return subtract(as<i64>(x.high), multiply_high(multiple, splat(static_cast<i64>(m.q))));
  }
};

#include "ringfence/ring/kernels/ifma_arithmetic.inl"

/// What carries out a model, which its radix tells.
template <class M>
using ArithmeticOf =
    std::tuple_element_t<(M::radix_bits >= 16) + (M::radix_bits >= 32) + (M::radix_bits >= 52) +
                             (M::radix_bits >= 64) + (M::radix_bits >= 104),
                         std::tuple<Arithmetic53<M>, Arithmetic16<M>, Arithmetic32<M>,
                                    Arithmetic52<M>, Arithmetic64<M>, Arithmetic104<M>>>;

template <u64 q, class Wide>
using ArithmeticBy = ArithmeticOf<
    std::conditional_t<sizeof(LaneWord<q>) == 2, Montgomery16<q>,
                       std::conditional_t<sizeof(LaneWord<q>) == 4, Shoup32<q>, Wide>>>;

/// That of a q which the compiler knows, and one that need only make sums of products.
template <u64 q>
using Arithmetic = ArithmeticBy<q, WideModel<Isa, q>>;
template <u64 q>
using SumArithmetic = ArithmeticBy<q, WideSumsModel<Isa, q>>;
