// What the self-tests do. Each step has a frame of its own, so that a key is on the stack only
// while it is needed.
#pragma once

#include "ringfence/schemes/ml_dsa.hpp"
#include "ringfence/schemes/ml_kem.hpp"
#include "ringfence/schemes/self_test/answers.hpp"

namespace ringfence::detail::known_answers {

/// The inputs: the top bytes of a linear congruential generator. Neither this nor the digest uses
/// Keccak, which is under test, and of which an engine may have its own.
struct Inputs {
  RINGFENCE_NOINLINE bool fill(MutableBytes out) noexcept {
    for (u8& byte : out) {
      state = state * 1'664'525 + 1'013'904'223;
      byte = static_cast<u8>(state >> 24);
    }
    return true;
  }

  u32 state;
};

/// The 64-bit FNV-1a digest of every status and output. Only steps that all ran and were all right
/// lead to the known one, so there is no flag or branch for a fault to aim at.
struct Transcript {
  RINGFENCE_NOINLINE void add(Bytes bytes) noexcept {
    for (const u8 byte : bytes) mix(byte);
  }
  RINGFENCE_NOINLINE void add(Status status) noexcept { mix(static_cast<u32>(status)); }

  RINGFENCE_INLINE Status verdict(u64 known) const noexcept {
    return detail::verdict<Status::fault_detected>(fold_to_32(afresh(this)->digest ^ known),
                                                   fold_to_32(afresh(this)->digest ^ known));
  }

  void mix(u32 value) noexcept { digest = (digest ^ value) * 0x100'0000'01B3; }

  u64 digest = 0xCBF2'9CE4'8422'2325;
};

inline constexpr char message[] = "ringfence";
inline constexpr char context[] = "self-test";

template <class Scheme>
RINGFENCE_NOINLINE void generate(Transcript& transcript, typename Scheme::PublicKey& pk,
                                 typename Scheme::SecretKey& sk, Inputs& inputs) {
  ByteArray<Scheme::SecretKey::seed_size> seed;
  inputs.fill(seed);
  transcript.add(Scheme::from_seed(pk, sk, seed));
  transcript.add(pk.bytes());
  transcript.add(sk.bytes());
}

template <class Kem>
RINGFENCE_NOINLINE void exchange(Transcript& transcript) {
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Kem::Ciphertext ciphertext{};
  SharedSecret secret;
  Inputs inputs{0};
  generate<Kem>(transcript, pk, sk, inputs);
  transcript.add(Kem::encapsulate(ciphertext, secret, pk, inputs));
  transcript.add(ciphertext);
  transcript.add(secret.bytes());
  for (int altered = 0; altered < 2; ++altered) {
    secret.wipe();
    transcript.add(Kem::decapsulate(secret, ciphertext, sk));
    transcript.add(secret.bytes());
    ciphertext[0] ^= 1;  // it still decrypts, so only the comparison can reject it
  }
}

/// Verifies, and then again with the first coefficient of z changed by one.
template <class Dsa>
RINGFENCE_NOINLINE void verify(Transcript& transcript, typename Dsa::Signature& signature,
                               const typename Dsa::PublicKey& pk) {
  for (int altered = 0; altered < 2; ++altered) {
    transcript.add(Dsa::verify(signature, message, context, pk));
    signature[set_of<Dsa>.lambda / 4] ^= 1;
  }
}

/// Generates both keys, and keeps one.
template <class Dsa, class Key>
RINGFENCE_NOINLINE Inputs generate_one(Transcript& transcript, Key& key) {
  Inputs inputs{of_dsa<Dsa>.seed};
  if constexpr (std::same_as<Key, typename Dsa::SecretKey>) {
    typename Dsa::PublicKey pk;
    generate<Dsa>(transcript, pk, key, inputs);
  } else {
    typename Dsa::SecretKey sk;
    generate<Dsa>(transcript, key, sk, inputs);
  }
  return inputs;
}

template <class Dsa>
RINGFENCE_NOINLINE void sign(Transcript& transcript, typename Dsa::Signature& signature) {
  typename Dsa::SecretKey sk;
  Inputs inputs = generate_one<Dsa>(transcript, sk);
  // On broken arithmetic, signing would make hundreds of attempts before it gave up.
  if (transcript.digest != of_dsa<Dsa>.digest_of_keys) return;
  transcript.add(Dsa::sign(signature, message, context, sk, inputs));
  transcript.add(signature);
}

template <class Dsa>
RINGFENCE_NOINLINE void generate_and_verify(Transcript& transcript,
                                            typename Dsa::Signature& signature) {
  typename Dsa::PublicKey pk;
  generate_one<Dsa>(transcript, pk);
  verify<Dsa>(transcript, signature, pk);
}

template <class Dsa>
RINGFENCE_NOINLINE void sign_and_verify(Transcript& transcript) {
  typename Dsa::Signature signature{};
  sign<Dsa>(transcript, signature);
  generate_and_verify<Dsa>(transcript, signature);
}

/// A public key for which anyone can sign. Each coefficient of t1 is 0 or 1023, and every 64th is
/// 1 or 1022. As 1023·2^d is -1, c·t1·2^d is small enough for the hints to make up for it. So z
/// may be any short vector, and a signature is known from its c̃ and its hints.
inline void write_weak_key(MutableBytes pk, Inputs& inputs) noexcept {
  inputs.fill(pk);
  for (size_t group = 0, at = 32; at < pk.size(); ++group) {
    u64 fields = 0;
    for (int i = 0; i < 4; ++i) fields = fields << 10 | ((pk[at] >> i) & 1U) * 1023;
    if (group % 16 == 0) fields ^= 1;
    for (int i = 0; i < 5; ++i, fields >>= 8) pk[at++] = static_cast<u8>(fields);
  }
}

template <class Dsa>
RINGFENCE_NOINLINE void load_and_verify(Transcript& transcript) {
  constexpr auto& known = weak_signature<Dsa::PublicKey::size>;
  typename Dsa::PublicKey pk;
  typename Dsa::Signature signature;
  Inputs inputs{known.seed};
  const MutableBytes encoding = std::span(signature).first(Dsa::PublicKey::size);
  write_weak_key(encoding, inputs);
  transcript.add(pk.load(encoding));
  inputs.fill(signature);
  copy_bytes(signature, known.c_tilde);
  copy_bytes(std::span(signature).last(set_of<Dsa>.omega + set_of<Dsa>.k), known.hints);
  copy_bytes(std::span(signature).last(set_of<Dsa>.k), known.hint_counts);
  verify<Dsa>(transcript, signature, pk);
}

}  // namespace ringfence::detail::known_answers
