// Verifies a full-size Fiat–Shamir signature, whose expanded key is larger than this chip's RAM and
// flash together. Build with -DHARDWARE_RANDOM to use the chip's generator.
#include <ringfence/freivalds/verifier.hpp>

#include "random.hpp"

namespace rf = ringfence;

/// From payload.S. The key is in flash only in place of a link that it would arrive on.
struct Blob {
  rf::Bytes bytes() const { return {first, size}; }
  const std::uint8_t* first;
  std::uint32_t size;
};
extern "C" const Blob boot_public_key, boot_image, boot_signature;

namespace {

using Verifier = rf::FreivaldsVerifier<rf::FiatShamir<1088>>;
Verifier verifier;
std::array<std::uint8_t, Verifier::signature_size> signature;

void show(const char* label, std::size_t bytes) {
  board_print(label);
  board_print_number(bytes);
  board_print(" bytes\n");
}

void step(const char* label, rf::Status status, rf::Status expected) {
  board_report(status == expected ? label : to_string(status));
  if (status != expected) board_exit(1);
}

}  // namespace

int main() {
#ifdef HARDWARE_RANDOM
  HardwareRandom random;
#else
  FixedSeed random;
#endif
  show("RAM and flash:  ", (128 + 1024) * 1024);
  show("Expanded key:   ", 1088 * (1088 + 256) * 23 / 8);
  show("Compressed key: ", Verifier::size);
  board_report("FiatShamir<1088>");

  rf::Bytes rest = boot_public_key.bytes();
  const auto receive = [&rest](rf::MutableBytes room) {
    const std::size_t count = std::min<std::size_t>({room.size(), rest.size(), 64});
    std::copy_n(rest.begin(), count, room.begin());
    rest = rest.subspan(count);
    return count;
  };
  step("Compressed the key as it arrived, 64 bytes at a time",
       verifier.compress_stream(receive, random), rf::Status::ok);

  const rf::Bytes message = boot_image.bytes();
  step("Accepted the signature", verifier.verify(boot_signature.bytes(), message), rf::Status::ok);
  std::copy_n(boot_signature.first, signature.size(), signature.begin());
  signature[4000] ^= 1;
  step("Refused it with one bit changed", verifier.verify(signature, message),
       rf::Status::invalid_signature);
}
