// ML-DSA-65 from key bytes, so `load` is counted.
#include <ringfence/schemes/ml_dsa.hpp>

#include "marks.hpp"

namespace rf = ringfence;

namespace {

template <class Dsa>
void count_dsa(const char* column) {
  constexpr rf::Status ok = rf::Status::ok;
  bench::Coins coins;
  typename Dsa::PublicKey pk;
  typename Dsa::PublicKey loaded_pk;
  typename Dsa::SecretKey sk;
  typename Dsa::SecretKey loaded_sk;
  typename Dsa::Signature signature;
  const std::array<std::uint8_t, 32> message{};
  for (int i = 0; i < bench::keys; ++i) {
    bench::count("ML-DSA-65 generate", column, [&] { return Dsa::generate(pk, sk, coins) == ok; });
    bench::count("ML-DSA-65 sign", column, [&] {
      return loaded_sk.load(sk.bytes()) == ok &&
             Dsa::sign(signature, message, "", loaded_sk, coins) == ok;
    });
    bench::count("ML-DSA-65 verify", column, [&] {
      return loaded_pk.load(pk.bytes()) == ok &&
             Dsa::verify(signature, message, "", loaded_pk) == ok;
    });
  }
}

}  // namespace

int main() {
  (void)rf::backend::Auto::name();  // so that asking the CPU is not counted
  count_dsa<rf::MlDsa65>("plain");
  count_dsa<rf::checked::MlDsa65>("checked");
}
