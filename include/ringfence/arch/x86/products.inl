// The steps of a modular product in lanes of 16 and 32 bits, for both sets of x86, whose wide
// products take the even lanes. Every set with vectors has the same ones.

/// In every lane, factor `i` of a row of 2^Depth. The compiler must know `i`.
template <size_t Depth, class Table>
RINGFENCE_INLINE auto splat_entry(const Table& table, size_t row, size_t i) {
  return splat(table[(row << Depth) + i]);
}

/// ⌊a·b / 2^32⌋, as the primitive gives it for 16 bits.
RINGFENCE_INLINE Vec<i32> multiply_high(Vec<i32> a, Vec<i32> b) {
  return high_halves(multiply_even(a, b), multiply_even(upper_halves(a), upper_halves(b)));
}

/// The products of all 32-bit lanes, added in pairs. Which lanes form a pair is up to the set.
RINGFENCE_INLINE Vec<i64> multiply_and_pair(Vec<i32> a, Vec<i32> b) {
  return multiply_even(a, b) + multiply_even(as<u64>(a) >> 32, as<u64>(b) >> 32);
}

/// As `add_pair_products`, but unless `pairs_neighbours` a pair is lanes i and i + lanes<i32>.
inline constexpr bool pairs_neighbours = true;
RINGFENCE_INLINE Vec<u32> add_two_products(Vec<u32> sum, Vec<i16> a, Vec<i16> b) {
  return add_pair_products(sum, a, b);
}

/// The lower half of each lane plus 2^Bits times the upper. Both are below 2^Bits.
template <int Bits>
RINGFENCE_INLINE Vec<u64> join_halves(Vec<u64> x) {
  return (x & 0xFFFF'FFFF) | (x >> 32 << Bits);
}

/// (a·b - c·d) / 2^16, which must be whole. Neither product may be that of -2^15 with itself.
RINGFENCE_INLINE Vec<i16> high_difference(Vec<i16> a, Vec<i16> b, Vec<i16> c, Vec<i16> d) {
  return subtract_low(multiply_high(a, b), multiply_high(c, d));
}

template <int Shift>
RINGFENCE_INLINE Vec<i32> shift_rounded(Vec<i32> x) {
  return as<i32>(as<u32>(x) + (u32{1} << (Shift - 1))) >> Shift;
}

/// x·c / 2^(16 + Shift), rounded, for c below 2^15 and Shift below 31. `raised` is c·2^16. It may
/// ignore the lower half of x.
template <int Shift>
RINGFENCE_INLINE Vec<i32> rough_fraction(Vec<i32> x, Vec<i32> raised) {
  return as<i32>(add_pair_products(splat(u32{1} << (Shift - 1)), as<i16>(x), as<i16>(raised))) >>
         Shift;
}

/// Numerators over 2^32, in the form in which `times` takes them.
template <bool Round, bool Signed = true>
struct Fractions {
  RINGFENCE_INLINE static Fractions of(Vec<i32> x) { return {x, upper_halves(x)}; }
  /// The same, if all lanes are equal.
  RINGFENCE_INLINE static Fractions of_uniform(Vec<i32> x) { return {x, x}; }
  /// The same for what `spread` gives. Other sets may leave this out.
  template <size_t Step>
  RINGFENCE_INLINE static Fractions of_spread(const i32* table) {
    return {spread<Step>(table), spread_odd<Step>(table)};
  }

  /// The products with a > -2^31. They are off by at most 1/2 if `Round`, and else by at most 1.
  RINGFENCE_INLINE Vec<i32> times(Vec<i32> a) const {
    return high_halves(product(a, even), product(upper_halves(a), odd));
  }
  RINGFENCE_INLINE static Vec<i64> product(Vec<i32> a, Vec<i32> b) {
    if constexpr (Signed) return multiply_even(a, b) + (Round ? i64{1} << 31 : 0);
    if constexpr (!Signed) return as<i64>(multiply_even_unsigned(a, b));
  }

  Vec<i32> even, odd;
};

/// The same with all words read as unsigned. Products are rounded down.
using UnsignedFractions = Fractions<false, false>;

/// For each lane of a `Vec<T>`, a sum of products in twice as many bits. It starts as `{}`.
template <class T>
struct WideSums;

template <>
struct WideSums<i16> {
  RINGFENCE_INLINE void add(Vec<i16> a, Vec<i16> b) {
    even = add_pair_products(even, a, as<i16>(as<u32>(b) & 0xFFFF));
    both = add_pair_products(both, a, b);
  }

  /// Montgomery's reduction: subtracts the multiple of `modulus` that clears each lower word, and
  /// gives the upper words. `inverse` is that of the modulus, mod 2^16 here and mod 2^32 below.
  RINGFENCE_INLINE Vec<i16> reduced(Vec<i16> inverse, Vec<i16> modulus) const {
    const Vec<u32> odd = both - even;
    const Vec<i16> multiple = multiply_low(as<i16>((even & 0xFFFF) | (odd << 16)), inverse);
    return conceal(subtract_low(high_halves(even, odd), multiply_high(multiple, modulus)));
  }

  Vec<u32> even, both;
};

template <>
struct WideSums<i32> {
  RINGFENCE_INLINE void add(Vec<i32> a, Vec<i32> b) {
    even += as<u64>(multiply_even(a, b));
    odd += as<u64>(multiply_even(upper_halves(a), upper_halves(b)));
  }

  RINGFENCE_INLINE Vec<i32> reduced(Vec<i32> inverse, Vec<i32> modulus) const {
    return high_halves(cleared(even, inverse, modulus), cleared(odd, inverse, modulus));
  }
  /// The multiple is concealed, or clang makes it by a 64-bit multiplication.
  RINGFENCE_INLINE static Vec<i64> cleared(Vec<u64> x, Vec<i32> inverse, Vec<i32> modulus) {
    return as<i64>(x - as<u64>(multiply_even(conceal(multiply_even(x, inverse)), modulus)));
  }

  /// The sums of the even lanes, and those of the odd ones.
  RINGFENCE_INLINE Vec<u64> of_even() const { return even; }
  RINGFENCE_INLINE Vec<u64> of_odd() const { return odd; }

  Vec<u64> even, odd;
};

/// What a `WideSums` of one product is reduced to, for a > -2^31.
RINGFENCE_INLINE Vec<i32> reduced_product(Vec<i32> a, Vec<i32> b, Vec<i32> inverse,
                                          Vec<i32> modulus) {
  WideSums<i32> sums{};
  sums.add(a, b);
  return sums.reduced(inverse, modulus);
}
