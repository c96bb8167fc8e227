// The schedules of reductions rest on the bounds that the models state. This tests the statements.
#include "support/test.hpp"

#define RINGFENCE_KERNELS "ntt/lanes_probe.inl"
#include <ringfence/arch/instantiate.inl>

namespace lanes_test {

BACKEND_TEST("each lane's arithmetic stays within its model's bounds") {
  // At each end of each kind of lane. The bounds need q to be odd, not prime.
  test::for_each<3ULL, 3329ULL, 10923ULL, 12289ULL, 13109ULL, 16383ULL, 16385ULL, 40961ULL,
                 8380417ULL, (1ULL << 25) - 1, (1ULL << 25) + 1, (1ULL << 28) + 1, (1ULL << 29) - 1,
                 (1ULL << 29) + 1, (1ULL << 30) - 1, (1ULL << 30) + 1, (1ULL << 31) - 1,
                 (1ULL << 47) - 1, (1ULL << 49) - 1, (1ULL << 50) - 1, (1ULL << 50) + 1,
                 (1ULL << 51) - 1, (1ULL << 51) + 1, (1ULL << 61) + 1, (1ULL << 62) - 1>(
      []<std::uint64_t Q> {
        INFO("q = " << Q);
        test::Seeded random;
        CHECK(rf::detail::dispatch<Auto>([&](auto isa) {
                return count_violations<Q>(isa, random, test::rounds(10'000, 2'000'000));
              }) == 0);
      });
}

}  // namespace lanes_test
