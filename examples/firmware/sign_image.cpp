// Runs on the build machine. Writes the secure-boot demo's files into the current folder: a new
// public key, an image, its signature, and the image with one bit changed.
#include <ringfence/ringfence.hpp>

#include "save.hpp"

namespace rf = ringfence;
using Dsa = rf::MlDsa65;

int main() {
  rf::SystemRandom random;
  Dsa::PublicKey pk;
  Dsa::SecretKey sk;
  Dsa::Signature signature;
  std::array<std::uint8_t, 20'000> image{};
  rf::Shake128::hash(image, "a stand-in for an application");
  const bool done = Dsa::generate(pk, sk, random) == rf::Status::ok &&
                    Dsa::sign(signature, image, "", sk, random) == rf::Status::ok &&
                    save("key.bin", pk.bytes()) && save("image.bin", image) &&
                    save("signature.bin", signature);
  image[12'345] ^= 1;
  return done && save("tampered.bin", image) ? 0 : 1;
}
