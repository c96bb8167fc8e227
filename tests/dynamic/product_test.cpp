// Products and transforms of run-time rings.
#include "dynamic/reference.hpp"

namespace {
using namespace test::reference;
using rf::Shape;

void expect_products(const dy::Ring& ring) {
  INFO(name_of(ring));
  test::Seeded random(ring.n() + ring.q());
  const Model model(ring);
  const u64 half = (ring.q() - 1) / 2 + 1;
  const dy::Poly most = filled(ring, [&](size_t) { return half; });
  const dy::Poly top = filled(ring, [](size_t) { return -1; });
  const dy::Poly f = random_poly(ring, random);
  const dy::Poly g = edgy_poly(ring, random);
  const dy::Poly h = model.product(f, g);
  REQUIRE(f * g == h);
  REQUIRE(most * most == model.product(most, most));
  REQUIRE(top * most == model.product(top, most));
  REQUIRE(inverse(forward(f) * forward(g)) == h);

  dy::Poly out = g;
  multiply(out, f, out);
  REQUIRE(out == h);
  REQUIRE(dot(dy::Vector{f, most, g}, dy::Vector{g, most, f}) == 2 * h + most * most);
  REQUIRE(dot(forward(dy::Vector{f, top, g}), forward(dy::Vector{g, top, f})) ==
          forward(2 * h + top * top));
}

template <class Params>
void expect_same_as_compile_time() {
  using P = typename Params::Poly;
  const dy::Ring ring = dy::Ring::of<P>();
  INFO(name_of(ring));
  CHECK(ring.layers() == Params::layers);
  CHECK(ring.leaf_degree() == Params::leaf_degree);
  CHECK(ring.root() == Params::root);
  const P f = test::Seeded().poly<P>();
  rf::Spectrum<Params> s;
  rf::NTT<Params, Portable>::forward(s, f);

  dy::Poly g(ring);
  convert(g, f);
  CHECK(g == dy::Poly(ring, f));
  const dy::Spectrum t = forward(g);
  size_t equal = 0;
  for (size_t i = 0; i < P::n; ++i) equal += t.value(i) == s[i].value() ? 1U : 0U;
  CHECK(equal == P::n);

  dy::Spectrum converted(ring);
  convert(converted, s);
  CHECK(converted == t);
  rf::Spectrum<Params> back;
  convert(back, t);
  CHECK((back == s));
  P again;
  convert(again, inverse(t));
  CHECK(again == f);
}

BACKEND_TEST("a run-time spectrum equals the compile-time one") {
  expect_same_as_compile_time<rf::MlKemRing>();
  expect_same_as_compile_time<rf::MlDsaRing>();
  expect_same_as_compile_time<rf::NttruRing>();
  expect_same_as_compile_time<rf::Cyclic<64, 193>>();
  expect_same_as_compile_time<rf::Negacyclic<512, 17>>();
  expect_same_as_compile_time<rf::Negacyclic<8192, rf::largest_ntt_prime(8192, 49)>>();
  expect_same_as_compile_time<rf::Trinomial<96, rf::largest_ntt_prime(96, 62, Shape::trinomial)>>();
}

BACKEND_TEST("run-time transforms multiply as NTL does, for each class of q and degree of leaves") {
  test::Seeded random;
  for (const Shape shape : {Shape::negacyclic, Shape::cyclic, Shape::trinomial}) {
    for (size_t layers = 1; layers <= test::rounds(10, 14); ++layers) {
      const size_t n = size_t{shape == Shape::trinomial ? 3U : 1U} << layers;
      for (const int bits : {14, 25, 30, 50, 62}) {
        for (size_t fewer = 0; fewer < layers && fewer <= 4; ++fewer) {
          // Each large ring takes some of the degrees of leaves.
          if (layers > test::rounds(6, 14) && random() % (test::sampled ? 15 : 3) != 0) continue;
          const u64 q = rf::largest_prime_with_layers(n, layers - fewer, bits, shape);
          if (q == 0) continue;
          const dy::Ring ring = shaped_ring(shape, n, q);
          REQUIRE(ring.layers() == layers - fewer);
          REQUIRE((ring.route() == dy::Route::transform) == (ring.leaf_degree() <= 8));
          expect_products(ring);
        }
      }
    }
  }
}

BACKEND_TEST("every run-time ring multiplies as NTL does") {
  test::Seeded random;
  for (const u64 q : all_moduli) {
    for (const size_t n : {1U, 2U, 6U, 37U, 64U}) {
      if (test::sampled && random() % 3 != 0) continue;
      expect_products(dy::Ring::negacyclic(n, any(q)));
      expect_products(n % 2 == 0 ? dy::Ring::trinomial(n, any(q)) : dy::Ring::cyclic(n, any(q)));
      expect_products(dense_ring(n, q, random));
    }
    expect_products(ntru_prime_ring(43, q));
    expect_products(dy::Ring::quotient(std::vector<int>(67, 1), any(q)));
  }
  expect_products(dy::Ring::cyclic(509, 2048));
  expect_products(ntru_prime_ring(761, 4591));
  expect_products(ntru_prime_ring(761, 3));
  expect_products(dy::Ring::negacyclic(2048, 100));
  expect_products(ntru_prime_ring(300, 12289));
  expect_products(dense_ring(257, 8380417, random));
  expect_products(dy::Ring::quotient({0, 0, 0, 1}, 10));
  expect_products(dy::Ring::quotient({5, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 3, 1}, 1000));
}

BACKEND_TEST("run-time products of several passes agree with those of spectra") {
  test::Seeded random;
  for (const dy::Ring& ring :
       {dy::Ring::negacyclic(8192, 12289), dy::Ring::cyclic(32768, 12289),
        dy::Ring::negacyclic(4096, rf::largest_prime_with_layers(4096, 9, 62)),
        dy::Ring::cyclic(16384, rf::largest_prime_with_layers(16384, 13, 24, Shape::cyclic)),
        dy::Ring::trinomial(6144, rf::largest_prime_with_layers(6144, 10, 50, Shape::trinomial))}) {
    INFO(name_of(ring));
    REQUIRE(ring.route() == dy::Route::transform);
    const dy::Poly f = random_poly(ring, random);
    dy::Poly g = random_poly(ring, random);
    const dy::Poly expected = inverse(forward(f) * forward(g));
    multiply(g, f, g);
    REQUIRE((g == expected));
  }
}

TEST_CASE("the largest run-time rings multiply") {
  test::Seeded random;
  for (const dy::Ring& ring :
       {dy::Ring::negacyclic(dy::max_degree, rf::largest_ntt_prime(dy::max_degree, 50)),
        ntru_prime_ring(dy::max_degree, 2)}) {
    const dy::Poly f = random_poly(ring, random);
    dy::Poly g(ring, {3});
    g.set(ring.n() - 1, 1);
    REQUIRE((f * g == 3 * f + multiply_by_x(f, ring.n() - 1)));
  }
}

TEST_CASE("a run-time ring finds its own route, however it is written") {
  using dy::Route;
  CHECK(dy::Ring::quotient({1, 0, 0, 0, 1}, 17) == dy::Ring::negacyclic(4, 17));
  CHECK(dy::Ring::quotient({1, 0, 0, 0, 1}, 17).route() == Route::transform);
  CHECK(dy::Ring::quotient({18, 0, 0, -1, 0, 0, 1}, 19) != dy::Ring::trinomial(6, 19));
  CHECK(dy::Ring::quotient({20, 0, 0, 18, 0, 0, 1}, 19).layers() == 1);
  CHECK(ntru_prime_ring(761, 12289).route() == Route::longer_transform);
  CHECK(ntru_prime_ring(761, 4591).route() == Route::helper_primes);
  CHECK(dy::Ring::negacyclic(64, goldilocks).route() == Route::helper_primes);
  CHECK(dy::Ring::sparse({{-1, 0}, {1, 61}, {-3, 1}, {2, 1}}, 4591) == ntru_prime_ring(61, 4591));
  CHECK(ntru_prime_ring(61, 3).with_modulus(dy::two_to_64) == ntru_prime_ring(61, 0));
  CHECK(dy::Ring::sparse({{1, 61}, {-1, 1}, {-1, 0}}, ntru_prime_ring(2, 0).modulus()) ==
        ntru_prime_ring(61, 0));
  CHECK(std::string(to_string(Route::longer_transform)) == "longer transform");
  CHECK(dy::Ring::cyclic(8, 2) == dy::Ring::negacyclic(8, 2));
  CHECK(dy::Ring::negacyclic(2, dy::two_to_64).polynomial() == std::vector<u64>{1, 0, 1});
}

/// Every reduction that the bounds ask for is compiled, and makes the room that they count on.
template <class M>
void expect_sound_plans(u64 q) {
  using namespace rf::detail;
  INFO("q = " << q);
  const M m(q);
  bool sound = true;
  for (size_t layers = 1; layers <= max_layers; ++layers) {
    const Schedule<max_layers> schedule(m, layers, layers % 2 == 0);
    for (int place = 0; place <= static_cast<int>(Place::high); ++place) {
      for (size_t layer = 0; layer < layers; ++layer) {
        const Fit fit = schedule.at(static_cast<Place>(place), layer);
        sound = sound && fit.bound <= M::limit &&
                (!fit.needed() || (may_reduce<M>(static_cast<Place>(place), layer + 1 == layers) &&
                                   m.reduced(fit.bound) <= fit.room));
      }
    }
  }
  REQUIRE(sound);
  REQUIRE((!is_roomy<M> || q + max_layers * m.twiddled(M::limit) <= M::limit));

  // The same for the leaves, when they reduce all that they can.
  const Magnitude reduced = m.reduced(M::limit);
  const Magnitude operand = m.reduced(lazy_bound(q));
  const Magnitude wrapped = std::max<Magnitude>(operand, m.twiddled(operand));
  REQUIRE(reduced < q);
  REQUIRE(reduced + reduced <= M::limit);
  REQUIRE(m.twiddled(lazy_bound(q)) <= lazy_bound(q));
  if constexpr (std::same_as<M, model::Shoup64> || std::same_as<M, model::Double53>) {
    REQUIRE(reduced + m.folded(1, operand, wrapped) <= M::limit);
  } else {
    REQUIRE(m.folded(max_vector_leaf, operand, wrapped) <= M::limit);
  }
  REQUIRE(reduced + m.folded(1, q - 1, q / 2) <= M::limit);
}

TEST_CASE("the reductions of run-time rings suffice for every modulus of their class") {
  using namespace rf::detail;
  for (u64 q = 3; q < 1 << 14; q += 2) {
    if (rf::is_prime(q)) expect_sound_plans<model::Montgomery16>(q);
  }
  test::Seeded random;
  for (int bits = 15; bits <= 62; ++bits) {
    const u64 least = u64{1} << (bits - 1);
    for (size_t i = 0; i < test::rounds(8, 2000); ++i) {
      const u64 q = (i == 0 ? least : i == 1 ? 2 * least - 1 : least + random() % least) | 1;
      if (q < rough_from) expect_sound_plans<model::Shoup32<false>>(q);
      if (q >= rough_from && bits <= 30) expect_sound_plans<model::Rough32<true>>(q);
      if (bits > 30) expect_sound_plans<model::Shoup64>(q);
      if (bits > 30 && q < one_limb_below) expect_sound_plans<model::Double53>(q);
      if (q >= doubles_below) expect_sound_plans<model::Split64>(q);
      if (q >= one_limb_below) expect_sound_plans<model::Sums104>(q);
    }
  }
}

template <class T>
T entrywise(const dy::Matrix<T>& a, const dy::Matrix<T>& b, size_t i, size_t j) {
  T sum(a.ring());
  for (size_t k = 0; k < b.size(); ++k) sum += a[i][k] * b[k][j];
  return sum;
}

template <class T>
void expect_matrix_products(const typename T::Base& ring) {
  test::Seeded random;
  dy::Matrix<T> a(ring, 2, 3);
  dy::Matrix<T> b(ring, 3, 2);
  REQUIRE(dy::sample::uniform(a, random) == Status::ok);
  REQUIRE(dy::sample::uniform(b, random) == Status::ok);
  const dy::Matrix<T> c = a * b;
  for (size_t i = 0; i < 4; ++i) REQUIRE(c[i / 2][i % 2] == entrywise(a, b, i / 2, i % 2));
  const dy::Vector<T> v = transpose(b)[1];
  REQUIRE(a * v == transpose(c)[1]);
  REQUIRE(a[1] * b == c[1]);
  REQUIRE(dot(a[0], v) == c[0][1]);
  REQUIRE((v[0] * a)[1][2] == v[0] * a[1][2]);
  REQUIRE(a * v[0] == v[0] * a);
  REQUIRE(v * v[2] == dy::Vector{v[0] * v[2], v[1] * v[2], v[2] * v[2]});
  REQUIRE(inverse(forward(a) * forward(b)) == c);
  REQUIRE(forward(a) * v == a * v);

  REQUIRE(dy::Prepared(a) * b == c);
  REQUIRE(dy::Prepared(a) * v == a * v);
  REQUIRE(dy::Prepared(a[1]) * b == c[1]);
  REQUIRE(dot(dy::Prepared(a[0]), v) == c[0][1]);
  REQUIRE(dy::Prepared(v[0]) * a == v[0] * a);
  T out = v[1];
  REQUIRE(multiply(out, dy::Prepared(v[0]), out) == Status::ok);
  REQUIRE(out == v[0] * v[1]);
}

TEST_CASE("vectors, matrices and prepared operands multiply entry by entry") {
  for (const dy::Ring& ring : assorted_rings()) {
    INFO(name_of(ring));
    expect_matrix_products<dy::Poly>(ring);
  }
  expect_matrix_products<dy::RnsPoly>(dy::RnsRing(32, {193, 1000003, 562949953420609}));
}

BACKEND_TEST("a prepared operand is exact up to its bound, and refuses what exceeds it") {
  for (const u64 q : {u64{8}, u64{8192}, u64{1} << 32, goldilocks, u64{0}, u64{12289}}) {
    const dy::Ring ring = dy::Ring::cyclic(q == 0 ? 64 : 256, any(q));
    const dy::Poly most = filled(ring, [&](size_t) { return (q - 1) / 2 + 1; });
    const dy::Vector<dy::Poly> key{most, most, most, most};
    // Between them, these bounds fill every choice of helper primes to its last bit.
    for (int bits = 0; bits < 63 && u64{1} << bits < (q - 1) / 2; ++bits) {
      const i64 bound = i64{1} << bits;
      INFO("q = " << q << ", bound = " << bound);
      const dy::Prepared prepared(key, bound);
      dy::Poly g = filled(ring, [&](size_t) { return bits % 2 == 0 ? bound : -bound; });
      REQUIRE(dot(prepared, dy::Vector{g, g, g, g}) == 4 * Model(ring).product(most, g));

      dy::Vector<dy::Poly> over{g, g, g, g};
      over[bits % 4].set(bits, bits % 2 == 0 ? -bound - 1 : bound + 1);
      REQUIRE(multiply(g, prepared, over) == Status::out_of_range);
      REQUIRE(g == dy::Poly(ring));
      REQUIRE_THROWS_AS(dot(prepared, over), std::out_of_range);
    }
  }
}

}  // namespace
