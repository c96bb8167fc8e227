#include <list>

#include "support/rings.hpp"

namespace poly_test {

TEST_CASE("a polynomial is a value") {
  using P = rf::Poly<4, 17>;
  STATIC_REQUIRE((std::regular<P> && std::ranges::contiguous_range<P>));
  constexpr P f{1, 2, -3};
  STATIC_REQUIRE((f + f == 2 * f && f - f == P{} && -f == f * 16 && f != P{1, 2, -3, 1}));
  STATIC_REQUIRE(schoolbook(f, P{0, 0, 1}) == P{3, 0, 1, 2});
  CHECK(test::values_of(f) == test::Values{1, 2, 14, 0});
  CHECK(P(std::list{1, 2, 14}) == f);
  CHECK(P(std::views::iota(1, 4)) == P{1, 2, 3});
  CHECK(P(f.begin(), f.begin() + 2) == P{1, 2});
}

TEST_CASE("terms of high degree are reduced by the ring's polynomial") {
  const std::vector x7{0, 0, 0, 0, 0, 0, 0, 1};
  CHECK(rf::Poly<4, 17>(x7) == rf::Poly<4, 17>{0, 0, 0, -1});
  CHECK(rf::Cyclic<4, 17>::Poly(x7) == rf::Cyclic<4, 17>::Poly{0, 0, 0, 1});
  CHECK(rf::Trinomial<6, 17>::Poly(x7) == rf::Trinomial<6, 17>::Poly{0, -1, 0, 0, 1});
}

TEST_CASE("sums are right when q fills its word") {
  test::for_each<255ULL, 256ULL, 65535ULL, 65536ULL, (1ULL << 32) - 1, 1ULL << 32,
                 (1ULL << 62) - 1>([]<std::uint64_t Q> {
    using P = rf::Poly<64, Q>;
    for (const auto& [a, b] : test::hard_operands(64, Q)) {
      const P sum = P(a) + P(b);
      const P rest = P(b) - P(a);
      for (std::size_t i = 0; i < 64; ++i) {
        REQUIRE((sum[i].value() == (a[i] + b[i]) % Q && rest[i].value() == (b[i] + Q - a[i]) % Q));
      }
    }
  });
}

TEST_CASE("the schoolbook product equals NTL's") {
  const auto require = []<class P>(const P&) {
    test::require_products<P>([](P& h, const P& f, const P& g) { h = schoolbook(f, g); });
  };
  require(rf::Poly<32, (1ULL << 62) - 1>{});
  require(rf::Cyclic<32, 2>::Poly{});
  require(rf::Trinomial<48, 7681>::Poly{});
}

TEST_CASE("a large polynomial lives on the heap and moves cheaply") {
  using P = rf::Poly<1 << 17, 786433>;
  STATIC_REQUIRE((sizeof(P) == sizeof(void*) && std::is_nothrow_move_constructible_v<P>));
  STATIC_REQUIRE(sizeof(rf::Poly<16384, 65537>) == 65536);
  P f{1, 2, 3};
  const P copy = f;
  const auto* memory = f.data();
  const P moved = std::move(f);
  CHECK((moved.data() == memory && moved == copy && copy.data() != memory));
  CHECK(f == P{});  // NOLINT(bugprone-use-after-move): it stays usable
  f += copy;
  CHECK(f == copy);
}

}  // namespace poly_test
