// The schemes with all their kernels unoptimised, as in a user's debug build.
#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "compiled/nttru.hpp"
#include "support/test.hpp"
#include "support/transcript.hpp"

namespace debug_test {

TEMPLATE_TEST_CASE("back ends agree", "", compiled::CheckedMlKem<512>, compiled::CheckedMlKem<1024>,
                   compiled::CheckedMlDsa<44>, compiled::CheckedMlDsa<87>,
                   compiled::CheckedNttru<rf::suite::Sha2Aes>) {
  CHECK(test::back_ends_agree<TestType>());
}

}  // namespace debug_test
