// NTTRU with first-order masked decapsulation (after Heinz and Dreo Rodosek, COSADE 2023). It is
// the decapsulation of nttru/algorithms.hpp, under the masked policy.
#pragma once

#include "ringfence/compose/masked_key.hpp"
#include "ringfence/compose/policies/masked_ntru.hpp"
#include "ringfence/schemes/nttru.hpp"
#include "ringfence/schemes/nttru/masked_keys.hpp"

namespace ringfence::masked {

/// `ringfence::BasicNttru<Suite, E>` with a masked secret key, and the same results. Only
/// decapsulation is masked. With a `CheckedNTT` for `E`, each share is checked by itself.
template <class Suite, class E = NTT<NttruRing>>
class BasicNttru : ringfence::BasicNttru<Suite, E> {
  using Unmasked = ringfence::BasicNttru<Suite, E>;
  using Algorithms = detail::nttru::Algorithms<Suite, E>;
  using Ops = detail::compose::MaskedNtruOps<E>;
  using Access = detail::KeyAccess;

 public:
  using PublicKey = typename Unmasked::PublicKey;
  using SecretKey = MaskedKey<detail::nttru::MaskedFormat<Suite>>;
  using Ciphertext = typename Unmasked::Ciphertext;
  using SharedSecret = ringfence::SharedSecret;

  /// Generates a key without masks, and then masks it. To store a key, generate a plain one.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    typename Unmasked::SecretKey plain;
    Status status = Unmasked::generate(pk, plain, random);
    if (status == Status::ok) {
      status = sk.template load_on<typename Ops::Backend>(plain.bytes(), random);
    }
    return wipe_unless_ok(status, pk, sk);
  }

  /// The public key that `sk` contains.
  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    if (!sk.is_set()) return wipe_unless_ok(Status::key_not_set, pk);
    return pk.template load_on<typename Ops::Backend>(Access::content(sk).pk);
  }

  /// Without masks.
  using Unmasked::encapsulate;

  /// Recovers the secret, or gives `Status::invalid_ciphertext` and zeros. It refreshes the shares
  /// of `sk`, so two threads cannot use one key at once. If `random` fails, work stops there with
  /// `Status::random_failure`, and `sk` still holds the key.
  template <RandomSource Random>
  static Status decapsulate(SharedSecret& secret, ByteView ciphertext, SecretKey& sk,
                            Random&& random) {
    Masks masks(random);
    return Unmasked::decapsulating(secret, ciphertext, sk, [&](auto& key, auto c, auto K) {
      return detail::compose::run<Ops>(
          [&](Ops& ops) { Algorithms::decaps(ops, K, c, Access::content(key)); }, masks);
    });
  }
};

/// With SHA-512 and AES, and with SHA-3, which is much cheaper to mask.
using Nttru = BasicNttru<suite::Sha2Aes>;
using NttruSha3 = BasicNttru<suite::Sha3Shake>;

}  // namespace ringfence::masked
