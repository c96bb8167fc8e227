// The calls of one scheme, `PROBE_SCHEME`, under C names, for the fault campaign over whole calls.
//
// An entry takes addresses and lengths and does nothing but call the library, so all of its
// instructions count as the library's. Zeroed memory is a valid key that is not set.
#include PROBE_HEADER

#if defined(PROBE_FO)
#include <ringfence/schemes/mlwe.hpp>
#endif

#include "entries.hpp"

using Scheme = PROBE_SCHEME;
using PublicKey = Scheme::PublicKey;
using SecretKey = Scheme::SecretKey;

SIZE(public_key, sizeof(PublicKey))
SIZE(secret_key, sizeof(SecretKey))
#if !defined(PROBE_MASKED)
SIZE(public_encoding, PublicKey::size)
SIZE(secret_encoding, SecretKey::size)
SIZE(seed, SecretKey::seed_size)

ENTRY const Byte* public_encoding(const PublicKey& pk) { return pk.bytes().data(); }
ENTRY const Byte* secret_encoding(const SecretKey& sk) { return sk.bytes().data(); }
#endif

ENTRY Status generate(PublicKey& pk, SecretKey& sk, Source& source) {
  return Scheme::generate(pk, sk, source);
}
#if !defined(PROBE_MASKED)
ENTRY Status load_secret(SecretKey& sk, const Byte* bytes, Size size) {
  return sk.load({bytes, size});
}
#endif

#if defined(PROBE_ALL_CALLS)
using PreparedPublicKey = Scheme::PreparedPublicKey;
using PreparedSecretKey = Scheme::PreparedSecretKey;

SIZE(prepared_public_key, sizeof(PreparedPublicKey))
SIZE(prepared_secret_key, sizeof(PreparedSecretKey))

ENTRY Status from_seed(PublicKey& pk, SecretKey& sk, const Byte* seed, Size size) {
  return Scheme::from_seed(pk, sk, {seed, size});
}
ENTRY Status load_public(PublicKey& pk, const Byte* bytes, Size size) {
  return pk.load({bytes, size});
}
ENTRY Status public_key(PublicKey& pk, const SecretKey& sk) { return Scheme::public_key(pk, sk); }
ENTRY Status validate(const SecretKey& sk) { return Scheme::validate(sk); }
ENTRY Status prepare_public(PreparedPublicKey& prepared, const PublicKey& pk) {
  return Scheme::prepare(prepared, pk);
}
ENTRY Status prepare_secret(PreparedSecretKey& prepared, const SecretKey& sk) {
  return Scheme::prepare(prepared, sk);
}
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define KEM(suffix, Public, Secret)                                                           \
  ENTRY Status encapsulate##suffix(Byte* c, Size size, rf::SharedSecret& k, const Public& pk, \
                                   Source& source) {                                          \
    return Scheme::encapsulate({c, size}, k, pk, source);                                     \
  }                                                                                           \
  ENTRY Status decapsulate##suffix(rf::SharedSecret& k, const Byte* c, Size size,             \
                                   const Secret& sk) {                                        \
    return Scheme::decapsulate(k, {c, size}, sk);                                             \
  }

#define DSA(suffix, Public, Secret)                                                              \
  ENTRY Status sign##suffix(Byte* sigma, Size size, const Byte* m, Size m_size, const Byte* ctx, \
                            Size ctx_size, const Secret& sk, Source& source) {                   \
    return Scheme::sign({sigma, size}, {m, m_size}, {ctx, ctx_size}, sk, source);                \
  }                                                                                              \
  ENTRY Status verify##suffix(const Byte* sigma, Size size, const Byte* m, Size m_size,          \
                              const Byte* ctx, Size ctx_size, const Public& pk) {                \
    return Scheme::verify({sigma, size}, {m, m_size}, {ctx, ctx_size}, pk);                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

#if defined(PROBE_MASKED)
SIZE(ciphertext, sizeof(Scheme::Ciphertext))
ENTRY Status encapsulate(Byte* c, Size size, rf::SharedSecret& k, const PublicKey& pk,
                         Source& source) {
  return Scheme::encapsulate({c, size}, k, pk, source);
}
ENTRY Status decapsulate(rf::SharedSecret& k, const Byte* c, Size size, SecretKey& sk,
                         Source& source) {
  return Scheme::decapsulate(k, {c, size}, sk, source);
}

#elif !defined(PROBE_DSA)
SIZE(ciphertext, sizeof(Scheme::Ciphertext))
KEM(, PublicKey, SecretKey)
#if defined(PROBE_ALL_CALLS)
KEM(_prepared, PreparedPublicKey, PreparedSecretKey)
#endif

#else
SIZE(signature, sizeof(Scheme::Signature))
DSA(, PublicKey, SecretKey)
#if !defined(PROBE_ALL_CALLS)
OPAQUE void tidy_up() {}
OPAQUE Status verify_for_nothing(const Byte* sigma, Size size, const PublicKey& pk) {
  return verify(sigma, size, nullptr, 0, nullptr, 0, pk);
}

/// A control: the status waits in a register that may have held `ok`, while something else is done.
ENTRY Status verify_and_tidy(const Byte* sigma, Size size, const PublicKey& pk) {
  const Status status = verify_for_nothing(sigma, size, pk);
  tidy_up();
  return status;
}
#else
DSA(_prepared, PreparedPublicKey, PreparedSecretKey)

using Stream = Scheme::Stream;
SIZE(stream, sizeof(Stream))
SIZE(prehash, sizeof(rf::Prehash))

ENTRY Status prehash(void* out, const Byte* digest, Size size) {
  new (out) rf::Prehash(rf::HashAlgorithm::sha256, {digest, size});
  return Status::ok;
}
ENTRY Status sign_digest(Byte* sigma, Size size, const rf::Prehash& digest, const Byte* ctx,
                         Size ctx_size, const SecretKey& sk, Source& source) {
  return Scheme::sign({sigma, size}, digest, {ctx, ctx_size}, sk, source);
}
ENTRY Status verify_digest(const Byte* sigma, Size size, const rf::Prehash& digest, const Byte* ctx,
                           Size ctx_size, const PublicKey& pk) {
  return Scheme::verify({sigma, size}, digest, {ctx, ctx_size}, pk);
}
ENTRY Status sign_mu(Byte* sigma, Size size, const Byte* mu, Size mu_size, const SecretKey& sk,
                     Source& source) {
  return Scheme::sign({sigma, size}, rf::ExternalMu({mu, mu_size}), sk, source);
}
ENTRY Status verify_mu(const Byte* sigma, Size size, const Byte* mu, Size mu_size,
                       const PublicKey& pk) {
  return Scheme::verify({sigma, size}, rf::ExternalMu({mu, mu_size}), pk);
}

namespace library {

template <class Key>
OPAQUE Status start(Stream& stream, const Byte* ctx, Size size, const Key& key) {
  return stream.start({ctx, size}, key);
}
OPAQUE void absorb(Stream& stream, const Byte* piece, Size size) { stream.absorb({piece, size}); }
OPAQUE Status has_absorbed(const Stream& stream, Size size) { return stream.has_absorbed(size); }
OPAQUE Status sign(Byte* sigma, Size size, const Stream& stream, const SecretKey& sk,
                   Source& source) {
  return Scheme::sign({sigma, size}, stream, sk, source);
}
OPAQUE Status verify(const Byte* sigma, Size size, const Stream& stream, const PublicKey& pk) {
  return Scheme::verify({sigma, size}, stream, pk);
}

}  // namespace library

#include "streamed.inl"
#endif
#endif

int main() { return 0; }
