// The hash and the stream of NTTRU's two variants.
#pragma once

#include "ringfence/compose/detail/toolkit.hpp"
#include "ringfence/schemes/nttru/parameters.hpp"
#include "ringfence/symmetric/aes/keystream.hpp"
#include "ringfence/symmetric/sha2.hpp"

namespace ringfence {

/// The symmetric primitives under NTTRU. The two give unrelated ciphertexts and secrets.
namespace suite {
/// SHA-512 and AES-256-CTR, as NTTRU's authors have it.
struct Sha2Aes {};
/// SHA3-512 and SHAKE256, which are much cheaper to mask.
struct Sha3Shake {};
}  // namespace suite

namespace detail::nttru {

/// `hash` is H, and `stream` is Stream, on the back end and the Keccak of engine `E`.
template <class Suite, class E>
struct Symmetric {
  static_assert(sizeof(E) == 0, "Unknown suite: use suite::Sha2Aes or suite::Sha3Shake.");
};

template <class E>
struct Symmetric<suite::Sha2Aes, E> {
  static void hash(ByteArray<64>& out, FixedBytes<message_size> message) {
    auto digest = Sha2<512, typename BackendOf<E>::Type>::hash(message);
    out = digest;
    wipe(digest);
  }
  static void stream(MutableBytes out, FixedBytes<seed_size> seed) {
    aes::keystream<typename BackendOf<E>::Type>(out, seed);
  }
};

template <class E>
struct Symmetric<suite::Sha3Shake, E> {
  static void hash(ByteArray<64>& out, FixedBytes<message_size> message) {
    Sponge<sha3_kind<512>, typename KeccakOf<E>::Type>{}.absorb(message).squeeze(out);
  }
  static void stream(MutableBytes out, FixedBytes<seed_size> seed) {
    Sponge<shake256_kind, typename KeccakOf<E>::Type>{}.absorb(seed).squeeze(out);
  }
};

}  // namespace detail::nttru
}  // namespace ringfence
