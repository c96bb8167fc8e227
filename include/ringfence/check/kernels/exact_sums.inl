// A shorter way to the sums of sums.inl, for leaves of degree 1 or 2 in 16- or 32-bit lanes: add
// the products up as integers, and reduce only the one or two totals.

/// The sum of all even lanes in lane 0, and of all odd ones in lane 1.
template <size_t Distance = lanes<u64> / 2>
RINGFENCE_INLINE Vec<u64> add_across(Vec<u64> x) {
  if constexpr (Distance == 1) return x;
  if constexpr (Distance > 1) return add_across<Distance / 2>(x + swap_lanes<Distance>(x));
}

template <size_t Parity>
struct LanesOfParity {
  static constexpr size_t source(size_t i) { return i % 2 * lanes<u64> + i / 2 * 2 + Parity; }
};

/// Of two leaves, puts the constant terms side by side, so that one 32-bit lane can add them.
struct LikeWithLike {
  static constexpr size_t source(size_t i) { return i / 4 * 4 + i % 2 * 2 + i % 4 / 2; }
};

/// It starts as `{}`.
template <class Ring, size_t Point>
struct ExactSums {
  static constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  static constexpr size_t d = Ring::leaf_degree;
  static constexpr size_t rows = Ring::n / L::width;
  static constexpr bool narrow = sizeof(typename L::Word) == 2;
  static constexpr bool paired = narrow && d == 2 && pairs_neighbours;

  /// 16-bit products add up in 32 bits for one batch. Those sums start at 2^31, to stay unsigned.
  template <class T>
  static constexpr size_t batch = std::min<size_t>(
      std::min<size_t>(rows, 8),
      narrow ? std::bit_floor((1U << 30) / (Summand<Ring, T>::largest * (q / 2) + 1)) : 8);
  template <class T>
  static constexpr u64 lift = narrow ? (u64{1} << 31) * (rows / batch<T>)*lanes<u32> / d : 0;

  /// Adds a polynomial's or a spectrum's terms, and `lift<T>`. Returns the anomalies.
  template <bool Ranged, class T>
  RINGFENCE_INLINE u32 add(const T* values) {
    using Term = Summand<Ring, T>;
    const auto* table = weights<Ring, Point, Term::weighing, d, 0, paired>();
    RangeTest<typename L::Word, Term::lowest, Term::largest> range{};
    for (size_t start = 0; start < rows; start += batch<T>) {
      typename L::Wide wide{};
      Vec<u32> pairs = splat(u32{1} << 31);
      RINGFENCE_UNROLL
      for (size_t row = 0; row < batch<T>; ++row) {
        const auto words = L::load_words(values + (start + row) * L::width);
        const auto factors = L::read(table + (start + row) * L::width);
        range.include(words);
        if constexpr (narrow) {
          pairs = add_two_products(pairs, paired ? shuffle<LikeWithLike>(words, words) : words,
                                   factors);
        } else {
          L::accumulate(wide, words, factors);
        }
      }
      if constexpr (narrow) {
        first += as<u64>(pairs) & 0xFFFF'FFFF;
        second += as<u64>(pairs) >> 32;
      } else {
        first += wide.of_even();
        second += wide.of_odd();
      }
    }
    return reads_as_zero(table, Ring::n) | (Ranged ? range.violated() : 0);
  }

  /// The d totals plus `Addend`, as positive numbers that are congruent to them.
  template <u64 Lift, u64 Addend>
  RINGFENCE_INLINE std::array<u64, d> totals() const {
    constexpr u64 offset = 2 * q * Ring::n * q + Addend;
    if constexpr (d == 1) {
      const Vec<u64> sums = add_across(first + second);
      return {sums[0] + sums[1] + (offset - Lift)};
    } else {
      const Vec<u64> sums = add_across(shuffle<LanesOfParity<0>>(first, second) +
                                       shuffle<LanesOfParity<1>>(first, second));
      return {sums[0] + (offset - Lift), sums[1] + (offset - Lift)};
    }
  }

  Vec<u64> first;   ///< if d is 2, over the even positions
  Vec<u64> second;  ///< and over the odd ones
};

template <class Ring, size_t Point, bool Ranged, class T>
RINGFENCE_INLINE u32 exact_sums(Isa /*isa*/, Zq<Ring::q>* out, const T* values) {
  ExactSums<Ring, Point> sums{};
  const u32 anomalies = sums.template add<Ranged>(values);
  const auto totals =
      sums.template totals<ExactSums<Ring, Point>::template lift<T>, checksum_bias>();
  RINGFENCE_UNROLL
  for (size_t k = 0; k < totals.size(); ++k) out[k] = totals[k];
  return anomalies;
}

/// Zero if `transform` gives `out` the checksum that `in` had before. Only the difference of the
/// two is ever totalled, and tested for being a multiple of q.
template <class Ring, class Out, class In, class Call>
RINGFENCE_KERNEL u32 sums_differ_across(Isa /*isa*/, const Out* out, const In* in,
                                        const Call& transform) {
  using Sums = ExactSums<Ring, 0>;
  Sums sums{};
  u32 flaws = sums.template add<false>(in);
  sums = {conceal(-sums.first), conceal(-sums.second)};
  transform();
  flaws |= sums.template add<true>(afresh(out));
  // Dividing by q mod 2^64 maps its multiples below 2^63 to their quotients, and nothing else.
  constexpr u64 most = (~u64{0} >> 1) / Ring::q;
  u64 excess = 0;
  for (const u64 total :
       sums.template totals<Sums::template lift<Out> - Sums::template lift<In>, 0>()) {
    const u64 quotient = total * modulus_inverse<Ring::q>;
    excess |= quotient | (most - quotient);
  }
  return flaws | static_cast<u32>(excess >> 63);
}
