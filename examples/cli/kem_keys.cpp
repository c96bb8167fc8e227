// The tool's ML-KEM, always with fault checks.
#include "scheme_key.hpp"

std::unique_ptr<cli::Key> cli::make_kem_key(const rf::der::Algorithm& algorithm) {
  return make_one_of<KemKeyOf<rf::checked::MlKem512>, KemKeyOf<rf::checked::MlKem768>,
                     KemKeyOf<rf::checked::MlKem1024>>(algorithm);
}
