#include "support/memory.hpp"
#include "support/test.hpp"

namespace ntt_memory_test {

TEST_CASE("a product allocates only above 64 KB of scratch") {
  const auto product = []<class Ring>(Ring) {
    static typename Ring::Poly f;
    return test::measure([] {
      rf::NTT<Ring>::multiply(f, f, f);
      return rf::CheckedNTT<rf::NTT<Ring>>::multiply(f, f, f);
    });
  };
  const test::Use small = product(rf::Negacyclic<8192, 65537>{});
  CHECK((small.status == Status::ok && small.allocations == 0));
  const test::Use large = product(rf::Negacyclic<1 << 17, 786433>{});
  CHECK((large.status == Status::ok && large.allocations > 0 && large.stack < 64 * 1024));
  static rf::Poly<256, 8192> f;
  CHECK(test::fits("*", 64, [] { return (f *= f) == f ? Status::ok : Status::out_of_range; }));
}

}  // namespace ntt_memory_test
