#include "support/rings.hpp"

namespace shapes_test {

using test::require_all_products;

BACKEND_TEST("products equal NTL's in rings too small for a vector") {
  require_all_products<rf::Negacyclic<2, 3>>();
  require_all_products<rf::Negacyclic<2, 13>>();
  require_all_products<rf::Cyclic<4, 17>>();
  require_all_products<rf::Trinomial<6, 7>>();
  require_all_products<rf::Negacyclic<32, 193>>();
  require_all_products<rf::Negacyclic<16, 65537>>();
}

BACKEND_TEST("products equal NTL's with any number of layers") {
  test::for_each<0U, 1U, 2U, 3U, 4U, 5U, 6U>(
      []<std::size_t Layers> { require_all_products<rf::Negacyclic<256, 3329, Layers>>(); });
  require_all_products<rf::Negacyclic<128, rf::largest_ntt_prime(128, 45), 4>>();
  require_all_products<rf::Negacyclic<128, rf::largest_ntt_prime(128, 45), 2>>();
  require_all_products<rf::Cyclic<256, 257, 7>>();
  require_all_products<rf::Negacyclic<64, 65537, 5, 65537 - 255>>();
}

BACKEND_TEST("products equal NTL's in trinomial rings") {
  constexpr auto prime = [](int bits) {
    return rf::largest_ntt_prime(96, bits, rf::Shape::trinomial);
  };
  require_all_products<rf::NttruRing>();
  require_all_products<rf::Trinomial<384, 7681, 6>>();
  require_all_products<rf::Trinomial<192, 7681, 1>>();
  require_all_products<rf::Trinomial<96, prime(30)>>();
  require_all_products<rf::Trinomial<96, prime(50)>>();
  require_all_products<rf::Trinomial<96, prime(62)>>();
}

}  // namespace shapes_test
