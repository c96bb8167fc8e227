// The tool's ML-KEM, always hardened against faults.
#include "scheme_key.hpp"

std::unique_ptr<cli::Key> cli::make_kem_key(const rf::der::Algorithm& algorithm) {
  return make_one_of<KemKeyOf<rf::hardened::MlKem512>, KemKeyOf<rf::hardened::MlKem768>,
                     KemKeyOf<rf::hardened::MlKem1024>>(algorithm);
}
