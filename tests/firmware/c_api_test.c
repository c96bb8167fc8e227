/* ML-KEM through the C wrapper. The secure-boot demo uses its other half. */
#include <string.h>

#include "ringfence_c.h"

static bool count_up(void* state, uint8_t* out, size_t size) {
  for (size_t i = 0; i < size; ++i) out[i] = ++*(uint8_t*)state;
  return true;
}

bool c_wrapper_works(void) {
  static uint8_t pk[RINGFENCE_KEM_PUBLIC_KEY_SIZE], sk[RINGFENCE_KEM_SECRET_KEY_SIZE];
  static uint8_t ct[RINGFENCE_KEM_CIPHERTEXT_SIZE], sent[32], received[32], zeros[32];
  uint8_t counter = 0;
  return ringfence_kem_generate(pk, sk, count_up, &counter) == RINGFENCE_OK &&
         ringfence_kem_encapsulate(ct, sent, pk, sizeof pk, count_up, &counter) == RINGFENCE_OK &&
         ringfence_kem_decapsulate(received, ct, sizeof ct, sk, sizeof sk) == RINGFENCE_OK &&
         memcmp(sent, received, 32) == 0 && memcmp(sent, zeros, 32) != 0 &&
         strcmp(ringfence_status_name(ringfence_kem_decapsulate(received, ct, sizeof ct, sk, 1)),
                "wrong length") == 0 &&
         memcmp(received, zeros, 32) == 0;
}
