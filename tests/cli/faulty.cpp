// Makes a build of the tool that goes wrong as its environment says: GLITCH=n in the engine's
// call n, NO_RANDOM in the random source, DISK_FULL=n in file n, and NO_RENAME=n in rename n.
#include <sys/types.h>

#include <cerrno>
#include <cstdlib>

#include "../../examples/cli/scheme_key.hpp"
#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "support/glitching.hpp"

namespace {

bool is_call(const char* variable, unsigned long number) {
  const char* text = std::getenv(variable);
  return text != nullptr && std::strtoul(text, nullptr, 10) == number;
}

int fail_with(int error) {
  errno = error;
  return -1;
}

template <class Key>
std::unique_ptr<cli::Key> armed() {
  if (const char* call = std::getenv("GLITCH")) test::Glitch::arm(std::strtoul(call, nullptr, 10));
  return std::make_unique<Key>();
}

}  // namespace

std::unique_ptr<cli::Key> cli::make_kem_key(const rf::der::Algorithm& /*algorithm*/) {
  return armed<KemKeyOf<compiled::MlKem<512, test::CheckedGlitching<rf::MlKemRing>>>>();
}

std::unique_ptr<cli::Key> cli::make_dsa_key(const rf::der::Algorithm& /*algorithm*/) {
  return armed<DsaKeyOf<compiled::MlDsa<44, test::CheckedGlitching<rf::MlDsaRing>>>>();
}

// The linker's --wrap sends the tool's calls here.
extern "C" {

ssize_t __real_getrandom(void* out, std::size_t size, unsigned flags);
ssize_t __wrap_getrandom(void* out, std::size_t size, unsigned flags) {
  return std::getenv("NO_RANDOM") != nullptr ? fail_with(EIO) : __real_getrandom(out, size, flags);
}

int __real_fsync(int file);
int __wrap_fsync(int file) {
  static unsigned long calls = 0;
  return is_call("DISK_FULL", calls++) ? fail_with(ENOSPC) : __real_fsync(file);
}

int __real_rename(const char* from, const char* to);
int __wrap_rename(const char* from, const char* to) {
  static unsigned long calls = 0;
  return is_call("NO_RENAME", calls++) ? fail_with(EIO) : __real_rename(from, to);
}
}
