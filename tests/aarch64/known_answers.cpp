// Known answers on Neon, as a user builds it, and what the other back ends' names mean here.
#include <string_view>

#include <ringfence/schemes/self_test.hpp>

#include "release/expect.hpp"

namespace {

template <class Backend>
std::string_view set_of() {
  return rf::detail::dispatch<Backend>([](auto isa) { return isa.name; });
}

}  // namespace

int main() {
  using namespace rf::backend;
  EXPECT(Neon::available() && !Avx2::available() && !Avx512::available() && !CortexM4::available());
  EXPECT(set_of<Auto>() == "Neon" && set_of<Avx2>() == "Neon" && set_of<Avx512>() == "Neon");
  EXPECT(set_of<CortexM4>() == "Portable");
  EXPECT_OK(rf::self_test<rf::MlKem768>());
  EXPECT_OK(rf::self_test<rf::MlDsa65>());
}
