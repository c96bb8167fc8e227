// An image that does nothing but decapsulate, in which there must be no division at all.
#include <ringfence/schemes/ml_kem.hpp>

namespace rf = ringfence;

template <class Kem>
bool decapsulate() {
  static typename Kem::SecretKey sk;
  static typename Kem::Ciphertext ciphertext;
  static rf::SharedSecret secret;
  rf::detail::touch(&sk);
  rf::detail::touch(&ciphertext);
  return Kem::decapsulate(secret, ciphertext, sk) == rf::Status::ok;
}

int main() {
  return decapsulate<rf::MlKem512>() && decapsulate<rf::checked::MlKem768>() &&
                 decapsulate<rf::MlKem1024>() && decapsulate<rf::hardened::MlKem512>()
             ? 0
             : 1;
}
