#include <ringfence/interop/ntl.hpp>
#include <ringfence/ringfence.hpp>

ringfence::Poly<4, 17> square(const ringfence::Poly<4, 17>& f);

int main() {
  const ringfence::Poly<4, 17> f{1, 2, 3};
  NTL::zz_p::init(17);
  NTL::zz_pX x;
  return to_ntl(x, square(f)) == ringfence::Status::ok && x[0] == 9 && square(f) == f * f ? 0 : 1;
}
