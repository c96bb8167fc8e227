// The tool's ML-DSA, always hardened against faults.
#include "scheme_key.hpp"

std::unique_ptr<cli::Key> cli::make_dsa_key(const rf::der::Algorithm& algorithm) {
  return make_one_of<DsaKeyOf<rf::hardened::MlDsa44>, DsaKeyOf<rf::hardened::MlDsa65>,
                     DsaKeyOf<rf::hardened::MlDsa87>>(algorithm);
}
