// What the fault campaign needs beside the C library, whose own functions are its entries. They are
// those of ML-DSA-44 with `PROBE_DSA`, and else of ML-KEM-768.
#include <ringfence/ringfence.h>

#include "entries.hpp"

ENTRY bool from_source(void* source, Byte* out, Size size) {
  return static_cast<Source*>(source)->fill({out, size});
}

#if defined(PROBE_DSA)
using PublicKey = Byte[RINGFENCE_ML_DSA_44_PUBLIC_KEY_SIZE];
using SecretKey = Byte[RINGFENCE_ML_DSA_44_SECRET_KEY_SIZE];
using Stream = ringfence_ml_dsa_44_stream;
SIZE(seed, RINGFENCE_ML_DSA_SEED_SIZE)
SIZE(signature, RINGFENCE_ML_DSA_44_SIGNATURE_SIZE)
SIZE(stream, sizeof(Stream))

// These are inlined, since they are the caller's instructions.
namespace library {

RINGFENCE_INLINE Status start(Stream& stream, const Byte* ctx, Size size, const SecretKey& sk) {
  return Status{ringfence_ml_dsa_44_start_signing(&stream, ctx, size, sk, sizeof sk)};
}
RINGFENCE_INLINE Status start(Stream& stream, const Byte* ctx, Size size, const PublicKey& pk) {
  return Status{ringfence_ml_dsa_44_start_verifying(&stream, ctx, size, pk, sizeof pk)};
}
RINGFENCE_INLINE void absorb(Stream& stream, const Byte* piece, Size size) {
  ringfence_ml_dsa_44_absorb(&stream, piece, size);
}
RINGFENCE_INLINE Status has_absorbed(const Stream& stream, Size size) {
  return Status{ringfence_ml_dsa_44_has_absorbed(&stream, size)};
}
RINGFENCE_INLINE Status sign(Byte* sigma, Size /*size*/, const Stream& stream, const SecretKey& sk,
                             Source& source) {
  return Status{
      ringfence_ml_dsa_44_sign_stream(sigma, &stream, sk, sizeof sk, from_source, &source)};
}
RINGFENCE_INLINE Status verify(const Byte* sigma, Size size, const Stream& stream,
                               const PublicKey& pk) {
  return Status{ringfence_ml_dsa_44_verify_stream(sigma, size, &stream, pk, sizeof pk)};
}

}  // namespace library

#include "streamed.inl"

#else
using PublicKey = Byte[RINGFENCE_ML_KEM_768_PUBLIC_KEY_SIZE];
using SecretKey = Byte[RINGFENCE_ML_KEM_768_SECRET_KEY_SIZE];
SIZE(seed, RINGFENCE_ML_KEM_SEED_SIZE)
SIZE(ciphertext, RINGFENCE_ML_KEM_768_CIPHERTEXT_SIZE)
#endif

SIZE(public_key, sizeof(PublicKey))
SIZE(secret_key, sizeof(SecretKey))

int main() { return 0; }
