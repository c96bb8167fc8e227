/* A C99 program that uses every name of <ringfence/ringfence.h>, on the keys, ciphertexts and
 * signatures that were saved with the first release. It may not change. Usage: api_c FOLDER */
#include <ringfence/ringfence.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(bool condition, const char* text, int line) {
  if (condition) return;
  printf("api_c.c:%d: FAILED: %s\n", line, text);
  exit(1);
}
#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(...) EXPECT((__VA_ARGS__) == RINGFENCE_OK)
#define SAME(array, other) EXPECT(memcmp(array, other, sizeof(array)) == 0)

static const char* folder;
static uint8_t saved[16384], file[RINGFENCE_KEY_FILE_CAPACITY], written[sizeof file];
static size_t written_size;

static size_t load(uint8_t* to, size_t capacity, const char* name) {
  char path[4096];
  EXPECT(snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path);
  FILE* stream = fopen(path, "rb");
  EXPECT(stream != NULL);
  const size_t size = fread(to, 1, capacity, stream);
  EXPECT(fclose(stream) == 0);
  return size;
}
#define LOAD(name) load(file, sizeof file, name)
#define WROTE(name) EXPECT(LOAD(name) == written_size && memcmp(file, written, written_size) == 0)

static bool replay(void* state, uint8_t* out, size_t size) {
  const uint8_t** next = state;
  for (size_t i = 0; i < size; ++i) out[i] = *(*next)++;
  return true;
}

/* A saved file has a seed, both keys, and then what is left in `rest`. */
#define KEYS(set, SET, seed_size, name)                                                   \
  uint8_t seed[seed_size], pk[SET##_PUBLIC_KEY_SIZE], sk[SET##_SECRET_KEY_SIZE];          \
  const uint8_t *saved_pk = saved + sizeof seed, *saved_sk = saved_pk + sizeof pk;        \
  const uint8_t *rest = saved_sk + sizeof sk, *next = saved;                              \
  const ringfence_random random = replay;                                                 \
  load(saved, sizeof saved, name ".bin");                                                 \
  OK(set##_generate(pk, sk, random, &next));                                              \
  SAME(sk, saved_sk);                                                                     \
  OK(set##_generate_seed(seed, NULL, NULL));                                              \
  OK(set##_from_seed(pk, sk, seed, sizeof seed));                                         \
  OK(set##_validate(sk, sizeof sk));                                                      \
  OK(set##_public_key(pk, saved_sk, sizeof sk));                                          \
  SAME(pk, saved_pk);                                                                     \
  OK(set##_write_public_key(written, sizeof written, &written_size, RINGFENCE_PEM, pk,    \
                            sizeof pk));                                                  \
  WROTE(name ".pem");                                                                     \
  OK(set##_read_public_key(pk, file, written_size));                                      \
  SAME(pk, saved_pk);                                                                     \
  EXPECT(set##_read_unverified_certificate(pk, file, written_size) ==                     \
         RINGFENCE_NO_CERTIFICATE_FOUND);                                                 \
  OK(set##_write_secret_key(written, sizeof written, &written_size, RINGFENCE_DER, saved, \
                            sizeof seed));                                                \
  WROTE(name ".seed.der");                                                                \
  OK(set##_read_secret_key(pk, sk, file, LOAD(name ".both.der")));                        \
  SAME(pk, saved_pk);                                                                     \
  OK(set##_write_secret_key(written, sizeof written, &written_size, RINGFENCE_DER, sk,    \
                            sizeof sk));                                                  \
  WROTE(name ".expanded.der");

#define KEM(set, SET, name)                                            \
  static void use_##set(void) {                                        \
    KEYS(set, SET, RINGFENCE_ML_KEM_SEED_SIZE, name)                   \
    uint8_t c[SET##_CIPHERTEXT_SIZE];                                  \
    uint8_t sent[RINGFENCE_ML_KEM_SECRET_SIZE], received[sizeof sent]; \
    OK(set##_decapsulate(received, rest, sizeof c, sk, sizeof sk));    \
    SAME(received, rest + sizeof c);                                   \
    OK(set##_encapsulate(c, sent, pk, sizeof pk, NULL, NULL));         \
    OK(set##_decapsulate(received, c, sizeof c, sk, sizeof sk));       \
    SAME(received, sent);                                              \
  }

#define DSA(set, SET, name)                                                                      \
  static void use_##set(void) {                                                                  \
    KEYS(set, SET, RINGFENCE_ML_DSA_SEED_SIZE, name)                                             \
    uint8_t sigma[SET##_SIGNATURE_SIZE], mu[RINGFENCE_ML_DSA_MU_SIZE];                           \
    struct set##_stream signing, verifying;                                                      \
    OK(set##_verify(rest, sizeof sigma, "message", 7, "context", 7, pk, sizeof pk));             \
    OK(set##_start_signing(&signing, "context", 7, sk, sizeof sk));                              \
    OK(set##_start_verifying(&verifying, "context", 7, pk, sizeof pk));                          \
    set##_absorb(&signing, "message", 7);                                                        \
    set##_absorb(&verifying, "mess", 4);                                                         \
    set##_absorb(&verifying, "age", 3);                                                          \
    OK(set##_has_absorbed(&verifying, 7));                                                       \
    OK(set##_agree(&signing, &verifying));                                                       \
    OK(set##_mu(mu, &verifying));                                                                \
    OK(set##_sign(sigma, "message", 7, "context", 7, sk, sizeof sk, NULL, NULL));                \
    OK(set##_verify_stream(sigma, sizeof sigma, &verifying, pk, sizeof pk));                     \
    OK(set##_sign_deterministic(sigma, "message", 7, "context", 7, sk, sizeof sk));              \
    OK(set##_verify_mu(sigma, sizeof sigma, mu, sizeof mu, pk, sizeof pk));                      \
    OK(set##_sign_digest(sigma, RINGFENCE_SHA_512, mu, 64, NULL, 0, sk, sizeof sk, NULL, NULL)); \
    OK(set##_verify_digest(sigma, sizeof sigma, RINGFENCE_SHA_512, mu, 64, NULL, 0, pk,          \
                           sizeof pk));                                                          \
    OK(set##_sign_mu(sigma, mu, sizeof mu, sk, sizeof sk, NULL, NULL));                          \
    OK(set##_sign_stream(sigma, &signing, sk, sizeof sk, NULL, NULL));                           \
    set##_end(&verifying);                                                                       \
    EXPECT(set##_verify_stream(sigma, sizeof sigma, &verifying, pk, sizeof pk) ==                \
           RINGFENCE_NOT_STARTED);                                                               \
    EXPECT(sizeof signing == 640);                                                               \
  }

KEM(ringfence_ml_kem_512, RINGFENCE_ML_KEM_512, "ML-KEM-512")
KEM(ringfence_ml_kem_768, RINGFENCE_ML_KEM_768, "ML-KEM-768")
KEM(ringfence_ml_kem_1024, RINGFENCE_ML_KEM_1024, "ML-KEM-1024")
DSA(ringfence_ml_dsa_44, RINGFENCE_ML_DSA_44, "ML-DSA-44")
DSA(ringfence_ml_dsa_65, RINGFENCE_ML_DSA_65, "ML-DSA-65")
DSA(ringfence_ml_dsa_87, RINGFENCE_ML_DSA_87, "ML-DSA-87")

/* A program that was linked with the shared library holds these numbers. */
static void use_statuses(void) {
  static const struct {
    uint32_t name, number;
    const char* words;
  } statuses[] = {
      {RINGFENCE_OK, 0x5AC3A53C, "ok"},
      {RINGFENCE_FAULT_DETECTED, 0xA53C5AC3, "fault"},
      {RINGFENCE_RANDOM_FAILURE, 0x96690FF0, "random"},
      {RINGFENCE_WRONG_LENGTH, 0x33CC6996, "length"},
      {RINGFENCE_INVALID_KEY, 0xC35A3C69, "invalid key"},
      {RINGFENCE_INVALID_SIGNATURE, 0x6996F00F, "invalid signature"},
      {RINGFENCE_CONTEXT_TOO_LONG, 0x3CA533CC, "context"},
      {RINGFENCE_OUT_OF_RANGE, 0xAA669309, "range"},
      {RINGFENCE_NOT_STARTED, 0x63396CF5, "started"},
      {RINGFENCE_MALFORMED_DER, 0x15CEB3A1, "DER"},
      {RINGFENCE_MALFORMED_PEM, 0xA4517D6C, "PEM"},
      {RINGFENCE_NO_KEY_FOUND, 0x9EC353C1, "no key"},
      {RINGFENCE_ENCRYPTED_KEY, 0xE744B24E, "encrypted"},
      {RINGFENCE_FOUND_CERTIFICATE, 0x81E6187F, "certificate"},
      {RINGFENCE_WRONG_ALGORITHM, 0xE86C68CD, "algorithm"},
      {RINGFENCE_FOUND_PUBLIC_KEY, 0xC437B057, "public"},
      {RINGFENCE_FOUND_SECRET_KEY, 0xB54B1C5A, "private"},
      {RINGFENCE_SEVERAL_KEYS, 0x92DC1B6A, "several"},
      {RINGFENCE_INCONSISTENT_KEY, 0x33514FC3, "disagree"},
      {RINGFENCE_KEY_FILE_TOO_LARGE, 0x7F2459B0, "1 MB"},
      {RINGFENCE_NO_CERTIFICATE_FOUND, 0x8168F755, "certificate"},
      {RINGFENCE_MALFORMED_CERTIFICATE, 0x6AAA1AAE, "certificate"},
      {RINGFENCE_NULL_POINTER, 0xF0B3CB50, "null"},
      {RINGFENCE_BUFFERS_OVERLAP, 0x5639F18A, "overlap"},
  };
  for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; ++i) {
    EXPECT(statuses[i].name == statuses[i].number);
    EXPECT(strstr(ringfence_status_name(statuses[i].name), statuses[i].words) != NULL);
  }
}

static void use_hashes(void) {
  static const uint32_t hashes[] = {
      RINGFENCE_SHA_256,     RINGFENCE_SHA_384,     RINGFENCE_SHA_512,   RINGFENCE_SHA_224,
      RINGFENCE_SHA_512_224, RINGFENCE_SHA_512_256, RINGFENCE_SHA3_224,  RINGFENCE_SHA3_256,
      RINGFENCE_SHA3_384,    RINGFENCE_SHA3_512,    RINGFENCE_SHAKE_128, RINGFENCE_SHAKE_256};
  for (uint32_t i = 0; i < 12; ++i) EXPECT(hashes[i] == i + 1);
}

int main(int argc, char** argv) {
  uint8_t pk[RINGFENCE_ML_DSA_44_PUBLIC_KEY_SIZE];
  EXPECT(argc == 2);
  folder = argv[1];
  use_ringfence_ml_kem_512();
  use_ringfence_ml_kem_768();
  use_ringfence_ml_kem_1024();
  use_ringfence_ml_dsa_44();
  use_ringfence_ml_dsa_65();
  use_ringfence_ml_dsa_87();
  use_statuses();
  use_hashes();
  ringfence_require_ok(
      ringfence_ml_dsa_44_read_unverified_certificate(pk, file, LOAD("ML-DSA-44.certificate.der")),
      abort);
  EXPECT(strcmp(ringfence_version(), RINGFENCE_VERSION_STRING) == 0);
  EXPECT(strcmp(ringfence_level(), "hardened") == 0);
  puts("Every C function works.");
}
