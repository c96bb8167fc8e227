// A hardened ML-KEM-768 exchange. Build with -DHARDWARE_RANDOM to use the chip's generator.
#include <ringfence/ringfence.hpp>

#include "random.hpp"

namespace rf = ringfence;
using Kem = rf::hardened::MlKem768;

namespace {

Kem::PublicKey pk;
Kem::SecretKey sk;
Kem::Ciphertext ciphertext;
Kem::SharedSecret sent;
Kem::SharedSecret received;
static_assert(sizeof pk + sizeof sk + sizeof ciphertext + sizeof sent <= 9 * 1024);

void step(const char* label, rf::Status status) {
  board_report(status == rf::Status::ok ? label : to_string(status));
  if (status != rf::Status::ok) board_exit(1);
}

}  // namespace

int main() {
#ifdef HARDWARE_RANDOM
  HardwareRandom random;
#else
  FixedSeed random;
#endif
  board_report("ML-KEM-768 with fault checks on");
  step("Generated a key", Kem::generate(pk, sk, random));
  step("Encapsulated", Kem::encapsulate(ciphertext, sent, pk, random));
  step("Decapsulated", Kem::decapsulate(received, ciphertext, sk));
  if (sent != received) return 1;
  board_print("Both sides have the same secret.\n");
}
