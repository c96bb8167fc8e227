// Runs on the build machine. Writes the secure-boot demo's files into the current folder: a new
// public key, an image, its signature, the image with one bit changed, and a short message with
// its signature.
#include <ringfence/ringfence.hpp>

#include "save.hpp"

namespace rf = ringfence;
using Dsa = rf::MlDsa65;

int main() {
  rf::SystemRandom random;
  Dsa::PublicKey pk;
  Dsa::SecretKey sk;
  Dsa::Signature signature;
  Dsa::Signature note_signature;
  const rf::ByteView note = "A message for a part with little flash";
  std::array<std::uint8_t, 20'000> image{};
  rf::Shake128::hash(image, "a stand-in for an application");
  if (Dsa::generate(pk, sk, random) != rf::Status::ok ||
      Dsa::sign(signature, image, "", sk, random) != rf::Status::ok ||
      Dsa::sign(note_signature, note, "", sk, random) != rf::Status::ok) {
    return 1;
  }
  auto tampered = image;
  tampered[12'345] ^= 1;
  const bool saved = save({{"key.bin", pk.bytes()},
                           {"image.bin", image},
                           {"signature.bin", signature},
                           {"tampered.bin", tampered},
                           {"note.bin", note},
                           {"note_signature.bin", note_signature}});
  return saved ? 0 : 1;
}
