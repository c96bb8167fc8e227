// The C functions that every set has. It is the end of a family's file, and undefines its macros.

static_assert(SET_CALLS::Keys::public_size == CONSTANT(PUBLIC_KEY_SIZE) &&
              SET_CALLS::Keys::secret_size == CONSTANT(SECRET_KEY_SIZE));

uint32_t NAME(generate)(uint8_t* public_key, uint8_t* secret_key, ringfence_random random,
                        void* state) {
  return code(SET_CALLS::Keys::generate(public_key, secret_key, {random, state}));
}
uint32_t NAME(generate_seed)(uint8_t* seed, ringfence_random random, void* state) {
  return code(SET_CALLS::Keys::generate_seed(seed, {random, state}));
}
uint32_t NAME(from_seed)(uint8_t* public_key, uint8_t* secret_key, const uint8_t* seed,
                         size_t seed_size) {
  return code(SET_CALLS::Keys::from_seed(public_key, secret_key, in(seed, seed_size)));
}
uint32_t NAME(public_key)(uint8_t* public_key, const uint8_t* secret_key, size_t key_size) {
  return code(SET_CALLS::Keys::public_key(public_key, in(secret_key, key_size)));
}
uint32_t NAME(validate)(const uint8_t* secret_key, size_t key_size) {
  return code(SET_CALLS::Keys::validate(in(secret_key, key_size)));
}

#define FILES c::KeyFiles<SET_CALLS::Scheme>

uint32_t NAME(read_public_key)(uint8_t* public_key, const void* file, size_t file_size) {
  return code(FILES::read_public_key(public_key, in(file, file_size)));
}
uint32_t NAME(read_unverified_certificate)(uint8_t* public_key, const void* file,
                                           size_t file_size) {
  return code(FILES::read_certificate(public_key, in(file, file_size)));
}
uint32_t NAME(read_secret_key)(uint8_t* public_key, uint8_t* secret_key, const void* file,
                               size_t file_size) {
  return code(FILES::read_secret_key(public_key, secret_key, in(file, file_size)));
}
uint32_t NAME(write_public_key)(void* file, size_t capacity, size_t* file_size, int format,
                                const uint8_t* public_key, size_t key_size) {
  return code(
      FILES::write_public_key({file, capacity, file_size, format}, in(public_key, key_size)));
}
uint32_t NAME(write_secret_key)(void* file, size_t capacity, size_t* file_size, int format,
                                const uint8_t* key, size_t key_size) {
  return code(FILES::write_secret_key({file, capacity, file_size, format}, in(key, key_size)));
}

#undef FILES
#undef SET_CALLS
#undef CONSTANT
#undef NAME
#undef SET
