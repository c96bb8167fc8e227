// The models of models.hpp on single words.

template <u64 q>
using ScalarModel =
    std::conditional_t<sizeof(LaneWord<q>) == 2, Montgomery16<q>,
                       std::conditional_t<sizeof(LaneWord<q>) == 4, Shoup32<q>, Shoup64<q>>>;

template <class M>
struct ArithmeticOf {
  using Model = M;
  using V = typename M::Word;
  using Twiddle = Multiplier<V>;
  /// Arithmetic in this type wraps around, and is never promoted to `int`.
  using Bits = std::conditional_t<sizeof(V) == 8, u64, u32>;
  using Wide = std::conditional_t<sizeof(V) == 2, u32, u64>;

  RINGFENCE_INLINE static Bits bits(V x) { return static_cast<Bits>(x); }
  RINGFENCE_INLINE static V enter(V word) { return word; }
  RINGFENCE_INLINE static V leave(V x) { return x; }
  RINGFENCE_INLINE static V add(V a, V b) { return static_cast<V>(bits(a) + bits(b)); }
  RINGFENCE_INLINE static V subtract(V a, V b) { return static_cast<V>(bits(a) - bits(b)); }
  RINGFENCE_INLINE static V remainder(V a, V b) { return subtract(a, b); }
  RINGFENCE_INLINE static V modulus(M m = {}) { return static_cast<V>(m.q); }
  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) { return {factor, helper}; }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) { return {factor, helper}; }

  /// The upper word of a·b, rounded down or to the nearest.
  template <bool Round = false>
  RINGFENCE_INLINE static V high(V a, V b) {
    if constexpr (sizeof(V) == 2) {
      return static_cast<V>((a * b) >> 16);
    } else if constexpr (sizeof(V) == 4) {
      return static_cast<V>((multiplicand<i64>(a) * b + (Round ? i64{1} << 31 : 0)) >> 32);
    } else {
      const Wide128 product = multiply_wide_signed(a, b);
      return static_cast<V>(product.high + (Round ? product.low >> 63 : 0));
    }
  }

  RINGFENCE_INLINE static V multiply(V a, Twiddle w, M m = {}) {
    if constexpr (sizeof(V) == 2) {
      return subtract(high(a, w.factor), high(static_cast<V>(a * w.helper), static_cast<V>(m.q)));
    } else {
      const V quotient = high<Model::rounds>(a, w.helper);
      return static_cast<V>(multiplicand<Bits>(a) * bits(w.factor) -
                            multiplicand<Bits>(quotient) * static_cast<Bits>(m.q));
    }
  }

  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M m = {}) {
    V quotient = 0;
    if constexpr (sizeof(V) == 2) {
      quotient = static_cast<V>((x * m.reciprocal + (1 << 14)) >> 15);
    } else if constexpr (Model::is_rough) {
      quotient = ((x >> 16) * m.rough.factor + (1 << (Model::shift - 1))) >> Model::shift;
    } else if constexpr (Model::shift_suffices(Bound)) {
      quotient = add(x, V{1} << (Model::shift - 1)) >> Model::shift;
    } else {
      quotient = high<true>(x, m.reciprocal);
    }
    return static_cast<V>(bits(x) - multiplicand<Bits>(quotient) * static_cast<Bits>(m.q));
  }

  /// Montgomery's reduction of a double word.
  RINGFENCE_INLINE static V divide_by_radix(V upper, Bits lower, M m = {}) {
    return subtract(upper,
                    high(static_cast<V>(multiplicand<Bits>(lower) * static_cast<Bits>(m.inverse)),
                         static_cast<V>(m.q)));
  }

  RINGFENCE_INLINE static V product(V a, V b, M m = {}) {
    return divide_by_radix(high(a, b), multiplicand<Bits>(a) * bits(b), m);
  }

  RINGFENCE_INLINE static void accumulate(Wide& sum, V a, V b, [[maybe_unused]] M m = {}) {
    if constexpr (sizeof(V) == 8) {
      sum += bits(product(a, b, m));
    } else {
      sum += static_cast<Wide>(multiplicand<std::make_signed_t<Wide>>(a) * b);
    }
  }

  RINGFENCE_INLINE static V fold(Wide sum, [[maybe_unused]] M m = {}) {
    if constexpr (sizeof(V) == 8) {
      return static_cast<V>(sum);
    } else {
      return divide_by_radix(static_cast<V>(sum >> (8 * sizeof(V))), static_cast<Bits>(sum), m);
    }
  }
};

template <u64 q>
using Arithmetic = ArithmeticOf<ScalarModel<q>>;
template <u64 q>
using SumArithmetic = Arithmetic<q>;
