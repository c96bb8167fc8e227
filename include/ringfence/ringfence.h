/* ML-KEM (FIPS 203) and ML-DSA (FIPS 204) for C99. See docs/c.md.
 *
 * Link ringfence::c or `pkg-config ringfence`, or compile ringfence/c/ringfence.cpp yourself.
 *
 * Keys are the standards' encodings, and are used where they lie. An input comes with its size, and
 * an output has the size that its set defines. No output may overlap another argument. No call
 * allocates, and threads may share all that none of them changes.
 *
 * Only RINGFENCE_OK means success, and it is not zero. After a failure, outputs are wiped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "ringfence/core/require_ok.h" /* RINGFENCE_OK, ringfence_require_ok and the version */

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define RINGFENCE_FAULT_DETECTED UINT32_C(0xA53C5AC3)
#define RINGFENCE_RANDOM_FAILURE UINT32_C(0x96690FF0)
#define RINGFENCE_WRONG_LENGTH UINT32_C(0x33CC6996)
#define RINGFENCE_INVALID_KEY UINT32_C(0xC35A3C69)
#define RINGFENCE_INVALID_SIGNATURE UINT32_C(0x6996F00F)
#define RINGFENCE_CONTEXT_TOO_LONG UINT32_C(0x3CA533CC)
#define RINGFENCE_OUT_OF_RANGE UINT32_C(0xAA669309)
#define RINGFENCE_NOT_STARTED UINT32_C(0x63396CF5)
#define RINGFENCE_MALFORMED_DER UINT32_C(0x15CEB3A1)
#define RINGFENCE_MALFORMED_PEM UINT32_C(0xA4517D6C)
#define RINGFENCE_NO_KEY_FOUND UINT32_C(0x9EC353C1)
#define RINGFENCE_ENCRYPTED_KEY UINT32_C(0xE744B24E)
#define RINGFENCE_FOUND_CERTIFICATE UINT32_C(0x81E6187F)
#define RINGFENCE_WRONG_ALGORITHM UINT32_C(0xE86C68CD)
#define RINGFENCE_FOUND_PUBLIC_KEY UINT32_C(0xC437B057)
#define RINGFENCE_FOUND_SECRET_KEY UINT32_C(0xB54B1C5A)
#define RINGFENCE_SEVERAL_KEYS UINT32_C(0x92DC1B6A)
#define RINGFENCE_INCONSISTENT_KEY UINT32_C(0x33514FC3)
#define RINGFENCE_KEY_FILE_TOO_LARGE UINT32_C(0x7F2459B0)
#define RINGFENCE_NO_CERTIFICATE_FOUND UINT32_C(0x8168F755)
#define RINGFENCE_MALFORMED_CERTIFICATE UINT32_C(0x6AAA1AAE)
#define RINGFENCE_NULL_POINTER UINT32_C(0xF0B3CB50)
#define RINGFENCE_BUFFERS_OVERLAP UINT32_C(0x5639F18A)

/* The cause in words. The three strings here are static. */
const char* ringfence_status_name(uint32_t status);
/* The RINGFENCE_VERSION_STRING of the library that is linked. */
const char* ringfence_version(void);
/* How it was built: "plain", "checked" or "hardened". */
const char* ringfence_level(void);

/* Returns true only if it filled all of `out` with secret, uniform bytes. A null function means the
 * system's source, and on bare metal gives RINGFENCE_RANDOM_FAILURE. */
typedef bool (*ringfence_random)(void* state, uint8_t* out, size_t size); /* NOLINT: this is C */

/* The formats in which a key file is written, and room enough for any of them. */
#define RINGFENCE_PEM 1
#define RINGFENCE_DER 2
#define RINGFENCE_KEY_FILE_CAPACITY 8192

/* The hashes of HashML-DSA. A digest by SHAKE128 has 32 bytes, and one by SHAKE256 has 64. */
#define RINGFENCE_SHA_256 1
#define RINGFENCE_SHA_384 2
#define RINGFENCE_SHA_512 3
#define RINGFENCE_SHA_224 4
#define RINGFENCE_SHA_512_224 5
#define RINGFENCE_SHA_512_256 6
#define RINGFENCE_SHA3_224 7
#define RINGFENCE_SHA3_256 8
#define RINGFENCE_SHA3_384 9
#define RINGFENCE_SHA3_512 10
#define RINGFENCE_SHAKE_128 11
#define RINGFENCE_SHAKE_256 12

#define RINGFENCE_ML_KEM_SEED_SIZE 64
#define RINGFENCE_ML_KEM_SECRET_SIZE 32
#define RINGFENCE_ML_DSA_SEED_SIZE 32
#define RINGFENCE_ML_DSA_MU_SIZE 64

/* ---- ML-KEM-768 ---- */

#define RINGFENCE_ML_KEM_768_PUBLIC_KEY_SIZE 1184
#define RINGFENCE_ML_KEM_768_SECRET_KEY_SIZE 2400
#define RINGFENCE_ML_KEM_768_CIPHERTEXT_SIZE 1088

uint32_t ringfence_ml_kem_768_generate(uint8_t* public_key, uint8_t* secret_key,
                                       ringfence_random random, void* state);
/* These two make the same keys in two steps, so that you can store the seed alone. */
uint32_t ringfence_ml_kem_768_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_kem_768_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                        const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_kem_768_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                         size_t key_size);
/* Whether the parts of a secret key belong together. Ask once, when it comes from storage. */
uint32_t ringfence_ml_kem_768_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_kem_768_encapsulate(uint8_t* ciphertext, uint8_t* secret,
                                          const uint8_t* public_key, size_t key_size,
                                          ringfence_random random, void* state);
/* An invalid ciphertext of the right size gives RINGFENCE_OK, and a secret that its sender cannot
 * know. */
uint32_t ringfence_ml_kem_768_decapsulate(uint8_t* secret, const uint8_t* ciphertext,
                                          size_t ciphertext_size, const uint8_t* secret_key,
                                          size_t key_size);
/* These take the content of a file in PEM or DER. No signature, date or chain of a certificate is
 * checked. */
uint32_t ringfence_ml_kem_768_read_public_key(uint8_t* public_key, const void* file,
                                              size_t file_size);
uint32_t ringfence_ml_kem_768_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                          size_t file_size);
uint32_t ringfence_ml_kem_768_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                              const void* file, size_t file_size);
/* These set *file_size, and add no zero byte. The second takes a seed or a secret key as `key`, and
 * writes that form. */
uint32_t ringfence_ml_kem_768_write_public_key(void* file, size_t capacity, size_t* file_size,
                                               int format, const uint8_t* public_key,
                                               size_t key_size);
uint32_t ringfence_ml_kem_768_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                               int format, const uint8_t* key, size_t key_size);

/* ---- ML-KEM-512, with the calls of ML-KEM-768 ---- */

#define RINGFENCE_ML_KEM_512_PUBLIC_KEY_SIZE 800
#define RINGFENCE_ML_KEM_512_SECRET_KEY_SIZE 1632
#define RINGFENCE_ML_KEM_512_CIPHERTEXT_SIZE 768

uint32_t ringfence_ml_kem_512_generate(uint8_t* public_key, uint8_t* secret_key,
                                       ringfence_random random, void* state);
uint32_t ringfence_ml_kem_512_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_kem_512_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                        const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_kem_512_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                         size_t key_size);
uint32_t ringfence_ml_kem_512_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_kem_512_encapsulate(uint8_t* ciphertext, uint8_t* secret,
                                          const uint8_t* public_key, size_t key_size,
                                          ringfence_random random, void* state);
uint32_t ringfence_ml_kem_512_decapsulate(uint8_t* secret, const uint8_t* ciphertext,
                                          size_t ciphertext_size, const uint8_t* secret_key,
                                          size_t key_size);
uint32_t ringfence_ml_kem_512_read_public_key(uint8_t* public_key, const void* file,
                                              size_t file_size);
uint32_t ringfence_ml_kem_512_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                          size_t file_size);
uint32_t ringfence_ml_kem_512_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                              const void* file, size_t file_size);
uint32_t ringfence_ml_kem_512_write_public_key(void* file, size_t capacity, size_t* file_size,
                                               int format, const uint8_t* public_key,
                                               size_t key_size);
uint32_t ringfence_ml_kem_512_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                               int format, const uint8_t* key, size_t key_size);

/* ---- ML-KEM-1024, with the calls of ML-KEM-768 ---- */

#define RINGFENCE_ML_KEM_1024_PUBLIC_KEY_SIZE 1568
#define RINGFENCE_ML_KEM_1024_SECRET_KEY_SIZE 3168
#define RINGFENCE_ML_KEM_1024_CIPHERTEXT_SIZE 1568

uint32_t ringfence_ml_kem_1024_generate(uint8_t* public_key, uint8_t* secret_key,
                                        ringfence_random random, void* state);
uint32_t ringfence_ml_kem_1024_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_kem_1024_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                         const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_kem_1024_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                          size_t key_size);
uint32_t ringfence_ml_kem_1024_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_kem_1024_encapsulate(uint8_t* ciphertext, uint8_t* secret,
                                           const uint8_t* public_key, size_t key_size,
                                           ringfence_random random, void* state);
uint32_t ringfence_ml_kem_1024_decapsulate(uint8_t* secret, const uint8_t* ciphertext,
                                           size_t ciphertext_size, const uint8_t* secret_key,
                                           size_t key_size);
uint32_t ringfence_ml_kem_1024_read_public_key(uint8_t* public_key, const void* file,
                                               size_t file_size);
uint32_t ringfence_ml_kem_1024_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                           size_t file_size);
uint32_t ringfence_ml_kem_1024_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                               const void* file, size_t file_size);
uint32_t ringfence_ml_kem_1024_write_public_key(void* file, size_t capacity, size_t* file_size,
                                                int format, const uint8_t* public_key,
                                                size_t key_size);
uint32_t ringfence_ml_kem_1024_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                                int format, const uint8_t* key, size_t key_size);

/* ---- ML-DSA-65 ---- */

#define RINGFENCE_ML_DSA_65_PUBLIC_KEY_SIZE 1952
#define RINGFENCE_ML_DSA_65_SECRET_KEY_SIZE 4032
#define RINGFENCE_ML_DSA_65_SIGNATURE_SIZE 3309

struct ringfence_ml_dsa_65_stream {
  uint64_t opaque[80];
};

uint32_t ringfence_ml_dsa_65_generate(uint8_t* public_key, uint8_t* secret_key,
                                      ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_65_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_65_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                       const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_dsa_65_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                        size_t key_size);
uint32_t ringfence_ml_dsa_65_validate(const uint8_t* secret_key, size_t key_size);
/* A context has at most 255 bytes, and may be null if it is empty. */
uint32_t ringfence_ml_dsa_65_sign(uint8_t* signature, const void* message, size_t message_size,
                                  const void* context, size_t context_size,
                                  const uint8_t* secret_key, size_t key_size,
                                  ringfence_random random, void* state);
/* Gives the same signature each time, and needs no random source. */
uint32_t ringfence_ml_dsa_65_sign_deterministic(uint8_t* signature, const void* message,
                                                size_t message_size, const void* context,
                                                size_t context_size, const uint8_t* secret_key,
                                                size_t key_size);
uint32_t ringfence_ml_dsa_65_verify(const uint8_t* signature, size_t signature_size,
                                    const void* message, size_t message_size, const void* context,
                                    size_t context_size, const uint8_t* public_key,
                                    size_t key_size);
/* HashML-DSA, of a digest that you computed with one of the hashes above. */
uint32_t ringfence_ml_dsa_65_sign_digest(uint8_t* signature, uint32_t hash, const uint8_t* digest,
                                         size_t digest_size, const void* context,
                                         size_t context_size, const uint8_t* secret_key,
                                         size_t key_size, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_65_verify_digest(const uint8_t* signature, size_t signature_size,
                                           uint32_t hash, const uint8_t* digest, size_t digest_size,
                                           const void* context, size_t context_size,
                                           const uint8_t* public_key, size_t key_size);
/* These two take the message representative, which already holds the context. */
uint32_t ringfence_ml_dsa_65_sign_mu(uint8_t* signature, const uint8_t* mu, size_t mu_size,
                                     const uint8_t* secret_key, size_t key_size,
                                     ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_65_verify_mu(const uint8_t* signature, size_t signature_size,
                                       const uint8_t* mu, size_t mu_size, const uint8_t* public_key,
                                       size_t key_size);
/* A message in pieces: start, absorb each, and sign or verify with a key of the same pair. A stream
 * keeps no pointer, and may be copied. */
uint32_t ringfence_ml_dsa_65_start_signing(struct ringfence_ml_dsa_65_stream* stream,
                                           const void* context, size_t context_size,
                                           const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_dsa_65_start_verifying(struct ringfence_ml_dsa_65_stream* stream,
                                             const void* context, size_t context_size,
                                             const uint8_t* public_key, size_t key_size);
void ringfence_ml_dsa_65_absorb(struct ringfence_ml_dsa_65_stream* stream, const void* piece,
                                size_t size);
/* RINGFENCE_OK only if exactly `size` bytes were absorbed since the start. Ask before you verify: a
 * fault in your own loop could leave out a piece that was never signed. */
uint32_t ringfence_ml_dsa_65_has_absorbed(const struct ringfence_ml_dsa_65_stream* stream,
                                          uint64_t size);
uint32_t ringfence_ml_dsa_65_sign_stream(uint8_t* signature,
                                         const struct ringfence_ml_dsa_65_stream* stream,
                                         const uint8_t* secret_key, size_t key_size,
                                         ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_65_verify_stream(const uint8_t* signature, size_t signature_size,
                                           const struct ringfence_ml_dsa_65_stream* stream,
                                           const uint8_t* public_key, size_t key_size);
/* The representative of all that was absorbed so far. */
uint32_t ringfence_ml_dsa_65_mu(uint8_t* mu, const struct ringfence_ml_dsa_65_stream* stream);
/* Whether two streams took the same key, context and message, for a loader that reads its image
 * twice. */
uint32_t ringfence_ml_dsa_65_agree(const struct ringfence_ml_dsa_65_stream* first,
                                   const struct ringfence_ml_dsa_65_stream* second);
/* Wipes a stream, for a message that is confidential. It may be started again. */
void ringfence_ml_dsa_65_end(struct ringfence_ml_dsa_65_stream* stream);
uint32_t ringfence_ml_dsa_65_read_public_key(uint8_t* public_key, const void* file,
                                             size_t file_size);
uint32_t ringfence_ml_dsa_65_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                         size_t file_size);
uint32_t ringfence_ml_dsa_65_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                             const void* file, size_t file_size);
uint32_t ringfence_ml_dsa_65_write_public_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* public_key,
                                              size_t key_size);
uint32_t ringfence_ml_dsa_65_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* key, size_t key_size);

/* ---- ML-DSA-44, with the calls of ML-DSA-65 ---- */

#define RINGFENCE_ML_DSA_44_PUBLIC_KEY_SIZE 1312
#define RINGFENCE_ML_DSA_44_SECRET_KEY_SIZE 2560
#define RINGFENCE_ML_DSA_44_SIGNATURE_SIZE 2420

struct ringfence_ml_dsa_44_stream {
  uint64_t opaque[80];
};

uint32_t ringfence_ml_dsa_44_generate(uint8_t* public_key, uint8_t* secret_key,
                                      ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                       const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_dsa_44_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                        size_t key_size);
uint32_t ringfence_ml_dsa_44_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_dsa_44_sign(uint8_t* signature, const void* message, size_t message_size,
                                  const void* context, size_t context_size,
                                  const uint8_t* secret_key, size_t key_size,
                                  ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_sign_deterministic(uint8_t* signature, const void* message,
                                                size_t message_size, const void* context,
                                                size_t context_size, const uint8_t* secret_key,
                                                size_t key_size);
uint32_t ringfence_ml_dsa_44_verify(const uint8_t* signature, size_t signature_size,
                                    const void* message, size_t message_size, const void* context,
                                    size_t context_size, const uint8_t* public_key,
                                    size_t key_size);
uint32_t ringfence_ml_dsa_44_sign_digest(uint8_t* signature, uint32_t hash, const uint8_t* digest,
                                         size_t digest_size, const void* context,
                                         size_t context_size, const uint8_t* secret_key,
                                         size_t key_size, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_verify_digest(const uint8_t* signature, size_t signature_size,
                                           uint32_t hash, const uint8_t* digest, size_t digest_size,
                                           const void* context, size_t context_size,
                                           const uint8_t* public_key, size_t key_size);
uint32_t ringfence_ml_dsa_44_sign_mu(uint8_t* signature, const uint8_t* mu, size_t mu_size,
                                     const uint8_t* secret_key, size_t key_size,
                                     ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_verify_mu(const uint8_t* signature, size_t signature_size,
                                       const uint8_t* mu, size_t mu_size, const uint8_t* public_key,
                                       size_t key_size);
uint32_t ringfence_ml_dsa_44_start_signing(struct ringfence_ml_dsa_44_stream* stream,
                                           const void* context, size_t context_size,
                                           const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_dsa_44_start_verifying(struct ringfence_ml_dsa_44_stream* stream,
                                             const void* context, size_t context_size,
                                             const uint8_t* public_key, size_t key_size);
void ringfence_ml_dsa_44_absorb(struct ringfence_ml_dsa_44_stream* stream, const void* piece,
                                size_t size);
uint32_t ringfence_ml_dsa_44_has_absorbed(const struct ringfence_ml_dsa_44_stream* stream,
                                          uint64_t size);
uint32_t ringfence_ml_dsa_44_sign_stream(uint8_t* signature,
                                         const struct ringfence_ml_dsa_44_stream* stream,
                                         const uint8_t* secret_key, size_t key_size,
                                         ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_44_verify_stream(const uint8_t* signature, size_t signature_size,
                                           const struct ringfence_ml_dsa_44_stream* stream,
                                           const uint8_t* public_key, size_t key_size);
uint32_t ringfence_ml_dsa_44_mu(uint8_t* mu, const struct ringfence_ml_dsa_44_stream* stream);
uint32_t ringfence_ml_dsa_44_agree(const struct ringfence_ml_dsa_44_stream* first,
                                   const struct ringfence_ml_dsa_44_stream* second);
void ringfence_ml_dsa_44_end(struct ringfence_ml_dsa_44_stream* stream);
uint32_t ringfence_ml_dsa_44_read_public_key(uint8_t* public_key, const void* file,
                                             size_t file_size);
uint32_t ringfence_ml_dsa_44_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                         size_t file_size);
uint32_t ringfence_ml_dsa_44_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                             const void* file, size_t file_size);
uint32_t ringfence_ml_dsa_44_write_public_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* public_key,
                                              size_t key_size);
uint32_t ringfence_ml_dsa_44_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* key, size_t key_size);

/* ---- ML-DSA-87, with the calls of ML-DSA-65 ---- */

#define RINGFENCE_ML_DSA_87_PUBLIC_KEY_SIZE 2592
#define RINGFENCE_ML_DSA_87_SECRET_KEY_SIZE 4896
#define RINGFENCE_ML_DSA_87_SIGNATURE_SIZE 4627

struct ringfence_ml_dsa_87_stream {
  uint64_t opaque[80];
};

uint32_t ringfence_ml_dsa_87_generate(uint8_t* public_key, uint8_t* secret_key,
                                      ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_generate_seed(uint8_t* seed, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_from_seed(uint8_t* public_key, uint8_t* secret_key,
                                       const uint8_t* seed, size_t seed_size);
uint32_t ringfence_ml_dsa_87_public_key(uint8_t* public_key, const uint8_t* secret_key,
                                        size_t key_size);
uint32_t ringfence_ml_dsa_87_validate(const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_dsa_87_sign(uint8_t* signature, const void* message, size_t message_size,
                                  const void* context, size_t context_size,
                                  const uint8_t* secret_key, size_t key_size,
                                  ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_sign_deterministic(uint8_t* signature, const void* message,
                                                size_t message_size, const void* context,
                                                size_t context_size, const uint8_t* secret_key,
                                                size_t key_size);
uint32_t ringfence_ml_dsa_87_verify(const uint8_t* signature, size_t signature_size,
                                    const void* message, size_t message_size, const void* context,
                                    size_t context_size, const uint8_t* public_key,
                                    size_t key_size);
uint32_t ringfence_ml_dsa_87_sign_digest(uint8_t* signature, uint32_t hash, const uint8_t* digest,
                                         size_t digest_size, const void* context,
                                         size_t context_size, const uint8_t* secret_key,
                                         size_t key_size, ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_verify_digest(const uint8_t* signature, size_t signature_size,
                                           uint32_t hash, const uint8_t* digest, size_t digest_size,
                                           const void* context, size_t context_size,
                                           const uint8_t* public_key, size_t key_size);
uint32_t ringfence_ml_dsa_87_sign_mu(uint8_t* signature, const uint8_t* mu, size_t mu_size,
                                     const uint8_t* secret_key, size_t key_size,
                                     ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_verify_mu(const uint8_t* signature, size_t signature_size,
                                       const uint8_t* mu, size_t mu_size, const uint8_t* public_key,
                                       size_t key_size);
uint32_t ringfence_ml_dsa_87_start_signing(struct ringfence_ml_dsa_87_stream* stream,
                                           const void* context, size_t context_size,
                                           const uint8_t* secret_key, size_t key_size);
uint32_t ringfence_ml_dsa_87_start_verifying(struct ringfence_ml_dsa_87_stream* stream,
                                             const void* context, size_t context_size,
                                             const uint8_t* public_key, size_t key_size);
void ringfence_ml_dsa_87_absorb(struct ringfence_ml_dsa_87_stream* stream, const void* piece,
                                size_t size);
uint32_t ringfence_ml_dsa_87_has_absorbed(const struct ringfence_ml_dsa_87_stream* stream,
                                          uint64_t size);
uint32_t ringfence_ml_dsa_87_sign_stream(uint8_t* signature,
                                         const struct ringfence_ml_dsa_87_stream* stream,
                                         const uint8_t* secret_key, size_t key_size,
                                         ringfence_random random, void* state);
uint32_t ringfence_ml_dsa_87_verify_stream(const uint8_t* signature, size_t signature_size,
                                           const struct ringfence_ml_dsa_87_stream* stream,
                                           const uint8_t* public_key, size_t key_size);
uint32_t ringfence_ml_dsa_87_mu(uint8_t* mu, const struct ringfence_ml_dsa_87_stream* stream);
uint32_t ringfence_ml_dsa_87_agree(const struct ringfence_ml_dsa_87_stream* first,
                                   const struct ringfence_ml_dsa_87_stream* second);
void ringfence_ml_dsa_87_end(struct ringfence_ml_dsa_87_stream* stream);
uint32_t ringfence_ml_dsa_87_read_public_key(uint8_t* public_key, const void* file,
                                             size_t file_size);
uint32_t ringfence_ml_dsa_87_read_unverified_certificate(uint8_t* public_key, const void* file,
                                                         size_t file_size);
uint32_t ringfence_ml_dsa_87_read_secret_key(uint8_t* public_key, uint8_t* secret_key,
                                             const void* file, size_t file_size);
uint32_t ringfence_ml_dsa_87_write_public_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* public_key,
                                              size_t key_size);
uint32_t ringfence_ml_dsa_87_write_secret_key(void* file, size_t capacity, size_t* file_size,
                                              int format, const uint8_t* key, size_t key_size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
