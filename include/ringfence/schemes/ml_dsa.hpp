// ML-DSA and HashML-DSA (FIPS 204). Their algorithms are in ml_dsa/key_gen.hpp, sign.hpp and
// verify.hpp.
#pragma once

#include "ringfence/compose/detail/generation.hpp"
#include "ringfence/compose/detail/validation.hpp"
#include "ringfence/compose/policies/verifying.hpp"
#include "ringfence/schemes/ml_dsa/key_gen.hpp"
#include "ringfence/schemes/ml_dsa/sign.hpp"
#include "ringfence/schemes/ml_dsa/verify.hpp"

namespace ringfence {

/// The 64-byte message representative μ, computed elsewhere. It already holds the context.
struct ExternalMu {
  explicit ExternalMu(ByteView mu) noexcept : bytes(mu) {}
  Bytes bytes;
};

/// In place of a random source: signs with 32 zero bytes, so that the signature is repeatable.
struct Deterministic {};
inline constexpr Deterministic deterministic{};

/// ML-DSA-44, -65 or -87 on engine `E`. After a failure, a call's outputs are wiped.
///
/// Signing and verifying take ordinary or prepared keys. Signing draws 32 bytes from `random`,
/// which may be `deterministic` instead.
template <int Name, class E = NTT<MlDsaRing>, class Memory = memory::Default>
class MlDsa {
  static_assert(std::same_as<typename E::Params, MlDsaRing>,
                "ML-DSA needs an engine whose Params is MlDsaRing.");
  static constexpr auto P = detail::ml_dsa::parameter_set<Name>();
  using Ops = detail::compose::RingOps<E, Memory>;
  using VerifyingOps = detail::compose::VerifyingOps<E, Memory>;
  using KeyGeneration = detail::ml_dsa::KeyGeneration<P, Ops>;
  using Transformed = typename Ops::Transformed;
  using Hash = Shake<256, typename detail::KeccakOf<E>::Type>;
  using Mu = detail::ByteArray<64>;

 public:
  using PublicKey = BasicPublicKey<detail::ml_dsa::PublicFormat<P>>;
  using SecretKey = BasicSecretKey<detail::ml_dsa::SecretFormat<P>>;
  using PreparedPublicKey = PreparedKey<detail::ml_dsa::PreparedPk<P, Transformed>, false>;
  using PreparedSecretKey = PreparedKey<detail::ml_dsa::PreparedSk<P, Transformed>, true>;
  using Signature = std::array<std::uint8_t, P.sigma_size>;

 private:
  template <class Key>
  static constexpr bool signs =
      std::same_as<Key, SecretKey> || std::same_as<Key, PreparedSecretKey>;
  template <class Key>
  static constexpr bool verifies =
      std::same_as<Key, PublicKey> || std::same_as<Key, PreparedPublicKey>;
  template <class Random>
  static constexpr bool gives_rnd =
      RandomSource<Random> || std::same_as<std::remove_cvref_t<Random>, Deterministic>;

 public:
  /// A message that arrives in pieces, in constant memory: `start`, `absorb` each piece, and then
  /// pass the stream to `sign` or `verify` with a key of the same pair. With a key of another,
  /// `sign` gives `invalid_key` and `verify` gives `invalid_signature`. It wipes itself.
  class Stream {
   public:
    Stream() = default;
    Stream(const Stream&) = default;
    Stream& operator=(const Stream&) = default;
    ~Stream() { wipe(tr_); }

    template <class Key>
      requires signs<Key> || verifies<Key>
    Status start(ByteView context, const Key& key) {
      hash_.reset();
      wipe(tr_);
      status_ = !key.is_set()          ? Status::key_not_set
                : context.size() > 255 ? Status::context_too_long
                                       : Status::ok;
      if (status_ == Status::ok) {
        const auto M_prime = detail::ml_dsa::FormattedMessage::of(0, context, {});
        take_tr(key);
        absorb(tr_).absorb(M_prime.header).absorb(M_prime.ctx);
      }
      absorbed_ = 0;
      return status_;
    }

    Stream& absorb(ByteView piece) noexcept {
      hash_.absorb(piece);
      absorbed_ += piece.size();
      detail::wipe_dead_stack();
      return *this;
    }

    /// `ok` if exactly `size` bytes were absorbed since `start`, and else `wrong_length`.
    Status has_absorbed(std::uint64_t size) const noexcept {
      const auto flaws = [&] { return detail::fold_to_32(detail::afresh(this)->absorbed_ ^ size); };
      return detail::verdict<Status::wrong_length>(flaws(), flaws());
    }

    /// The representative of all that was absorbed so far, for `ExternalMu`.
    Status mu(std::span<std::uint8_t, 64> out) const noexcept {
      auto last = hash_;
      last.squeeze(out);
      return wipe_unless_ok(status_, out);
    }

    /// Whether both streams have the same representative. The fault check does not cover hashing:
    /// to guard against a fault there, hash the message into two streams and ask this.
    Status agrees_with(const Stream& other) const noexcept {
      std::array<Mu, 2> both;
      const Status status = first_failure(mu(both[0]), other.mu(both[1]));
      const auto differ = [&] {
        return detail::difference(both[0].data(), both[1].data(), 64) |
               detail::compose::Findings::flaws_of(detail::afresh(status));
      };
      std::array flaws{differ(), differ()};
      detail::touch(&flaws);
      wipe(both);
      if (status != Status::ok) return detail::refusal(status);
      return detail::verdict<Status::fault_detected>(*detail::afresh(&flaws[0]),
                                                     *detail::afresh(&flaws[1]));
    }

   private:
    friend MlDsa;

    template <class Key>
    void take_tr(const Key& key) {
      if constexpr (std::same_as<Key, PublicKey>) {
        Hash::hash(tr_, key.bytes());
      } else if constexpr (std::same_as<Key, SecretKey>) {
        detail::copy_bytes(tr_, detail::ml_dsa::signing_key<P>(key.bytes()).tr);
      } else {
        tr_ = detail::compose::material(key).tr;
      }
    }

    Hash hash_;
    detail::ByteArray<64> tr_{};
    std::uint64_t absorbed_ = 0;
    Status status_ = Status::not_started;
  };

  /// Draws ξ.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::compose::generate_keys<KeyGeneration>(pk, sk, random);
  }

  /// From the 32 bytes ξ.
  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    return detail::compose::keys_from_seed<KeyGeneration>(pk, sk, seed);
  }

  /// Gives `invalid_key` if the parts of `sk` do not belong together.
  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    return detail::compose::derive_key<Ops>(pk, sk, [&](Ops& ops, auto& encoding) {
      KeyGeneration::recover(ops, encoding, sk.bytes());
    });
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree. Only a seed can vouch for K.
  static Status validate(const SecretKey& sk) {
    return detail::validate_key<MlDsa, typename Ops::Backend>(sk, [&] {
      detail::SecretScratch<PublicKey> pk;
      return public_key(*pk, sk);
    });
  }

  static Status prepare(PreparedPublicKey& prepared, const PublicKey& pk) {
    return prepare_from(prepared, pk);
  }
  static Status prepare(PreparedSecretKey& prepared, const SecretKey& sk) {
    return prepare_from(prepared, sk);
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  static Status sign(MutableBytes signature, ByteView message, ByteView context, const Key& sk,
                     Random&& random) {
    return signing(signature, sk, random, [&](Ops& ops, const auto& key, auto& source) {
      detail::ml_dsa::sign<P>(ops, signature, key, message, context, source);
    });
  }

  /// HashML-DSA.
  template <std::same_as<Prehash> Digest, class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  static Status sign(MutableBytes signature, const Digest& digest, ByteView context, const Key& sk,
                     Random&& random) {
    return signing(signature, sk, random, [&](Ops& ops, const auto& key, auto& source) {
      detail::ml_dsa::hash_sign<P>(ops, signature, key, digest, context, source);
    });
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  static Status sign(MutableBytes signature, ExternalMu mu, const Key& sk, Random&& random) {
    return signing(signature, sk, random, [&](Ops& ops, const auto& key, auto& source) {
      detail::ml_dsa::sign_mu<P>(ops, signature, key, mu.bytes, nullptr, source);
    });
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  static Status sign(MutableBytes signature, const Stream& stream, const Key& sk, Random&& random) {
    return signing(signature, sk, random, [&](Ops& ops, const auto& key, auto& source) {
      detail::SecretScratch<Mu> mu;
      ops.note(stream.mu(*mu));
      detail::ml_dsa::sign_mu<P>(ops, signature, key, *mu, stream.tr_.data(), source);
    });
  }

  /// Only `Status::ok` means that the signature is valid.
  template <class Key>
    requires verifies<Key>
  static Status verify(ByteView signature, ByteView message, ByteView context, const Key& pk) {
    return verifying(pk, [&](VerifyingOps& ops, const auto& key) {
      detail::ml_dsa::verify<P>(ops, key, message, signature, context);
    });
  }

  /// HashML-DSA.
  template <std::same_as<Prehash> Digest, class Key>
    requires verifies<Key>
  static Status verify(ByteView signature, const Digest& digest, ByteView context, const Key& pk) {
    return verifying(pk, [&](VerifyingOps& ops, const auto& key) {
      detail::ml_dsa::hash_verify<P>(ops, key, digest, signature, context);
    });
  }

  template <class Key>
    requires verifies<Key>
  static Status verify(ByteView signature, ExternalMu mu, const Key& pk) {
    return verifying(pk, [&](VerifyingOps& ops, const auto& key) {
      detail::ml_dsa::verify_mu<P>(ops, key, mu.bytes, nullptr, signature);
    });
  }

  template <class Key>
    requires verifies<Key>
  static Status verify(ByteView signature, const Stream& stream, const Key& pk) {
    return verifying(pk, [&](VerifyingOps& ops, const auto& key) {
      detail::SecretScratch<Mu> mu;
      ops.note(stream.mu(*mu));
      detail::ml_dsa::verify_mu<P>(ops, key, *mu, stream.tr_.data(), signature);
    });
  }

 private:
  /// The source of rnd for `deterministic`.
  struct Zeros {
    static bool fill(MutableBytes out) noexcept {
      ringfence::wipe(out);
      return true;
    }
  };

  static Status prepare_from(auto& prepared, const auto& key) {
    return detail::compose::derive_key<Ops>(prepared, key, [&](Ops& ops, auto& parts) {
      detail::ml_dsa::prepare<P>(ops, parts, key.bytes());
    });
  }

  template <class Random>
  static Status signing(MutableBytes signature, const auto& sk, Random& random, auto algorithm) {
    const Status status = detail::compose::run<Ops>([&](Ops& ops) {
      ops.require(sk.is_set(), Status::key_not_set);
      const Zeros zeros;
      if constexpr (RandomSource<Random&>) algorithm(ops, detail::compose::material(sk), random);
      if constexpr (!RandomSource<Random&>) algorithm(ops, detail::compose::material(sk), zeros);
    });
    return wipe_unless_ok(status, signature);
  }

  RINGFENCE_INLINE static Status verifying(const auto& pk, auto algorithm) {
    return detail::compose::decide<VerifyingOps>([&](VerifyingOps& ops) {
      ops.require(pk.is_set(), Status::key_not_set);
      algorithm(ops, detail::compose::material(pk));
    });
  }
};

using MlDsa44 = MlDsa<44>;
using MlDsa65 = MlDsa<65>;
using MlDsa87 = MlDsa<87>;

namespace checked {
using MlDsa44 = MlDsa<44, CheckedNTT<NTT<MlDsaRing>>>;
using MlDsa65 = MlDsa<65, CheckedNTT<NTT<MlDsaRing>>>;
using MlDsa87 = MlDsa<87, CheckedNTT<NTT<MlDsaRing>>>;
}  // namespace checked

namespace hardened {
template <int Name, class E = NTT<MlDsaRing>, class Memory = memory::Default>
using MlDsa = ringfence::MlDsa<Name, CheckedNTT<E>, Memory>;
using MlDsa44 = MlDsa<44>;
using MlDsa65 = MlDsa<65>;
using MlDsa87 = MlDsa<87>;
}  // namespace hardened

}  // namespace ringfence
