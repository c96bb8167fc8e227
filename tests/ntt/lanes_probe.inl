// Compiled for each instruction set by lanes_test.cpp.

/// Arithmetic `A`, whose words are `Signed` or else never negative.
template <class A, bool Signed = true>
struct Probe {
  using Model = typename A::Model;
  using Entry = typename Model::Entry;
  using V = typename A::V;
  using Z = Zq<Model::q>;
  using Number = std::conditional_t<Signed, i64, u64>;

  static V enter(Number x) { return splat(static_cast<Entry>(x)); }

  static bool fails(V result, Z residue, u64 bound) {
    std::array<Entry, lanes<Entry>> entries{};
    store(entries.data(), result);
    bool any = false;
    for (const auto entry : entries) {
      if constexpr (Signed) {
        const auto x = static_cast<i64>(entry);
        any = any || residue != x || static_cast<u64>(x < 0 ? -x : x) > bound;
      } else {
        const u64 x = static_cast<std::make_unsigned_t<Entry>>(entry);
        any = any || residue != x || x > bound;
      }
    }
    return any;
  }

  /// Half of the time close to the bound, where errors are largest.
  static Number draw(test::Seeded& random, u64 bound) {
    const u64 size = bound - random() % (random() % 2 == 0 ? bound : 3);
    return static_cast<Number>(Signed && random() % 2 == 0 ? 0 - size : size);
  }

  template <u64 Bound>
  static bool reduction_fails(test::Seeded& random) {
    const Number x = draw(random, Bound);
    return fails(A::template reduce<Bound>(enter(x)), x, Model::reduced(Bound));
  }

  static bool twiddle_fails(test::Seeded& random, u64 bound) {
    const Number x = draw(random, bound);
    const Z w = draw(random, Model::q / (Signed ? 2 : 1));
    const auto multiplier = Model::multiplier(w);
    const auto twiddle = A::twiddle(splat(multiplier.factor), splat(multiplier.helper));
    return fails(A::multiply(enter(x), twiddle), w * x, Model::twiddled(bound));
  }

  template <size_t Terms, u64 Bound>
  static bool sum_fails(test::Seeded& random) {
    constexpr Z unradix = radix<Model::q, Model::radix_bits>.inverse();
    const Number x = draw(random, Bound);
    const Number y = draw(random, Bound);
    ProductSum<Lanes<Model::q, A>, Terms, Bound, Bound> sum{};
    for (size_t i = 0; i < Terms; ++i) sum.add(enter(x), enter(y));
    return fails(sum.result(), unradix * x * y * Terms, decltype(sum)::bound);
  }

  template <u64 Bound>
  static size_t violations(test::Seeded& random) {
    return size_t{reduction_fails<Model::limit>(random)} + reduction_fails<Bound>(random) +
           twiddle_fails(random, Model::limit) + twiddle_fails(random, Model::limit / 2) +
           twiddle_fails(random, Bound) + sum_fails<1, Bound>(random);
  }
};

template <u64 q>
size_t count_violations(Isa /*isa*/, test::Seeded& random, size_t rounds) {
  using Sums = Probe<SumArithmetic<q>>;
  using Fused = FusedLanes<q>;
  constexpr u64 bound = spectrum_bound<q>;
  size_t count = 0;
  for (size_t i = 0; i < rounds; ++i) {
    count += Probe<Arithmetic<q>>::template violations<bound>(random);
    count += Sums::template reduction_fails<Sums::Model::limit>(random);
    if (i % 256 == 0) count += Sums::template sum_fails<5000, bound>(random);
    if constexpr (Fused::is_unsigned) {
      count += Probe<typename Fused::Type, false>::template violations<Fused::largest>(random);
    }
  }
  return count;
}
