// No parameter drops the sign or the top of an integer, and no bound wraps around.
#include "support/test.hpp"

namespace integers_test {

using u64 = std::uint64_t;
constexpr __uint128_t two_to_64 = __uint128_t{1} << 64;

TEST_CASE("a power of X may be negative, or of any width") {
  using P = rf::Trinomial<6, 17>::Poly;  // X has order 18, which does not divide 2^64
  const auto power = [](auto degree) {
    P f;
    f.add_term(degree, 1);
    return f;
  };
  const auto image = [](auto k) {
    P f{0, 1};
    REQUIRE(automorphism(f, f, k) == Status::ok);
    return f;
  };
  enum { back = -1 };
  CHECK(schoolbook(power(-1), power(1)) == P{1});
  CHECK(power(back) == power(17));
  CHECK(power(two_to_64) == power(16));
  CHECK(power(-static_cast<__int128_t>(two_to_64)) == power(2));
  CHECK(power(~__uint128_t{0}) == power(static_cast<int>(~__uint128_t{0} % 18)));
  CHECK(image(~u64{0} - 2) == power(13));
  CHECK(image(two_to_64 + 1) == power(17));
  CHECK(image(-5) == power(13));
}

TEST_CASE("the functions on primes take their arguments whole") {
  STATIC_REQUIRE((rf::is_prime(~u64{0} - 58) && !rf::is_prime(-59)));
  STATIC_REQUIRE((rf::is_prime(__uint128_t{3}) && !rf::is_prime(two_to_64 + 3)));
  STATIC_REQUIRE(rf::smallest_ntt_prime(256, rf::Shape::negacyclic, -1) == 7681);
  STATIC_REQUIRE(rf::smallest_ntt_prime(256, rf::Shape::negacyclic, two_to_64) == 0);
  STATIC_REQUIRE(rf::smallest_ntt_prime(two_to_64 + 256) == 0);
  STATIC_REQUIRE(rf::largest_ntt_prime(256, (u64{1} << 32) + 14) == 0);
  STATIC_REQUIRE(rf::root_of_unity(two_to_64 + 256, 3329) == 0);
  STATIC_REQUIRE(rf::smallest_root_of_unity(256, two_to_64 + 3329) == 0);
  STATIC_REQUIRE((rf::has_order(-1, 2, 3329) && rf::has_order(two_to_64 * 3329 + 17, 256, 3329)));
  STATIC_REQUIRE(!rf::has_order(17, 256, two_to_64 + 3329));
  CHECK(std::ranges::all_of(std::array{2, 3329}, rf::is_prime));
}

TEST_CASE("no two nonces give one stream") {
  const auto start = [](rf::SeededRandom random) {
    std::array<std::uint8_t, 16> bytes{};
    random.fill(bytes);
    return bytes;
  };
  std::array starts{start({"seed", 0}),       start({"seed", 65535}),
                    start({"seed", 65536}),   start({"seed", -1}),
                    start({"seed", ~u64{0}}), start({"seed", two_to_64}),
                    start({"seed", -65536}),  start({"seed", ~__uint128_t{0}})};
  std::ranges::sort(starts);
  CHECK(std::ranges::adjacent_find(starts) == starts.end());
  CHECK(start({"seed", u64{0x6362}}) == start(rf::SeededRandom("seedbc")));
}

TEST_CASE("a bound that does not fit 64 bits stays too large") {
  using namespace rf::detail;
  constexpr Magnitude half = u64{1} << 63;
  constexpr u64 unbounded = Magnitude::unbounded;
  STATIC_REQUIRE((half + 1 == (u64{1} << 63) + 1 && half + half == unbounded));
  STATIC_REQUIRE(
      (3 * Magnitude{5} == 15 && 2 * half == unbounded && (half * half >> 63) == unbounded));
  STATIC_REQUIRE((scaled(half, 4, 2) == half + 1 && scaled(half, 4, 1) == unbounded));
  STATIC_REQUIRE(scaled(half + half, 1, 64) == unbounded);
  STATIC_REQUIRE((half.room_under(5) == 0 && Magnitude{2}.room_under(5) == 3));
}

template <class Model>
void require_growing_bounds(u64 q) {
  const Model model(q);
  const u64 word = rf::detail::lazy_bound(q);
  u64 before = 0;
  for (u64 terms = 1; terms < ~u64{0} / 2; terms += terms / 16 + 1) {
    const u64 bound = model.folded(terms, word, word);
    REQUIRE(bound >= std::exchange(before, bound));
  }
  CHECK(before > Model::limit);
}

TEST_CASE("in every model, a sum of more products has no smaller bound") {
  using namespace rf::detail::model;
  require_growing_bounds<Montgomery16>(12289);
  require_growing_bounds<Shoup32<true>>((1U << 30) - 1);
  require_growing_bounds<Shoup64>((1ULL << 62) - 1);
  require_growing_bounds<Split64>((1ULL << 50) + 1);
  require_growing_bounds<Double53>((1ULL << 51) - 1);
  require_growing_bounds<Sums52>((1ULL << 51) - 1);
  require_growing_bounds<Sums104>((1ULL << 62) - 1);
}

}  // namespace integers_test
