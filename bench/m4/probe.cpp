// The library's calls under C names, for the cost model and the fault campaign to enter directly.
// Keys and buffers come from the caller. Zeroed memory is a valid key that is not set.
#include <ringfence/ringfence.hpp>

namespace rf = ringfence;
using Status = rf::Status;
using Byte = std::uint8_t;

#define ENTRY extern "C" [[gnu::used, gnu::noinline, gnu::section(".entry_points")]]

namespace {

/// Hands out the caller's bytes, so that randomness costs next to nothing.
struct Given {
  bool fill(rf::MutableBytes out) {
    std::ranges::copy_n(std::exchange(next, next + out.size()), std::ssize(out), out.begin());
    return true;
  }
  const Byte* next;
};

template <class Ring>
using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
template <class Ring>
using Doubly = rf::CheckedNTT<rf::NTT<Ring>, 2>;

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define TRANSFORMS(name, Engine)                                                               \
  ENTRY Status name##_forward(Engine::Spectrum& out, const Engine::Poly& f) {                  \
    return rf::detail::EngineCalls<Engine>::forward(out, f);                                   \
  }                                                                                            \
  ENTRY Status name##_inverse(Engine::Poly& out, const Engine::Spectrum& s) {                  \
    return rf::detail::EngineCalls<Engine>::inverse(out, s);                                   \
  }                                                                                            \
  ENTRY Status name##_product(Engine::Poly& h, const Engine::Poly& f, const Engine::Poly& g) { \
    return rf::detail::status_of([&] { return Engine::multiply(h, f, g); });                   \
  }

#define SPECTRAL_PRODUCTS(name, Engine)                                              \
  ENTRY Status name##_pointwise(Engine::Spectrum& out, const Engine::Spectrum& a,    \
                                const Engine::Spectrum& b) {                         \
    return Engine::pointwise(out, a, b);                                             \
  }                                                                                  \
  ENTRY Status name##_dot(Engine::Poly& h, const std::array<Engine::Spectrum, 2>& a, \
                          const std::array<Engine::Spectrum, 2>& b) {                \
    return Engine::dot(h, a, b);                                                     \
  }

/// The two halves of the check, and the simpler alternative of transforming twice.
#define PARTS(name, Ring)                                                                      \
  ENTRY void name##_evaluate(rf::Checksum<Ring>& sum, const Ring::Poly& f) { sum.compute(f); } \
  ENTRY void name##_interpolate(rf::Checksum<Ring>& sum, const rf::Spectrum<Ring>& s) {        \
    sum.compute<rf::backend::Auto, true>(s);                                                   \
  }                                                                                            \
  ENTRY std::uint32_t name##_twice(rf::Spectrum<Ring>& out, const Ring::Poly& f) {             \
    rf::detail::Scratch<rf::Spectrum<Ring>> again;                                             \
    rf::NTT<Ring>::forward(out, f);                                                            \
    rf::NTT<Ring>::forward(*again, f);                                                         \
    return rf::detail::difference(&out, &*again, sizeof out);                                  \
  }

#define KEM(name, Kem)                                                                      \
  ENTRY Status name##_generate(Kem::PublicKey& pk, Kem::SecretKey& sk, const Byte* coins) { \
    return Kem::generate(pk, sk, Given{coins});                                             \
  }                                                                                         \
  ENTRY Status name##_encapsulate(Kem::Ciphertext& c, Kem::SharedSecret& k,                 \
                                  const Kem::PublicKey& pk, const Byte* coins) {            \
    return Kem::encapsulate(c, k, pk, Given{coins});                                        \
  }                                                                                         \
  ENTRY Status name##_decapsulate(Kem::SharedSecret& k, const Kem::Ciphertext& c,           \
                                  const Kem::SecretKey& sk) {                               \
    return Kem::decapsulate(k, c, sk);                                                      \
  }

// The message is 32 bytes.
#define DSA_VERIFY(name, Dsa)                                                      \
  ENTRY Status name##_verify(const Dsa::Signature& signature, const Byte* message, \
                             const Dsa::PublicKey& pk) {                           \
    return Dsa::verify(signature, {message, 32}, {}, pk);                          \
  }
#define DSA(name, Dsa)                                                                      \
  DSA_VERIFY(name, Dsa)                                                                     \
  ENTRY Status name##_generate(Dsa::PublicKey& pk, Dsa::SecretKey& sk, const Byte* coins) { \
    return Dsa::generate(pk, sk, Given{coins});                                             \
  }                                                                                         \
  ENTRY Status name##_sign(Dsa::Signature& signature, const Byte* message,                  \
                           const Dsa::SecretKey& sk, const Byte* coins) {                   \
    return Dsa::sign(signature, {message, 32}, {}, sk, Given{coins});                       \
  }

// NOLINTEND(bugprone-macro-parentheses)

// Each image takes one part, so that its size is that part's flash.
#if defined(PROBE_RINGS)
TRANSFORMS(kem_plain, rf::NTT<rf::MlKemRing>)
TRANSFORMS(dsa_plain, rf::NTT<rf::MlDsaRing>)
TRANSFORMS(kem_checked, Checked<rf::MlKemRing>)
TRANSFORMS(dsa_checked, Checked<rf::MlDsaRing>)
TRANSFORMS(kem_doubly, Doubly<rf::MlKemRing>)
TRANSFORMS(dsa_doubly, Doubly<rf::MlDsaRing>)
SPECTRAL_PRODUCTS(kem_checked, Checked<rf::MlKemRing>)
SPECTRAL_PRODUCTS(dsa_checked, Checked<rf::MlDsaRing>)
SPECTRAL_PRODUCTS(kem_doubly, Doubly<rf::MlKemRing>)
SPECTRAL_PRODUCTS(dsa_doubly, Doubly<rf::MlDsaRing>)
PARTS(kem, rf::MlKemRing)
PARTS(dsa, rf::MlDsaRing)
ENTRY void keccak(rf::KeccakStates<1>& state) {
  rf::detail::NativeKeccak<rf::Keccak<>>::permute(state);
}
#elif defined(PROBE_KEM_PLAIN)
KEM(kem, rf::MlKem768)
#elif defined(PROBE_KEM_CHECKED)
KEM(kem, rf::checked::MlKem768)
#elif defined(PROBE_KEM_HARDENED)
KEM(kem, rf::hardened::MlKem768)
#elif defined(PROBE_DSA_HARDENED)
DSA(dsa, rf::hardened::MlDsa65)
#elif defined(PROBE_DSA_PLAIN)
DSA(dsa, rf::MlDsa65)
#elif defined(PROBE_DSA_CHECKED)
DSA(dsa, rf::checked::MlDsa65)
#elif defined(PROBE_VERIFY)
DSA_VERIFY(dsa, rf::checked::MlDsa65)
#elif defined(PROBE_NTTRU)
KEM(kem, rf::Nttru)
#elif defined(PROBE_NTTRU_CHECKED)
KEM(kem, rf::checked::Nttru)
#elif defined(PROBE_NTTRU_SHA3)
KEM(kem, rf::NttruSha3)
#elif defined(PROBE_NTTRU_SHA3_CHECKED)
KEM(kem, rf::checked::NttruSha3)
#elif defined(PROBE_CONTROL)
/// A comparison and selection as one would write them with no thought of faults.
ENTRY void unhardened_select(rf::detail::ByteArray<32>& out,
                             const rf::detail::ByteArray<32>& accepted,
                             const rf::detail::ByteArray<32>& rejected, const Byte* ciphertexts) {
  using namespace rf::detail;
  constexpr size_t size = sizeof(rf::MlKem768::Ciphertext);
  select<32>(out, zero_mask(difference(ciphertexts, ciphertexts + size, size)), accepted, rejected);
}
#endif

int main() { return 0; }
