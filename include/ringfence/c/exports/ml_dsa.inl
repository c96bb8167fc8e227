// The C functions of ML-DSA-`SET`.
#define NAME(call) JOIN(ringfence_ml_dsa_, SET, call)
#define CONSTANT(name) JOIN(RINGFENCE_ML_DSA_, SET, name)
#define SET_CALLS c::Dsa<SET, c::Level::RINGFENCE_C_LEVEL, NAME(stream)>

static_assert(SET_CALLS::signature_size == CONSTANT(SIGNATURE_SIZE) &&
              SET_CALLS::Keys::seed_size == RINGFENCE_ML_DSA_SEED_SIZE);

uint32_t NAME(sign)(uint8_t* signature, const void* message, size_t message_size,
                    const void* context, size_t context_size, const uint8_t* secret_key,
                    size_t key_size, ringfence_random random, void* state) {
  return code(SET_CALLS::sign(signature, in(message, message_size), in(context, context_size),
                              in(secret_key, key_size), {random, state}));
}
uint32_t NAME(sign_deterministic)(uint8_t* signature, const void* message, size_t message_size,
                                  const void* context, size_t context_size,
                                  const uint8_t* secret_key, size_t key_size) {
  return code(SET_CALLS::sign(signature, in(message, message_size), in(context, context_size),
                              in(secret_key, key_size), {c::zeros, nullptr}));
}
uint32_t NAME(verify)(const uint8_t* signature, size_t signature_size, const void* message,
                      size_t message_size, const void* context, size_t context_size,
                      const uint8_t* public_key, size_t key_size) {
  return code(SET_CALLS::verify(in(signature, signature_size), in(message, message_size),
                                in(context, context_size), in(public_key, key_size)));
}

uint32_t NAME(sign_digest)(uint8_t* signature, uint32_t hash, const uint8_t* digest,
                           size_t digest_size, const void* context, size_t context_size,
                           const uint8_t* secret_key, size_t key_size, ringfence_random random,
                           void* state) {
  return code(SET_CALLS::sign_digest(signature,
                                     {hash, in(digest, digest_size), in(context, context_size)},
                                     in(secret_key, key_size), {random, state}));
}
uint32_t NAME(verify_digest)(const uint8_t* signature, size_t signature_size, uint32_t hash,
                             const uint8_t* digest, size_t digest_size, const void* context,
                             size_t context_size, const uint8_t* public_key, size_t key_size) {
  return code(SET_CALLS::verify_digest(in(signature, signature_size),
                                       {hash, in(digest, digest_size), in(context, context_size)},
                                       in(public_key, key_size)));
}

uint32_t NAME(sign_mu)(uint8_t* signature, const uint8_t* mu, size_t mu_size,
                       const uint8_t* secret_key, size_t key_size, ringfence_random random,
                       void* state) {
  return code(
      SET_CALLS::sign_mu(signature, in(mu, mu_size), in(secret_key, key_size), {random, state}));
}
uint32_t NAME(verify_mu)(const uint8_t* signature, size_t signature_size, const uint8_t* mu,
                         size_t mu_size, const uint8_t* public_key, size_t key_size) {
  return code(SET_CALLS::verify_mu(in(signature, signature_size), in(mu, mu_size),
                                   in(public_key, key_size)));
}

uint32_t NAME(start_signing)(NAME(stream) * stream, const void* context, size_t context_size,
                             const uint8_t* secret_key, size_t key_size) {
  return code(
      SET_CALLS::start_signing(stream, in(context, context_size), in(secret_key, key_size)));
}
uint32_t NAME(start_verifying)(NAME(stream) * stream, const void* context, size_t context_size,
                               const uint8_t* public_key, size_t key_size) {
  return code(
      SET_CALLS::start_verifying(stream, in(context, context_size), in(public_key, key_size)));
}
void NAME(absorb)(NAME(stream) * stream, const void* piece, size_t size) {
  SET_CALLS::absorb(stream, in(piece, size));
}
uint32_t NAME(has_absorbed)(const NAME(stream) * stream, uint64_t size) {
  return code(SET_CALLS::has_absorbed(stream, size));
}
uint32_t NAME(sign_stream)(uint8_t* signature, const NAME(stream) * stream,
                           const uint8_t* secret_key, size_t key_size, ringfence_random random,
                           void* state) {
  return code(SET_CALLS::sign_stream(signature, stream, in(secret_key, key_size), {random, state}));
}
uint32_t NAME(verify_stream)(const uint8_t* signature, size_t signature_size,
                             const NAME(stream) * stream, const uint8_t* public_key,
                             size_t key_size) {
  return code(
      SET_CALLS::verify_stream(in(signature, signature_size), stream, in(public_key, key_size)));
}
uint32_t NAME(mu)(uint8_t* mu, const NAME(stream) * stream) {
  return code(SET_CALLS::mu(mu, stream));
}
uint32_t NAME(agree)(const NAME(stream) * first, const NAME(stream) * second) {
  return code(SET_CALLS::agree(first, second));
}
void NAME(end)(NAME(stream) * stream) { SET_CALLS::end(stream); }

#include "ringfence/c/exports/keys.inl"
