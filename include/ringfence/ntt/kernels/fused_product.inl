// The product of two polynomials in one kernel, and the arithmetic that only it has.

/// As `UnsignedFractions` for 64-bit lanes, by limbs of 52 bits. A product is short by less than 4.
template <class V>
struct LimbFractions {
  RINGFENCE_INLINE static LimbFractions of(V x) { return {lowered<12>(x), x & 0xFFF}; }
  RINGFENCE_INLINE static LimbFractions of_uniform(V x) { return of(x); }

  RINGFENCE_INLINE V times(V a) const {
    const V whole = multiply_low(lowered<52>(a), upper);
    return add_upper_52(add_upper_52(whole, a, upper), lowered<12>(a), lower);
  }
  template <int Bits>
  RINGFENCE_INLINE static V lowered(V x) {
    return reinterpret_cast<V>(as_unsigned(x) >> Bits);
  }

  V upper, lower;
};

/// The model `Harvey`, with the calls of vector_arithmetic.inl that a fused product makes.
template <u64 q, class M = FixedModel<Harvey<q>, q>>
struct UnsignedArithmetic : ArithmeticOf<M> {
  using Signed = ArithmeticOf<M>;
  using Word = typename M::Word;
  using V = Vec<Word>;
  using Helper = std::conditional_t<sizeof(Word) == 4, UnsignedFractions, LimbFractions<V>>;
  struct Twiddle {
    V factor;
    Helper helper;
  };
  static constexpr bool never_negative = true;
  static constexpr u64 span = Harvey<q>::span;
  static constexpr u64 most_remainder = (sizeof(Word) == 4 ? 2 : 4) * q - 1;

  RINGFENCE_INLINE static Twiddle twiddle(V factor, V helper) {
    return {factor, Helper::of(helper)};
  }
  RINGFENCE_INLINE static Twiddle uniform_twiddle(V factor, V helper) {
    return {factor, Helper::of_uniform(helper)};
  }

  /// The span comes last, so that a reduction which follows finds its first step already made.
  RINGFENCE_INLINE static V subtract(V a, V b) {
    return Signed::add(Signed::remainder(a, b), splat(Word{span}));
  }
  RINGFENCE_INLINE static V multiply(V a, const Twiddle& w, M /*m*/ = {}) {
    const V multiple = multiply_low(w.helper.times(a), Signed::modulus());
    const V rest = Signed::remainder(multiply_low(a, w.factor), multiple);
    return most_remainder < span ? rest : reduce<most_remainder>(rest);
  }
  template <u64 Bound>
  RINGFENCE_INLINE static V reduce(V x, M /*m*/ = {}) {
    constexpr Word amount = M::reduced(Bound) + 1;
    return add_if_negative(Signed::subtract(x, splat(amount)), splat(amount));
  }
  RINGFENCE_INLINE static V product(V a, V b, M /*m*/ = {}) {
    return add_if_negative(Signed::product(a, b), splat(Word{q}));
  }
};

/// How a fused product keeps its spectra. Below 31 bits, only x86 gains by unsigned words.
template <u64 q>
struct FusedLanes {
  static constexpr int bits = std::bit_width(q);
  static constexpr bool is_unsigned = bits == 31 ||
                                      ((bits == 29 || bits == 30) && Isa::vector_bytes > 16) ||
                                      (bits == 62 && Isa::has_ifma);
  using Type = std::conditional_t<is_unsigned, UnsignedArithmetic<q>, Arithmetic<q>>;
  static constexpr u64 largest = is_unsigned ? Harvey<q>::span - 1 : spectrum_bound<q>;
  static constexpr i64 lowest = is_unsigned ? 0 : -static_cast<i64>(largest);
};

/// See `Transform::multiply`.
template <class Ring, class Watch>
RINGFENCE_KERNEL void fused_product(Isa /*isa*/, Zq<Ring::q>* out, FusedWord<Ring::q>* f_hat,
                                    FusedWord<Ring::q>* g_hat, const Zq<Ring::q>* f,
                                    const Zq<Ring::q>* g, Watch& watch) {
  using F = FusedLanes<Ring::q>;
  Transform<Ring, typename F::Type, F::largest, true>::multiply(out, f_hat, g_hat, f, g, watch);
}
