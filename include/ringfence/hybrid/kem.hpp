// What the hybrids of ML-KEM-768 and X25519 share, in the names of X-Wing's draft.
#pragma once

#include "ringfence/hybrid/keys.hpp"

namespace ringfence {

/// A KEM with the calls of `MlKem768`. Its public key and its ciphertext are those of `MlKem`,
/// which is ML-KEM-768 at any level, each followed by an X25519 point. After a failure, a call's
/// outputs are wiped.
///
/// `Rules` has a `seed_size`, a `SharedSecret`, and
///
///     expand(expanded, seed)                   which gives d ‖ z ‖ sk_X
///     combine(ss, ss_M, ss_X, ct_X, pk_X)
template <class Rules, class MlKem>
class HybridKem {
  static_assert(std::same_as<typename MlKem::SecretKey, MlKem768::SecretKey>,
                "A hybrid takes ML-KEM-768: use MlKem768, which may be checked or hardened.");
  using Parts = detail::hybrid::Parts;
  static constexpr std::size_t ct_M_size = std::tuple_size_v<MlKem768::Ciphertext>;

 public:
  using PublicKey = HybridPublicKey<Rules>;
  using SecretKey = HybridSecretKey<Rules>;
  using PreparedPublicKey =
      HybridKey<typename MlKem::PreparedPublicKey, detail::hybrid::PublicPart<Rules>, false>;
  using PreparedSecretKey =
      HybridKey<typename MlKem::PreparedSecretKey, detail::hybrid::SecretPart<Rules>, true>;
  using Ciphertext = std::array<std::uint8_t, ct_M_size + 32>;
  using SharedSecret = typename Rules::SharedSecret;

  /// Draws the seed.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    Secret<std::array<std::uint8_t, SecretKey::seed_size>> seed;
    const Status status = draw(*seed, random);
    return status == Status::ok ? from_seed(pk, sk, *seed) : wipe_unless_ok(status, pk, sk);
  }

  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    const Status status = detail::hybrid::expand_key<Rules, MlKem>(sk, seed);
    return wipe_unless_ok(status == Status::ok ? public_key(pk, sk) : status, pk, sk);
  }

  /// The public key that `sk` contains.
  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    Status status = Parts::usable(sk);
    if (status == Status::ok) status = MlKem::public_key(Parts::ml_kem(pk), Parts::ml_kem(sk));
    const MutableBytes encoding = Parts::own(pk).encoding;
    detail::copy_bytes(encoding, Parts::ml_kem(pk).bytes());
    detail::copy_bytes(encoding.last(32), Parts::own(sk).pk_X);
    return Parts::conclude(status, pk);
  }

  /// `ok`, or `invalid_key` if `sk` is no longer what its seed gives.
  static Status validate(const SecretKey& sk) {
    using detail::key_parts_agree;
    if (!sk.is_set()) return Status::key_not_set;
    SecretKey again;
    const Status status = detail::hybrid::expand_key<Rules, MlKem>(again, sk.bytes());
    if (status != Status::ok) return status;
    const bool agree = key_parts_agree(Parts::ml_kem(sk).bytes(), Parts::ml_kem(again).bytes()) &&
                       key_parts_agree(Parts::own(sk).sk_X, Parts::own(again).sk_X) &&
                       key_parts_agree(Parts::own(sk).pk_X, Parts::own(again).pk_X);
    return agree ? Parts::usable(sk) : Status::invalid_key;
  }

  static Status prepare(PreparedPublicKey& prepared, const PublicKey& pk) {
    return prepare_either(prepared, pk);
  }
  static Status prepare(PreparedSecretKey& prepared, const SecretKey& sk) {
    return prepare_either(prepared, sk);
  }

  /// Makes a secret and its ciphertext. It draws ML-KEM's m, and then the X25519 scalar.
  template <class Key, RandomSource Random>
    requires std::same_as<Key, PublicKey> || std::same_as<Key, PreparedPublicKey>
  static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret, const Key& pk,
                            Random&& random) {
    Status status = usable(pk, ciphertext);
    if (status == Status::ok) status = encaps(ciphertext, secret, pk, random);
    return wipe_unless_ok(status, ciphertext, secret);
  }

  /// A point of small order gives `invalid_ciphertext`. Any other invalid ciphertext of the right
  /// length gives `ok` and an unrelated secret.
  template <class Key>
    requires std::same_as<Key, SecretKey> || std::same_as<Key, PreparedSecretKey>
  static Status decapsulate(SharedSecret& secret, ByteView ciphertext, const Key& sk) {
    Status status = usable(sk, ciphertext);
    if (status == Status::ok) status = decaps(secret, ciphertext, sk);
    return wipe_unless_ok(status, secret);
  }

 private:
  using KeyPair = detail::hybrid::x25519::KeyPair;
  using String = Secret<std::array<std::uint8_t, 32>>;

  static Status usable(const auto& key, Bytes ct) {
    const bool fits = ct.size() == std::tuple_size_v<Ciphertext>;
    return first_failure(Parts::usable(key), fits ? Status::ok : Status::wrong_length);
  }

  static Status prepare_either(auto& prepared, const auto& key) {
    Status status = Parts::usable(key);
    if (status == Status::ok) status = MlKem::prepare(Parts::ml_kem(prepared), Parts::ml_kem(key));
    std::memcpy(&Parts::own(prepared), &Parts::own(key), detail::opaque(sizeof Parts::own(key)));
    return Parts::conclude(status, prepared);
  }

  /// Encapsulate (section 5.4). No key that is set has a point of small order.
  static Status encaps(MutableBytes ct, SharedSecret& ss, const auto& pk, auto& random) {
    const auto ct_M = ct.first<ct_M_size>();
    const auto ct_X = ct.last<32>();
    const auto pk_X = Parts::own(pk).pk_X();
    ringfence::SharedSecret ss_M;
    String ek_X;
    String ss_X;
    Status status = MlKem::encapsulate(ct_M, ss_M, Parts::ml_kem(pk), random);
    if (status == Status::ok) status = draw(*ek_X, random);
    if (status != Status::ok) return status;
    const KeyPair ephemeral(*ek_X);
    status = first_failure(ephemeral.point(ct_X), ephemeral.multiply(*ss_X, pk_X));
    Rules::combine(detail::KeyAccess::secret(ss), ss_M.bytes(), *ss_X, ct_X, pk_X);
    return status;
  }

  /// Decapsulate (section 5.5).
  static Status decaps(SharedSecret& ss, Bytes ct, const auto& sk) {
    const auto ct_M = ct.first<ct_M_size>();
    const auto ct_X = ct.last<32>();
    const auto& [seed, sk_X, pk_X] = Parts::own(sk);
    if (detail::hybrid::x25519::has_small_order(ct_X)) return Status::invalid_ciphertext;
    ringfence::SharedSecret ss_M;
    String ss_X;
    Status status = MlKem::decapsulate(ss_M, ct_M, Parts::ml_kem(sk));
    if (status != Status::ok) return status;
    status = KeyPair(sk_X, pk_X).multiply(*ss_X, ct_X);
    Rules::combine(detail::KeyAccess::secret(ss), ss_M.bytes(), *ss_X, ct_X, pk_X);
    return status;
  }
};

}  // namespace ringfence
