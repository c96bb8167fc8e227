/* Hardened ML-DSA-65 verification and ML-KEM-768 under names without their set. New code takes
 * <ringfence/ringfence.h>, which needs less stack. A program may use both.
 *
 * These calls copy their key first. So an output may overlap it, and a stream holds its key. */
#pragma once

#include <ringfence/ringfence.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  RINGFENCE_DSA_PUBLIC_KEY_SIZE = 1952,
  RINGFENCE_DSA_SIGNATURE_SIZE = 3309,
  RINGFENCE_KEM_PUBLIC_KEY_SIZE = 1184,
  RINGFENCE_KEM_SECRET_KEY_SIZE = 2400,
  RINGFENCE_KEM_CIPHERTEXT_SIZE = 1088,
  RINGFENCE_KEM_SECRET_SIZE = 32
};

/* A public key and the hash of a message so far. */
struct ringfence_dsa_stream {
  uint64_t opaque[352];
};

uint32_t ringfence_dsa_start(struct ringfence_dsa_stream* stream, const uint8_t* public_key,
                             size_t key_size, const uint8_t* context, size_t context_size);
void ringfence_dsa_absorb(struct ringfence_dsa_stream* stream, const uint8_t* piece, size_t size);
/* RINGFENCE_OK only if exactly `size` bytes were absorbed since the start. Ask before you verify: a
 * fault in your own loop could leave out a piece that was never signed. */
uint32_t ringfence_dsa_has_absorbed(const struct ringfence_dsa_stream* stream, uint64_t size);
uint32_t ringfence_dsa_verify(const struct ringfence_dsa_stream* stream, const uint8_t* signature,
                              size_t signature_size);
/* Wipes a stream, for a message or a key that is confidential. It may be started again. */
void ringfence_dsa_end(struct ringfence_dsa_stream* stream);

/* Whether two streams took the same key, context and message. One stream guards its own hashing.
 * This is for a loader that reads its image twice, because it distrusts the reading too. */
uint32_t ringfence_dsa_agree(const struct ringfence_dsa_stream* first,
                             const struct ringfence_dsa_stream* second);

/* Here a null random function always fails. */
uint32_t ringfence_kem_generate(uint8_t public_key[RINGFENCE_KEM_PUBLIC_KEY_SIZE],
                                uint8_t secret_key[RINGFENCE_KEM_SECRET_KEY_SIZE],
                                ringfence_random random, void* state);
/* Whether the parts of a secret key belong together. Ask once, when it comes from storage. */
uint32_t ringfence_kem_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_kem_encapsulate(uint8_t ciphertext[RINGFENCE_KEM_CIPHERTEXT_SIZE],
                                   uint8_t secret[RINGFENCE_KEM_SECRET_SIZE],
                                   const uint8_t* public_key, size_t key_size,
                                   ringfence_random random, void* state);
uint32_t ringfence_kem_decapsulate(uint8_t secret[RINGFENCE_KEM_SECRET_SIZE],
                                   const uint8_t* ciphertext, size_t ciphertext_size,
                                   const uint8_t* secret_key, size_t key_size);

#ifdef __cplusplus
}
#endif
