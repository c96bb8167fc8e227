// The known-answer self-tests.
#include <ringfence/schemes/self_test.hpp>

#include "expect.hpp"

int main() {
  EXPECT_OK(rf::self_test<rf::hardened::MlKem512>());
  EXPECT_OK(rf::self_test<rf::hardened::MlDsa44>());
  EXPECT_OK(rf::self_test_verification<rf::hardened::MlDsa44>());
}
