// The steps of a modular product on Neon. `x86/products.inl` says what each does.
//
// Wide products take the first or the last half of the lanes. Those that give the upper word alone
// double it, and saturate only if both factors are the least integer.

/// A product can take its factor from one lane, so a vector of them is loaded at once.
template <size_t Depth, class T>
RINGFENCE_INLINE Vec<T> splat_entry(const T* table, size_t row, size_t i) {
  constexpr size_t step = std::min<size_t>(Depth, std::bit_width(lanes<T>) - 1);
  const Vec<T> entries =
      conceal(spread<step>(anchor(table + (row << Depth)) + (i >> step << step)));
  return Depth == 0 ? entries : splat<T>(entries[i % lanes<T>]);
}

RINGFENCE_INLINE Vec<i32> multiply_first(Vec<i16> a, Vec<i16> b) {
  return vmull_s16(vget_low_s16(a), vget_low_s16(b));
}
RINGFENCE_INLINE Vec<i64> multiply_first(Vec<i32> a, Vec<i32> b) {
  return vmull_s32(vget_low_s32(a), vget_low_s32(b));
}
RINGFENCE_INLINE Vec<i32> multiply_last(Vec<i16> a, Vec<i16> b) { return vmull_high_s16(a, b); }
RINGFENCE_INLINE Vec<i64> multiply_last(Vec<i32> a, Vec<i32> b) { return vmull_high_s32(a, b); }

RINGFENCE_INLINE Vec<i16> multiply_high(Vec<i16> a, Vec<i16> b) {
  return vuzp2q_s16(as<i16>(multiply_first(a, b)), as<i16>(multiply_last(a, b)));
}
RINGFENCE_INLINE Vec<i32> multiply_high(Vec<i32> a, Vec<i32> b) {
  return vuzp2q_s32(as<i32>(multiply_first(a, b)), as<i32>(multiply_last(a, b)));
}

RINGFENCE_INLINE Vec<u32> add_pair_products(Vec<u32> sum, Vec<i16> a, Vec<i16> b) {
  return sum + as<u32>(vpaddq_s32(multiply_first(a, b), multiply_last(a, b)));
}

inline constexpr bool pairs_neighbours = false;
RINGFENCE_INLINE Vec<u32> add_two_products(Vec<u32> sum, Vec<i16> a, Vec<i16> b) {
  return conceal(sum + as<u32>(multiply_first(a, b))) + as<u32>(multiply_last(a, b));
}

RINGFENCE_INLINE Vec<i64> multiply_and_pair(Vec<i32> a, Vec<i32> b) {
  return vmlal_high_s32(multiply_first(a, b), a, b);
}

RINGFENCE_INLINE Vec<i16> high_difference(Vec<i16> a, Vec<i16> b, Vec<i16> c, Vec<i16> d) {
  return vhsubq_s16(vqdmulhq_s16(a, b), vqdmulhq_s16(c, d));
}

template <int Shift>
RINGFENCE_INLINE Vec<i32> shift_rounded(Vec<i32> x) {
  return vrshrq_n_s32(x, Shift);
}

template <int Shift>
RINGFENCE_INLINE Vec<i32> rough_fraction(Vec<i32> x, Vec<i32> raised) {
  return vrshrq_n_s32(vqdmulhq_s32(x, raised), Shift + 1);
}

/// Unless `Round`, a numerator loses its last bit, which costs a product less than 1/2.
template <bool Round>
struct Fractions {
  RINGFENCE_INLINE static Fractions of(Vec<i32> x) { return {Round ? x : x >> 1}; }
  RINGFENCE_INLINE static Fractions of_uniform(Vec<i32> x) { return of(x); }

  RINGFENCE_INLINE Vec<i32> times(Vec<i32> a) const {
    if constexpr (Round) return vrshrq_n_s32(vqdmulhq_s32(a, numerators), 1);
    return vqrdmulhq_s32(a, numerators);
  }

  Vec<i32> numerators;
};

struct UnsignedFractions {
  RINGFENCE_INLINE static UnsignedFractions of(Vec<i32> x) { return {as<u32>(x)}; }
  RINGFENCE_INLINE static UnsignedFractions of_uniform(Vec<i32> x) { return of(x); }

  RINGFENCE_INLINE Vec<i32> times(Vec<i32> a) const {
    return vuzp2q_s32(as<i32>(vmull_u32(vget_low_u32(as<u32>(a)), vget_low_u32(numerators))),
                      as<i32>(vmull_high_u32(as<u32>(a), numerators)));
  }

  Vec<u32> numerators;
};

template <class T>
struct WideSums {
  using Sum = std::conditional_t<sizeof(T) == 2, u32, u64>;

  RINGFENCE_INLINE void add(Vec<T> a, Vec<T> b) {
    first += as<Sum>(multiply_first(a, b));
    last += as<Sum>(multiply_last(a, b));
  }

  RINGFENCE_INLINE Vec<T> reduced(Vec<T> inverse, Vec<T> modulus) const {
    const Vec<T> multiple = multiply_low(shuffle<Unzip<0>>(as<T>(first), as<T>(last)), inverse);
    return shuffle<Unzip<1>>(as<T>(first - as<Sum>(multiply_first(multiple, modulus))),
                             as<T>(last - as<Sum>(multiply_last(multiple, modulus))));
  }

  RINGFENCE_INLINE Vec<Sum> of_even() const { return shuffle<Unzip<0>>(first, last); }
  RINGFENCE_INLINE Vec<Sum> of_odd() const { return shuffle<Unzip<1>>(first, last); }

  Vec<Sum> first, last;
};

RINGFENCE_INLINE Vec<i32> reduced_product(Vec<i32> a, Vec<i32> b, Vec<i32> inverse,
                                          Vec<i32> modulus) {
  const Vec<i32> multiple = multiply_low(multiply_low(a, b), inverse);
  return vhsubq_s32(vqdmulhq_s32(a, b), vqdmulhq_s32(multiple, modulus));
}
