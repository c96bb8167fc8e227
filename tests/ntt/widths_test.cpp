#include "support/rings.hpp"

namespace widths_test {

/// Each width has its own schedule of reductions, but its use of memory depends only on the kind of
/// lane. So sanitizers, which double the time to compile, get the widths at which that kind
/// changes.
constexpr bool is_tested(int bits) {
  constexpr std::array edges{3, 8, 9, 14, 15, 16, 17, 30, 31, 32, 33, 47, 48, 50, 51, 52, 62};
  return !test::sanitized || std::ranges::count(edges, bits) > 0;
}

/// The smallest and the largest prime of `Bits` bits.
template <int Bits>
void require_width() {
  if constexpr (is_tested(Bits)) {
    constexpr std::size_t n = Bits <= 8    ? 2
                              : Bits <= 14 ? 64
                              : Bits <= 32 ? 32
                                           : test::rounds(16, 1024);
    constexpr auto smallest = rf::smallest_ntt_prime(n, rf::Shape::negacyclic, 1ULL << (Bits - 1));
    constexpr auto largest = rf::largest_ntt_prime(n, Bits);
    static_assert(std::bit_width(smallest) == Bits && smallest <= largest);
    test::require_fused_products<rf::Negacyclic<n, smallest>>();
    test::require_fused_products<rf::Negacyclic<n, largest>>();
  }
}

BACKEND_TEST("products equal NTL's for the smallest and largest prime of 3 to 62 bits") {
  []<int... i>(std::integer_sequence<int, i...>) {
    (require_width<3 + i>(), ...);
  }(std::make_integer_sequence<int, 60>{});
}

}  // namespace widths_test
