/* A boot loader that starts an image only if its ML-DSA-65 signature verifies. */
#include "board.h"
#include "ringfence_c.h"

/* What payload.S puts in flash. Volatile, so that each pass reads the lengths for itself. */
struct Blob {
  const uint8_t* bytes;
  size_t size;
};
extern const volatile struct Blob boot_public_key, boot_image, boot_signature;

static void refuse(void) {
  board_report("Refused: the image is not the one that was signed");
  board_exit(1);
}

/* A real loader would set VTOR and the stack pointer here, and branch to the image. */
__attribute__((noinline, noreturn)) void boot_jump(void) {
  board_report("Booting");
  board_exit(0);
}

/* Streams the image from flash, a page at a time, as from a chip that is not memory-mapped. */
__attribute__((noinline)) static uint32_t hash_image(struct ringfence_dsa_stream* stream) {
  const uint32_t status =
      ringfence_dsa_start(stream, boot_public_key.bytes, boot_public_key.size, NULL, 0);
  for (size_t done = 0; done < boot_image.size; done += 256) {
    const size_t left = boot_image.size - done;
    ringfence_dsa_absorb(stream, boot_image.bytes + done, left < 256 ? left : 256);
  }
  return status;
}

int main(void) {
  /* A fault while hashing could hide a change in the image. It cannot hide it twice. */
  static struct ringfence_dsa_stream first;
  static struct ringfence_dsa_stream second;
  ringfence_require_ok(hash_image(&first), refuse);
  ringfence_require_ok(hash_image(&second), refuse);
  ringfence_require_ok(ringfence_dsa_agree(&first, &second), refuse);
  ringfence_require_ok(ringfence_dsa_verify(&first, boot_signature.bytes, boot_signature.size),
                       refuse);
  boot_jump();
}
