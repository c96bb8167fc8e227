// The C functions of ML-KEM-`SET`.
#define NAME(call) JOIN(ringfence_ml_kem_, SET, call)
#define CONSTANT(name) JOIN(RINGFENCE_ML_KEM_, SET, name)
#define SET_CALLS c::Kem<SET, c::Level::RINGFENCE_C_LEVEL>

static_assert(SET_CALLS::ciphertext_size == CONSTANT(CIPHERTEXT_SIZE) &&
              SET_CALLS::Keys::seed_size == RINGFENCE_ML_KEM_SEED_SIZE);

uint32_t NAME(encapsulate)(uint8_t* ciphertext, uint8_t* secret, const uint8_t* public_key,
                           size_t key_size, ringfence_random random, void* state) {
  return code(
      SET_CALLS::encapsulate(ciphertext, secret, in(public_key, key_size), {random, state}));
}
uint32_t NAME(decapsulate)(uint8_t* secret, const uint8_t* ciphertext, size_t ciphertext_size,
                           const uint8_t* secret_key, size_t key_size) {
  return code(
      SET_CALLS::decapsulate(secret, in(ciphertext, ciphertext_size), in(secret_key, key_size)));
}

#include "ringfence/c/exports/keys.inl"
