// One program of this file twice: built for AVX2 as WIDE, and for any x86-64. Only the second runs.
#include <ringfence/ringfence.hpp>

namespace rf = ringfence;

#ifdef WIDE
[[gnu::used]] int wide_main() {
#else
int main() {
#endif
  using Kem = rf::checked::MlKem512;
  Kem::PublicKey pk;
  Kem::SecretKey sk;
  Kem::Ciphertext ciphertext;
  rf::SharedSecret sent;
  rf::SharedSecret received;
  rf::SystemRandom random;
  const rf::Poly<64, 7681> f{1, 2, 3};
  const bool ok = Kem::generate(pk, sk, random) == rf::Status::ok &&
                  Kem::encapsulate(ciphertext, sent, pk, random) == rf::Status::ok &&
                  Kem::decapsulate(received, ciphertext, sk) == rf::Status::ok;
  return ok && sent == received && f * f == schoolbook(f, f) ? 0 : 1;
}
