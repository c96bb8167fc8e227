#include "support/rings.hpp"

BACKEND_TEST("products equal NTL's for the smallest and largest prime of 3 to 32 bits") {
  NEED_BACKEND(TestType);
  test::for_each<3, 4, 5, 6, 7, 8>([]<int Bits> { test::require_width<TestType, 2, Bits>(); });
  []<int... i>(std::integer_sequence<int, i...>) {
    (test::require_width<TestType, (i < 6 ? 64 : 32), 9 + i>(), ...);
  }(std::make_integer_sequence<int, 24>{});
}
