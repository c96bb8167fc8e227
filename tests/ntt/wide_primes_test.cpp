#include "support/rings.hpp"

BACKEND_TEST("products equal NTL's for the smallest and largest prime of 33 to 62 bits") {
  NEED_BACKEND(TestType);
  []<int... i>(std::integer_sequence<int, i...>) {
    (test::require_width<TestType, test::rounds(16, 1024), 33 + i>(), ...);
  }(std::make_integer_sequence<int, 30>{});
}
