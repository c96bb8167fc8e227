#include "support/rings.hpp"

using test::require_all_products;

BACKEND_TEST("products equal NTL's in rings too small for a vector") {
  NEED_BACKEND(TestType);
  require_all_products<rf::Negacyclic<2, 3>, TestType>();
  require_all_products<rf::Negacyclic<2, 13>, TestType>();
  require_all_products<rf::Cyclic<4, 17>, TestType>();
  require_all_products<rf::Trinomial<6, 7>, TestType>();
  require_all_products<rf::Negacyclic<32, 193>, TestType>();
  require_all_products<rf::Negacyclic<16, 65537>, TestType>();
}

BACKEND_TEST("products equal NTL's with any number of layers") {
  NEED_BACKEND(TestType);
  test::for_each<0U, 1U, 2U, 3U, 4U, 5U, 6U>([]<std::size_t Layers> {
    require_all_products<rf::Negacyclic<256, 3329, Layers>, TestType>();
  });
  require_all_products<rf::Negacyclic<128, rf::largest_ntt_prime(128, 45), 4>, TestType>();
  require_all_products<rf::Negacyclic<128, rf::largest_ntt_prime(128, 45), 2>, TestType>();
  require_all_products<rf::Cyclic<256, 257, 7>, TestType>();
  require_all_products<rf::Negacyclic<64, 65537, 5, 65537 - 255>, TestType>();
}

BACKEND_TEST("products equal NTL's in trinomial rings") {
  NEED_BACKEND(TestType);
  constexpr auto prime = [](int bits) {
    return rf::largest_ntt_prime(96, bits, rf::Shape::trinomial);
  };
  require_all_products<rf::NttruRing, TestType>();
  require_all_products<rf::Trinomial<384, 7681, 6>, TestType>();
  require_all_products<rf::Trinomial<192, 7681, 1>, TestType>();
  require_all_products<rf::Trinomial<96, prime(30)>, TestType>();
  require_all_products<rf::Trinomial<96, prime(50)>, TestType>();
  require_all_products<rf::Trinomial<96, prime(62)>, TestType>();
}
