/* The earlier C names, of examples/firmware/c_api. */
#include <string.h>

#include "ringfence_c.h"

static bool count_up(void* state, uint8_t* out, size_t size) {
  for (size_t i = 0; i < size; ++i) out[i] = ++*(uint8_t*)state;
  return true;
}

static bool is(uint32_t status, const char* name) {
  return strcmp(ringfence_status_name(status), name) == 0;
}

static bool sees_damage(uint8_t* sk) {
  sk[0] ^= 1;
  const uint32_t status = ringfence_kem_validate(sk, RINGFENCE_KEM_SECRET_KEY_SIZE);
  sk[0] ^= 1;
  return is(status, "invalid key");
}

static bool an_ended_stream_verifies_nothing(void) {
  static struct ringfence_dsa_stream stream;
  static const uint8_t key[RINGFENCE_DSA_PUBLIC_KEY_SIZE];
  if (ringfence_dsa_start(&stream, key, sizeof key, NULL, 0) != RINGFENCE_OK) return false;
  const bool started = ringfence_dsa_agree(&stream, &stream) == RINGFENCE_OK;
  ringfence_dsa_end(&stream);
  return started && ringfence_dsa_agree(&stream, &stream) != RINGFENCE_OK;
}

static bool a_stream_counts_its_bytes(void) {
  static struct ringfence_dsa_stream stream;
  static const uint8_t key[RINGFENCE_DSA_PUBLIC_KEY_SIZE];
  if (ringfence_dsa_start(&stream, key, sizeof key, key, 3) != RINGFENCE_OK) return false;
  ringfence_dsa_absorb(&stream, key, 200);
  ringfence_dsa_absorb(&stream, key, 57);
  return ringfence_dsa_has_absorbed(&stream, 257) == RINGFENCE_OK &&
         is(ringfence_dsa_has_absorbed(&stream, 256), "wrong length") &&
         is(ringfence_dsa_has_absorbed(&stream, 257 + (UINT64_C(1) << 32)), "wrong length") &&
         is(ringfence_dsa_start(&stream, key, sizeof key - 1, NULL, 0), "wrong length") &&
         is(ringfence_dsa_start(&stream, key, sizeof key, key, 256),
            "the context is longer than 255 bytes");
}

static bool failures_wipe(uint8_t* pk, uint8_t* sk, uint8_t* ct, uint8_t* secret) {
  static const uint8_t zeros[RINGFENCE_KEM_SECRET_KEY_SIZE];
  const char* cause = "the random source failed";
  return is(ringfence_kem_encapsulate(ct, secret, pk, RINGFENCE_KEM_PUBLIC_KEY_SIZE, NULL, NULL),
            cause) &&
         is(ringfence_kem_generate(pk, sk, NULL, NULL), cause) &&
         memcmp(ct, zeros, RINGFENCE_KEM_CIPHERTEXT_SIZE) == 0 && memcmp(secret, zeros, 32) == 0 &&
         memcmp(pk, zeros, RINGFENCE_KEM_PUBLIC_KEY_SIZE) == 0 &&
         memcmp(sk, zeros, sizeof zeros) == 0;
}

bool c_wrapper_works(void) {
  static uint8_t pk[RINGFENCE_KEM_PUBLIC_KEY_SIZE], sk[RINGFENCE_KEM_SECRET_KEY_SIZE];
  static uint8_t ct[RINGFENCE_KEM_CIPHERTEXT_SIZE], sent[32], received[32], zeros[32];
  uint8_t counter = 0;
  return ringfence_kem_generate(pk, sk, count_up, &counter) == RINGFENCE_OK &&
         ringfence_kem_encapsulate(ct, sent, pk, sizeof pk, count_up, &counter) == RINGFENCE_OK &&
         ringfence_kem_decapsulate(received, ct, sizeof ct, sk, sizeof sk) == RINGFENCE_OK &&
         ringfence_kem_validate(sk, sizeof sk) == RINGFENCE_OK && sees_damage(sk) &&
         memcmp(sent, received, 32) == 0 && memcmp(sent, zeros, 32) != 0 &&
         is(ringfence_kem_decapsulate(received, ct, sizeof ct, sk, 1), "wrong length") &&
         memcmp(received, zeros, 32) == 0 &&
         ringfence_kem_decapsulate(ct, ct, sizeof ct, sk, sizeof sk) == RINGFENCE_OK &&
         memcmp(ct, sent, 32) == 0 && failures_wipe(pk, sk, ct, sent) &&
         an_ended_stream_verifies_nothing() && a_stream_counts_its_bytes();
}
