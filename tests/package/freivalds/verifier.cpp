#include <ringfence/freivalds/verifier.hpp>

#if defined(NTL_VERSION) || defined(EIGEN_WORLD_VERSION) || defined(__GNU_MP__)
#error "The verifier's header brought in another library."
#endif

namespace rf = ringfence;

int main() {
  static const rf::FreivaldsVerifier<rf::Cocyclic<1280>> verifier;
  return verifier.verify("", "") == rf::Status::key_not_set ? 0 : 1;
}
