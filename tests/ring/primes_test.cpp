#include "support/test.hpp"

namespace primes_test {

TEST_CASE("is_prime agrees with a sieve, and sees through pseudoprimes") {
  std::vector<bool> composite(30'000);
  for (std::size_t n = 0; n < composite.size(); ++n) {
    REQUIRE(rf::is_prime(n) == (n > 1 && !composite[n]));
    for (std::size_t m = 2 * n; n > 1 && m < composite.size(); m += n) composite[m] = true;
  }
  STATIC_REQUIRE((rf::is_prime((1ULL << 61) - 1) && rf::is_prime(~0ULL - 58)));
  STATIC_REQUIRE((!rf::is_prime(3215031751) && !rf::is_prime(3825123056546413051)));
  STATIC_REQUIRE(!rf::is_prime(4294967291ULL * 4294967291ULL));
}

TEST_CASE("NTT primes are found by size and by width") {
  STATIC_REQUIRE((rf::smallest_ntt_prime(256) == 7681 && rf::smallest_ntt_prime(1024) == 12289));
  STATIC_REQUIRE(rf::smallest_ntt_prime(4096) == 40961);
  STATIC_REQUIRE(rf::smallest_ntt_prime(256, rf::Shape::cyclic) == 257);
  STATIC_REQUIRE(rf::smallest_ntt_prime(768, rf::Shape::trinomial) == 769);
  STATIC_REQUIRE(rf::smallest_ntt_prime(256, rf::Shape::negacyclic, 7681) == 7681);
  STATIC_REQUIRE(rf::smallest_ntt_prime(256, rf::Shape::negacyclic, 7682) == 10753);
  STATIC_REQUIRE(
      (rf::largest_ntt_prime(4096, 23) == 8380417 && rf::largest_ntt_prime(256, 13) == 7681));
  STATIC_REQUIRE((rf::largest_ntt_prime(256, 12) == 0 && rf::largest_ntt_prime(256, 63) == 0));
  STATIC_REQUIRE(rf::smallest_ntt_prime(0) == 0);
}

TEST_CASE("roots have the order asked for, and the standards' rings have theirs") {
  STATIC_REQUIRE((rf::MlKemRing::root == 17 && rf::MlKemRing::layers == 7));
  STATIC_REQUIRE((rf::MlDsaRing::root == 1753 && rf::MlDsaRing::layers == 8));
  STATIC_REQUIRE((rf::NttruRing::root == 20 && rf::NttruRing::leaf_degree == 3));
  STATIC_REQUIRE(rf::Negacyclic<8192, 65537>::root == 81);  // 3^4
  STATIC_REQUIRE((rf::root_of_unity(512, 3329) == 0 && rf::root_of_unity(2, 15) == 0));
  for (std::uint64_t order = 1; order < 241; ++order) {
    std::uint64_t smallest = 0;
    for (std::uint64_t x = 240; x > 0; --x) {
      std::uint64_t steps = 1;
      for (std::uint64_t y = x; y != 1; y = y * x % 241) ++steps;
      if (steps == order) smallest = x;
    }
    REQUIRE(rf::smallest_root_of_unity(order, 241) == smallest);
    REQUIRE(rf::has_order(rf::root_of_unity(order, 241), order, 241) == (smallest != 0));
  }
}

}  // namespace primes_test
