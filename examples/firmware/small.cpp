// Hardened ML-DSA-65 verification and hardened ML-KEM-768 in 64 KB of flash and 32 KB of RAM. It
// fails if it uses more stack than it was linked with.
#include <ringfence/ringfence.hpp>

#include "random.hpp"

namespace rf = ringfence;
using Dsa = rf::hardened::MlDsa65;
using Kem = rf::hardened::MlKem768;

struct Blob {
  const std::uint8_t* bytes;
  std::size_t size;
};
extern "C" const Blob boot_public_key, boot_image, boot_signature;

/// From the linker script. The address of a size is its value.
extern "C" std::uint32_t board_bss_end[], board_stack_top[], board_stack_size[], board_flash_used[],
    board_ram_used[];

namespace {

Dsa::PublicKey signer;
Kem::PublicKey pk;
Kem::SecretKey sk;
Kem::Ciphertext ciphertext;
Kem::SharedSecret sent;
Kem::SharedSecret received;

constexpr std::uint32_t paint = 0xC0DE'FACE;

std::uint32_t number(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

[[gnu::noinline]] void paint_stack() {
  const std::uint32_t end = number(__builtin_frame_address(0)) - 64;
  for (std::uint32_t* word = board_bss_end; number(word) < end; ++word) {
    *static_cast<volatile std::uint32_t*>(word) = paint;
  }
}

std::uint32_t stack_used() {
  const std::uint32_t* word = board_bss_end;
  while (*word == paint) ++word;
  return number(board_stack_top) - number(word);
}

void step(const char* label, rf::Status status, rf::Status expected = rf::Status::ok) {
  board_report(status == expected ? label : to_string(status));
  if (status != expected) board_exit(1);
}

void print_bytes(const char* label, std::uint32_t count) {
  board_print(label);
  board_print_number(count);
  board_print(" bytes\n");
}

[[gnu::noinline]] rf::Status verify(std::size_t size) {
  return Dsa::verify({boot_signature.bytes, boot_signature.size}, {boot_image.bytes, size}, {},
                     signer);
}

}  // namespace

int main() {
  paint_stack();
  FixedSeed random;
  step("Loaded the signer's key", signer.load({boot_public_key.bytes, boot_public_key.size}));
  step("Verified a message", verify(boot_image.size));
  step("Refused a shortened one", verify(boot_image.size - 1), rf::Status::invalid_signature);

  step("Generated a key", Kem::generate(pk, sk, random));
  step("Made it again from its seed", Kem::from_seed(pk, sk, sk.seed()));
  step("Loaded the secret key", sk.load(sk.bytes()));
  step("Validated it", Kem::validate(sk));
  step("Took its public key", Kem::public_key(pk, sk));
  step("Loaded that", pk.load(pk.bytes()));
  step("Encapsulated", Kem::encapsulate(ciphertext, sent, pk, random));
  step("Decapsulated", Kem::decapsulate(received, ciphertext, sk));
  if (sent != received) return 1;

  const std::uint32_t stack = stack_used();
  print_bytes("Flash: ", number(board_flash_used));
  print_bytes("Static RAM: ", number(board_ram_used));
  print_bytes("Stack: ", stack);
  print_bytes("Stack declared: ", number(board_stack_size));
  if (stack <= number(board_stack_size)) return 0;
  board_print("The stack outgrew board_stack_size.\n");
  return 1;
}
