// The tool's ML-DSA, always with fault checks.
#include "scheme_key.hpp"

std::unique_ptr<cli::Key> cli::make_dsa_key(const rf::der::Algorithm& algorithm) {
  return make_one_of<DsaKeyOf<rf::checked::MlDsa44>, DsaKeyOf<rf::checked::MlDsa65>,
                     DsaKeyOf<rf::checked::MlDsa87>>(algorithm);
}
