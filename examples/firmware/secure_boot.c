/* A boot loader that starts an image only if its ML-DSA-65 signature verifies. */
#include <ringfence/ringfence.h>

#include "board.h"

/* What payload.S puts in flash. Volatile, so that each use reads the address and the length anew.
 */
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

int main(void) {
  static struct ringfence_ml_dsa_65_stream stream;
  ringfence_require_ok(ringfence_ml_dsa_65_start_verifying(&stream, NULL, 0, boot_public_key.bytes,
                                                           boot_public_key.size),
                       refuse);
  /* A page at a time, as from a chip that is not memory-mapped. `done` is the loop's only state, so
   * a skip that drops or repeats a page also changes the number of bytes. */
  for (size_t done = 0; done < boot_image.size; done += 256) {
    const size_t left = boot_image.size - done;
    ringfence_ml_dsa_65_absorb(&stream, boot_image.bytes + done, left < 256 ? left : 256);
  }
  ringfence_require_ok(ringfence_ml_dsa_65_has_absorbed(&stream, boot_image.size), refuse);
  ringfence_require_ok(
      ringfence_ml_dsa_65_verify_stream(boot_signature.bytes, boot_signature.size, &stream,
                                        boot_public_key.bytes, boot_public_key.size),
      refuse);
  boot_jump();
}
