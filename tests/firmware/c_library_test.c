/* The C library on the Cortex-M4, beside the earlier C names, and the stack that each call takes.
 */
#include <string.h>

#include "board.h"
#include "ringfence_c.h"

bool c_wrapper_works(void);
extern uint32_t board_bss_end[];

static const uint32_t paint = 0xC0DEFACE;
static int failures;

static void expect(bool condition, const char* what) {
  if (condition) return;
  board_print("FAILED: ");
  board_report(what);
  ++failures;
}
#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__)

/* Gives the caller's stack pointer, near enough. */
__attribute__((noinline)) static uintptr_t paint_stack(void) {
  const uintptr_t top = (uintptr_t)__builtin_frame_address(0);
  for (volatile uint32_t* word = board_bss_end; (uintptr_t)word < top - 64; ++word) *word = paint;
  return top;
}

static uint32_t report_stack(const char* label, uintptr_t top) {
  const uint32_t* word = board_bss_end;
  while (*word == paint) ++word;
  const uint32_t used = (uint32_t)(top - (uintptr_t)word);
  board_print(label);
  board_print(": ");
  board_print_number(used);
  board_print(" bytes of stack\n");
  return used;
}

static uintptr_t top;
#define STACK_OF(function, ...) \
  (top = paint_stack(), EXPECT(function(__VA_ARGS__) == RINGFENCE_OK), report_stack(#function, top))

static bool count_up(void* state, uint8_t* out, size_t size) {
  for (size_t i = 0; i < size; ++i) out[i] = ++*(uint8_t*)state;
  return true;
}

static void test_kem(void) {
  static uint8_t pk[RINGFENCE_ML_KEM_768_PUBLIC_KEY_SIZE], sk[RINGFENCE_ML_KEM_768_SECRET_KEY_SIZE];
  static uint8_t c[RINGFENCE_ML_KEM_768_CIPHERTEXT_SIZE], sent[32], received[32], earlier[32];
  static const uint8_t zeros[sizeof sk];
  uint8_t counter = 0;
  uint32_t copying[3];
  copying[0] = STACK_OF(ringfence_kem_generate, pk, sk, count_up, &counter);
  copying[1] = STACK_OF(ringfence_kem_encapsulate, c, sent, pk, sizeof pk, count_up, &counter);
  copying[2] = STACK_OF(ringfence_kem_decapsulate, earlier, c, sizeof c, sk, sizeof sk);
  counter = 0;
  /* Each saves the keys that it no longer copies. */
  EXPECT(STACK_OF(ringfence_ml_kem_768_generate, pk, sk, count_up, &counter) + 3400 < copying[0]);
  EXPECT(STACK_OF(ringfence_ml_kem_768_encapsulate, c, sent, pk, sizeof pk, count_up, &counter) +
             1100 <
         copying[1]);
  EXPECT(STACK_OF(ringfence_ml_kem_768_decapsulate, received, c, sizeof c, sk, sizeof sk) + 2300 <
         copying[2]);
  EXPECT(memcmp(received, sent, 32) == 0 && memcmp(received, earlier, 32) == 0);
  EXPECT(memcmp(received, zeros, 32) != 0);
  EXPECT(ringfence_ml_kem_768_generate(pk, sk, NULL, NULL) == RINGFENCE_RANDOM_FAILURE);
  EXPECT(memcmp(sk, zeros, sizeof sk) == 0);
}

static void test_dsa(void) {
  static uint8_t pk[RINGFENCE_ML_DSA_65_PUBLIC_KEY_SIZE], sk[RINGFENCE_ML_DSA_65_SECRET_KEY_SIZE];
  static uint8_t sigma[RINGFENCE_ML_DSA_65_SIGNATURE_SIZE], again[sizeof pk];
  static char file[RINGFENCE_KEY_FILE_CAPACITY];
  static struct ringfence_dsa_stream earlier;
  uint8_t counter = 0;
  size_t size = 0;
  STACK_OF(ringfence_ml_dsa_65_generate, pk, sk, count_up, &counter);
  STACK_OF(ringfence_ml_dsa_65_sign, sigma, "image", 5, NULL, 0, sk, sizeof sk, count_up, &counter);
  STACK_OF(ringfence_ml_dsa_65_verify, sigma, sizeof sigma, "image", 5, NULL, 0, pk, sizeof pk);
  EXPECT(ringfence_ml_dsa_65_verify(sigma, sizeof sigma, "imago", 5, NULL, 0, pk, sizeof pk) ==
         RINGFENCE_INVALID_SIGNATURE);
  EXPECT(ringfence_dsa_start(&earlier, pk, sizeof pk, NULL, 0) == RINGFENCE_OK);
  ringfence_dsa_absorb(&earlier, (const uint8_t*)"image", 5);
  EXPECT(ringfence_dsa_verify(&earlier, sigma, sizeof sigma) == RINGFENCE_OK);

  STACK_OF(ringfence_ml_dsa_65_write_public_key, file, sizeof file, &size, RINGFENCE_PEM, pk,
           sizeof pk);
  STACK_OF(ringfence_ml_dsa_65_read_public_key, again, file, size);
  EXPECT(memcmp(again, pk, sizeof pk) == 0);
  STACK_OF(ringfence_ml_dsa_65_write_secret_key, file, sizeof file, &size, RINGFENCE_PEM, sk,
           sizeof sk);
  STACK_OF(ringfence_ml_dsa_65_read_secret_key, again, sk, file, size);
  EXPECT(memcmp(again, pk, sizeof pk) == 0);
}

int main(void) {
  test_kem();
  test_dsa();
  EXPECT(c_wrapper_works());
  return failures;
}
