// Inverses mod X^3 - γ. That of a0 + a1·X + a2·X² is (t0 + t1·X + t2·X²) / D, where
//   t0 = a0² - γ·a1·a2,   t1 = γ·a2² - a0·a1,   t2 = a1² - a0·a2,   D = a0·t0 + γ·(a1·t2 + a2·t1).
// The norms D in each lane share one inversion, by Montgomery's trick.
//
// Each `product` divides by the radix R. So t is short of R and D of R², and an inverse "in
// Montgomery's form", which is R²/x, must be divided by R² to undo both and the last product.

/// R²/x in each lane, by Fermat's theorem. It is zero if x is.
template <u64 q>
RINGFENCE_INLINE typename Lanes<q>::V reciprocal(typename Lanes<q>::V x) {
  using L = Lanes<q>;
  constexpr auto one = static_cast<i16>(radix<q, 16>.centered());
  auto result = splat(one);
  for (u32 bits = q - 2; bits != 0; bits >>= 1, x = L::product(x, x)) {
    if ((bits & 1) != 0) result = L::product(result, x);
  }
  return result;
}

/// `work` has room for two words for each leaf.
template <class Ring>
RINGFENCE_KERNEL u32 invert_cubics(Isa /*isa*/, i16* out, const i16* in, i16* work) {
  constexpr u64 q = Ring::q;
  using L = Lanes<q>;
  using Model = typename L::Model;
  using V = typename L::V;
  constexpr size_t w = L::width;
  constexpr u64 entry = spectrum_bound<q>;
  constexpr u64 cofactor = 2 * Model::folded(1, entry, entry);
  constexpr u64 norm = 3 * Model::folded(1, entry, cofactor);
  static_assert(Model::twiddled(entry) <= entry && norm <= Model::limit &&
                Model::folded(1, norm, q) < q && Model::folded(1, cofactor, q) <= entry);

  i16* norms = work;
  i16* before = work + Ring::leaves;  // the product of the earlier norms in the same lane
  V running = splat(i16{1});
  for (size_t leaf = 0; leaf < Ring::leaves; leaf += w) {
    V a[3] = {L::read(in + 3 * leaf), L::read(in + 3 * leaf + w), L::read(in + 3 * leaf + 2 * w)};
    if constexpr (w > 1) split_leaves<3>(a);
    const auto gamma = L::consecutive(table_for<LeafConstants<Ring, Model>, Ring::n>(), leaf);
    const V wrapped1 = L::multiply(a[1], gamma);
    const V wrapped2 = L::multiply(a[2], gamma);
    const V t0 = L::subtract(L::product(a[0], a[0]), L::product(a[1], wrapped2));
    const V t1 = L::subtract(L::product(a[2], wrapped2), L::product(a[0], a[1]));
    const V t2 = L::subtract(L::product(a[1], a[1]), L::product(a[0], a[2]));
    const V d =
        L::add(L::product(a[0], t0), L::add(L::product(wrapped1, t2), L::product(wrapped2, t1)));
    store(out + 3 * leaf, t0);
    store(out + 3 * leaf + w, t1);
    store(out + 3 * leaf + 2 * w, t2);
    store(norms + leaf, d);
    store(before + leaf, running);
    running = L::product(running, d);
  }

  RangeTest<i16, 1, q - 1> nonzero{};
  nonzero.include(L::template canonical<q - 1>(running));
  constexpr auto unscale = Model::multiplier(radix<q, 32>.inverse());
  running = L::multiply(reciprocal<q>(running),
                        L::uniform_twiddle(splat(unscale.factor), splat(unscale.helper)));
  for (size_t leaf = Ring::leaves; leaf > 0;) {
    leaf -= w;
    const V scale = L::product(running, L::read(before + leaf));
    running = L::product(running, L::read(norms + leaf));
    V t[3];
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 3; ++k) t[k] = L::product(L::read(out + 3 * leaf + k * w), scale);
    if constexpr (w > 1) join_leaves<3>(t);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 3; ++k) store(out + 3 * leaf + k * w, t[k]);
  }
  return nonzero.violated();
}
