// The keys of the hybrids of ML-KEM-768 and X25519. kem.hpp says what their `Rules` are.
#pragma once

// clang-format off
#include "ringfence/hybrid/detail/x25519.hpp"  // first, for its prerequisites
#include "ringfence/schemes/ml_kem.hpp"
// clang-format on

namespace ringfence {
namespace detail::hybrid {

inline constexpr size_t ek_size = MlKem768::PublicKey::size;

/// What a key holds beside its ML-KEM key. `Rules` keeps the hybrids' types apart.
template <class Rules>
struct PublicPart {
  ByteArray<ek_size + 32> encoding;  ///< pk_M ‖ pk_X

  x25519::Point pk_X() const noexcept { return std::span(encoding).template last<32>(); }
};

template <class Rules>
struct SecretPart {
  ByteArray<Rules::seed_size> seed;
  ByteArray<32> sk_X;
  ByteArray<32> pk_X;
};

/// How the hybrids reach into their keys.
struct Parts {
  static auto& ml_kem(auto& key) noexcept { return key.ml_kem_; }
  static auto& own(auto& key) noexcept { return KeyAccess::content(key.own_); }

  /// Whether a call can take the key. The tag is cheap beside X25519, so every level tests it.
  static Status usable(const auto& key) noexcept {
    if (!key.is_set()) return Status::key_not_set;
    const u32 flaws = KeyAccess::flaws<backend::Auto>(key.own_);
    return declassify(flaws == 0, "only a fault changes a key") ? Status::ok
                                                                : Status::fault_detected;
  }

  /// Makes the key usable if `status` is `ok`, and wipes it if it is not.
  static Status conclude(Status status, auto& key) noexcept {
    KeyAccess::seal<backend::Auto>(key.own_);
    return wipe_unless_ok(status, key);
  }
};

/// X-Wing's expandDecapsulationKey, for either hybrid. The seed may be the key's own.
template <class Rules, class MlKem>
Status expand_key(auto& sk, Bytes seed) {
  if (seed.size() != Rules::seed_size) return Parts::conclude(Status::wrong_length, sk);
  SecretPart<Rules>& own = Parts::own(sk);
  copy_bytes(own.seed, seed);
  Secret<ByteArray<96>> expanded;  // d ‖ z ‖ sk_X
  Rules::expand(*expanded, own.seed);

  MlKem768::PublicKey pk_M;
  const Status status = MlKem::from_seed(pk_M, Parts::ml_kem(sk), Bytes(*expanded).first(64));
  copy_bytes(own.sk_X, Bytes(*expanded).last(32));
  return Parts::conclude(first_failure(status, x25519::KeyPair(own.sk_X).point(own.pk_X)), sk);
}

}  // namespace detail::hybrid

/// The base of a hybrid's keys, and all of a prepared one: an ML-KEM key, and the rest. A secret
/// one wipes itself and cannot be copied.
template <class MlKemKey, class Own, bool IsSecret>
class HybridKey {
 public:
  /// Whether the key was generated, loaded or prepared, and not moved from or wiped since.
  constexpr bool is_set() const noexcept { return ml_kem_.is_set() && own_.is_set(); }
  void wipe() noexcept {
    ml_kem_.wipe();
    own_.wipe();
  }

 private:
  friend detail::hybrid::Parts;

  MlKemKey ml_kem_;
  KeyBase<Own, IsSecret> own_;
};

template <class Rules>
class HybridPublicKey
    : public HybridKey<MlKem768::PublicKey, detail::hybrid::PublicPart<Rules>, false> {
  using Parts = detail::hybrid::Parts;

 public:
  static constexpr std::size_t size = detail::hybrid::ek_size + 32;

  /// Makes ML-KEM's modulus check, refuses an X25519 point of small order, and copies the encoding.
  /// After a failure the key is unusable.
  Status load(ByteView encoding) {
    using namespace detail::hybrid;
    if (encoding.size() != size) return Parts::conclude(Status::wrong_length, *this);
    auto& own = Parts::own(*this);
    detail::copy_bytes(own.encoding, encoding);
    if (x25519::has_small_order(own.pk_X())) return Parts::conclude(Status::invalid_key, *this);
    return Parts::conclude(Parts::ml_kem(*this).load(bytes().first(ek_size)), *this);
  }

  /// The ML-KEM key and then the X25519 point, or zeros if the key is not set.
  std::span<const std::uint8_t, size> bytes() const noexcept { return Parts::own(*this).encoding; }

  friend bool operator==(const HybridPublicKey& a, const HybridPublicKey& b) noexcept {
    return a.is_set() == b.is_set() && std::ranges::equal(a.bytes(), b.bytes());
  }
};

/// Its encoding is its seed. It keeps both keys that the seed expands to.
template <class Rules>
class HybridSecretKey
    : public HybridKey<MlKem768::SecretKey, detail::hybrid::SecretPart<Rules>, true> {
 public:
  static constexpr std::size_t size = Rules::seed_size;
  static constexpr std::size_t seed_size = size;

  /// Expands a seed. The key may meet hardened calls, so its ML-KEM key is made by one.
  Status load(ByteView encoding) {
    return detail::hybrid::expand_key<Rules, hardened::MlKem768>(*this, encoding);
  }

  /// The seed, or zeros if the key is not set.
  std::span<const std::uint8_t, size> bytes() const noexcept {
    return detail::hybrid::Parts::own(*this).seed;
  }

  /// The seed, or nothing if the key is not set.
  Bytes seed() const noexcept { return this->is_set() ? Bytes(bytes()) : Bytes(); }
};

}  // namespace ringfence
