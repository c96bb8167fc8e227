// Compiled for each instruction set by lanes_test.cpp.

template <u64 q>
struct Probe {
  using L = Lanes<q>;
  using Model = typename L::Model;

  static typename L::V enter(i64 x) { return splat(static_cast<typename L::Entry>(x)); }

  static bool holds(typename L::V result, Zq<q> residue, u64 bound) {
    std::array<typename L::Entry, L::width> entries{};
    store(entries.data(), result);
    bool all = true;
    for (const auto entry : entries) {
      const auto x = static_cast<i64>(entry);
      all = all && residue == x && static_cast<u64>(x < 0 ? -x : x) <= bound;
    }
    return all;
  }

  /// Half of the time close to the bound, where errors are largest.
  static i64 draw(test::Seeded& random, u64 bound) {
    const auto size = static_cast<i64>(bound - random() % (random() % 2 == 0 ? bound : 3));
    return random() % 2 == 0 ? size : -size;
  }
};

template <u64 q>
size_t count_violations(Isa /*isa*/, test::Seeded& random, size_t rounds) {
  using P = Probe<q>;
  using L = Lanes<q>;
  using Model = typename L::Model;
  constexpr u64 bound = spectrum_bound<q>;
  constexpr Zq<q> unradix = radix<q, Model::radix_bits>.inverse();
  size_t violations = 0;
  for (size_t i = 0; i < rounds; ++i) {
    const i64 a = P::draw(random, Model::limit);
    const i64 x = P::draw(random, bound);
    const i64 y = P::draw(random, bound);
    const Zq<q> w = P::draw(random, q / 2);
    const auto multiplier = Model::multiplier(w);
    const auto twiddle = L::twiddle(splat(multiplier.factor), splat(multiplier.helper));
    violations +=
        !P::holds(L::multiply(P::enter(a), twiddle), w * a, Model::twiddled(Model::limit));
    violations += !P::holds(L::multiply(P::enter(x), twiddle), w * x, Model::twiddled(bound));
    violations +=
        !P::holds(L::template reduce<Model::limit>(P::enter(a)), a, Model::reduced(Model::limit));
    violations += !P::holds(L::template reduce<bound>(P::enter(x)), x, Model::reduced(bound));
    violations += !P::holds(L::product(P::enter(x), P::enter(y)), unradix * x * y,
                            Model::folded(1, bound, bound));
  }
  return violations;
}
