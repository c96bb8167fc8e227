#include <ringfence/freivalds.hpp>

namespace rf = ringfence;

int main() {
  rf::Cocyclic<64>::PublicKey pk;
  rf::Cocyclic<64>::SecretKey sk;
  return rf::Cocyclic<64>::generate(pk, sk, rf::SystemRandom()) == rf::Status::ok ? 0 : 1;
}
