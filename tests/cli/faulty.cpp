// Makes a build of the tool that glitches in the engine's call n, if its environment has GLITCH=n.
#include <cstdlib>

#include "../../examples/cli/scheme_key.hpp"
#include "support/glitching.hpp"

namespace {

template <class Key>
std::unique_ptr<cli::Key> armed() {
  if (const char* call = std::getenv("GLITCH")) test::Glitch::arm(std::strtoul(call, nullptr, 10));
  return std::make_unique<Key>();
}

}  // namespace

std::unique_ptr<cli::Key> cli::make_kem_key(const rf::der::Algorithm& /*algorithm*/) {
  return armed<KemKeyOf<rf::hardened::MlKem<512, test::GlitchingEither<rf::MlKemRing>>>>();
}

std::unique_ptr<cli::Key> cli::make_dsa_key(const rf::der::Algorithm& /*algorithm*/) {
  return armed<DsaKeyOf<rf::hardened::MlDsa<44, test::GlitchingEither<rf::MlDsaRing>>>>();
}
