// The Neon back end, which may be named on any machine.
#include <string_view>

#include <ringfence/ntt/ntt.hpp>

#include "expect.hpp"

int main() {
  using Neon = rf::backend::Neon;
  using Ring = rf::Negacyclic<64, 257>;
  Ring::Poly h;
  rf::NTT<Ring, Neon>::multiply(h, Ring::Poly{0, 1}, Ring::Poly{1, 2});
  EXPECT(h == Ring::Poly{0, 1, 2});
  EXPECT(std::string_view(Neon::name()) == "Neon");
  EXPECT(Neon::available() == (std::string_view(rf::backend::Auto::name()) == "Neon"));
}
