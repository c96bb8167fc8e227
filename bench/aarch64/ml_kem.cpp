// ML-KEM-768 from key bytes, so `load` is counted.
#include <ringfence/schemes/ml_kem.hpp>

#include "marks.hpp"

namespace rf = ringfence;

namespace {

template <class Kem>
void count_kem(const char* column) {
  constexpr rf::Status ok = rf::Status::ok;
  bench::Coins coins;
  typename Kem::PublicKey pk;
  typename Kem::PublicKey loaded_pk;
  typename Kem::SecretKey sk;
  typename Kem::SecretKey loaded_sk;
  typename Kem::Ciphertext ct;
  typename Kem::SharedSecret sent;
  typename Kem::SharedSecret received;
  for (int i = 0; i < bench::keys; ++i) {
    bench::count("ML-KEM-768 generate", column, [&] { return Kem::generate(pk, sk, coins) == ok; });
    bench::count("ML-KEM-768 encapsulate", column, [&] {
      return loaded_pk.load(pk.bytes()) == ok && Kem::encapsulate(ct, sent, loaded_pk, coins) == ok;
    });
    bench::count("ML-KEM-768 decapsulate", column, [&] {
      return loaded_sk.load(sk.bytes()) == ok && Kem::decapsulate(received, ct, loaded_sk) == ok;
    });
    if (sent != received) std::exit(1);
  }
}

}  // namespace

int main() {
  (void)rf::backend::Auto::name();  // so that asking the CPU is not counted
  count_kem<rf::MlKem768>("plain");
  count_kem<rf::checked::MlKem768>("checked");
}
