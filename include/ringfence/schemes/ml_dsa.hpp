// ML-DSA and HashML-DSA (FIPS 204). Their algorithms are in ml_dsa/key_gen.hpp, sign.hpp and
// verify.hpp.
#pragma once

#include "ringfence/compose/detail/validation.hpp"
#include "ringfence/schemes/ml_dsa/hardened.hpp"
#include "ringfence/schemes/ml_dsa/key_gen.hpp"

namespace ringfence {

/// The 64-byte message representative μ, computed elsewhere. It already holds the context.
struct ExternalMu {
  explicit ExternalMu(ByteView mu) noexcept : bytes(mu) {}
  Bytes bytes;
};

/// In place of a random source: signs with 32 zero bytes, so that the signature is repeatable.
struct Deterministic {};
inline constexpr Deterministic deterministic{};

/// ML-DSA-44, -65 or -87 on engine `E`. After a failure, a call's outputs are wiped. With
/// `Hardened<E>` for its engine, it is hardened.
///
/// Signing and verifying take ordinary or prepared keys. Signing draws 32 bytes from `random`,
/// which may be `deterministic` instead.
template <int Name, class E = NTT<MlDsaRing>, class Memory = memory::Default>
class MlDsa {
  using Level = detail::compose::LevelOf<E>;
  using Inner = typename Level::Engine;
  static_assert(std::same_as<typename Inner::Params, MlDsaRing>,
                "ML-DSA needs an engine whose Params is MlDsaRing.");
  static constexpr auto P = detail::ml_dsa::parameter_set<Name>();
  using Protection = typename Level::Protection;
  using Ops = detail::compose::RingOps<Inner, Memory>;
  using KeyGeneration = detail::ml_dsa::KeyGeneration<P, Ops>;
  using Transformed = typename Ops::Transformed;

 public:
  using PublicKey = BasicPublicKey<detail::ml_dsa::PublicFormat<P>>;
  using SecretKey = BasicSecretKey<detail::ml_dsa::SecretFormat<P>>;
  using PreparedPublicKey = PreparedKey<detail::ml_dsa::PreparedPk<P, Transformed>, false>;
  using PreparedSecretKey = PreparedKey<detail::ml_dsa::PreparedSk<P, Transformed>, true>;
  using Signature = std::array<std::uint8_t, P.sigma_size>;

 private:
  template <class Key>
  static constexpr bool signs =
      detail::compose::StandsFor<Key, SecretKey> || std::same_as<Key, PreparedSecretKey>;
  template <class Key>
  static constexpr bool verifies =
      detail::compose::StandsFor<Key, PublicKey> || std::same_as<Key, PreparedPublicKey>;
  template <class Random>
  static constexpr bool gives_rnd =
      RandomSource<Random> || std::same_as<std::remove_cvref_t<Random>, Deterministic>;

 public:
  /// A message that arrives in pieces, in constant memory: `start`, `absorb` each piece, and then
  /// pass the stream to `sign` or `verify` with a key of the same pair. With a key of another,
  /// `sign` gives `invalid_key` and `verify` gives `invalid_signature`. It wipes itself.
  /// A hardened stream hashes each piece twice, apart.
  class Stream {
   public:
    template <class Key>
      requires signs<Key> || verifies<Key>
    RINGFENCE_INLINE Status start(ByteView context, const Key& key) {
      using namespace detail::ml_dsa;
      const auto work = [](Hash& hash, Bytes ctx, const Key& from) {
        if (!from.is_set()) return hash.stop(if_unset<Key>);
        if constexpr (signs<Key>) return hash.start(ctx, signing_key<P>(material(from)).tr);
        if constexpr (verifies<Key>) return hash.start(ctx, verifying_key<P>(material(from)).tr);
      };
      return Protection::call(work, Starts<Hash, copies>{own_copy(hashes_.data())},
                              passed<Bytes>(context), MayRead<decltype(reads(key))>{reads(key)});
    }

    RINGFENCE_INLINE Stream& absorb(ByteView piece) noexcept {
      std::array<Bytes, copies> pieces;
      for (Bytes& own : pieces) detail::touch(&(own = piece));
      hashes_.front().absorb(pieces.front());
      if constexpr (Level::hardened) hashes_.back().absorb(pieces.back());
      return *this;
    }

    /// `ok` if exactly `size` bytes were absorbed since `start`, and else `wrong_length`. It shows
    /// whether a fault made the caller's own loop leave out a piece.
    RINGFENCE_INLINE Status has_absorbed(std::uint64_t size) const noexcept {
      const auto flaws = [&](const Hash& hash) __attribute__((always_inline)) {
        return detail::fold_to_32(detail::afresh(&hash)->absorbed() ^ size);
      };
      return detail::verdict<Status::wrong_length>(flaws(hashes_.front()), flaws(hashes_.back()));
    }

    /// The representative of all that was absorbed so far, for `ExternalMu`.
    RINGFENCE_INLINE Status mu(std::span<std::uint8_t, 64> out) const noexcept {
      const auto work = [](const Hash& hash, auto bytes) { return hash.mu(bytes); };
      return Protection::call(work, argument(), detail::compose::fixed_output<64>(out));
    }

    /// Whether both streams have the same representative. Only a hardened stream guards its hashing
    /// against a fault. To guard another, hash the message into two streams and ask this.
    Status agrees_with(const Stream& other) const noexcept {
      const Status status = first_failure(hashes_.front().status(), other.hashes_.front().status());
      if (status != Status::ok) return detail::refusal(status);
      std::array<std::uint32_t, 2> flaws{~0U, ~0U};
      detail::touch(&flaws);
      hashes_.front().compare(flaws[0], other.hashes_.front());
      hashes_.back().compare(flaws[1], other.hashes_.back());
      return detail::verdict<Status::fault_detected>(*detail::afresh(&flaws[0]),
                                                     *detail::afresh(&flaws[1]));
    }

   private:
    friend MlDsa;
    using Hash = detail::ml_dsa::MessageHash<typename Ops::Keccak>;
    static constexpr std::size_t copies = Level::hardened ? 2 : 1;

    RINGFENCE_INLINE auto argument() const { return detail::compose::own_copy(hashes_.data()); }

    std::array<Hash, copies> hashes_;
  };

  /// Draws ξ.
  template <RandomSource Random>
  RINGFENCE_INLINE static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::compose::generate_keys<KeyGeneration, Protection>(pk, sk, random);
  }

  /// From the 32 bytes ξ.
  RINGFENCE_INLINE static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    return detail::compose::keys_from_seed<KeyGeneration, Protection>(pk, sk, seed);
  }

  /// Gives `invalid_key` if the parts of `sk` do not belong together.
  RINGFENCE_INLINE static Status public_key(PublicKey& pk, const SecretKey& sk) {
    using namespace detail::compose;
    const auto work = [](auto& encoding, const SecretKey& from) {
      return run<Ops>([&](Ops& ops) { KeyGeneration::recover(ops, encoding, from.bytes()); });
    };
    return Protection::call(work, makes(pk), reads(sk));
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree. Only a seed can vouch for K.
  RINGFENCE_INLINE static Status validate(const SecretKey& sk) {
    return detail::compose::validate_key<KeyGeneration, Protection>(sk);
  }

  RINGFENCE_INLINE static Status prepare(PreparedPublicKey& prepared, const PublicKey& pk) {
    return detail::compose::prepare_key<KeyGeneration, Protection>(prepared, pk);
  }
  RINGFENCE_INLINE static Status prepare(PreparedSecretKey& prepared, const SecretKey& sk) {
    return detail::compose::prepare_key<KeyGeneration, Protection>(prepared, sk);
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  RINGFENCE_INLINE static Status sign(MutableBytes signature, ByteView message, ByteView context,
                                      const Key& sk, Random&& random) {
    return signing(signature, argument(message, context), sk, random);
  }

  /// HashML-DSA.
  template <std::same_as<Prehash> Digest, class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  RINGFENCE_INLINE static Status sign(MutableBytes signature, const Digest& digest,
                                      ByteView context, const Key& sk, Random&& random) {
    return signing(signature, argument(&digest, context), sk, random);
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  RINGFENCE_INLINE static Status sign(MutableBytes signature, ExternalMu mu, const Key& sk,
                                      Random&& random) {
    return signing(signature, argument(mu), sk, random);
  }

  template <class Key, class Random>
    requires signs<Key> && gives_rnd<Random>
  RINGFENCE_INLINE static Status sign(MutableBytes signature, const Stream& stream, const Key& sk,
                                      Random&& random) {
    return signing(signature, stream.argument(), sk, random);
  }

  /// Only `Status::ok` means that the signature is valid.
  template <class Key>
    requires verifies<Key>
  RINGFENCE_INLINE static Status verify(ByteView signature, ByteView message, ByteView context,
                                        const Key& pk) {
    return verifying(signature, argument(message, context), pk);
  }

  /// HashML-DSA.
  template <std::same_as<Prehash> Digest, class Key>
    requires verifies<Key>
  RINGFENCE_INLINE static Status verify(ByteView signature, const Digest& digest, ByteView context,
                                        const Key& pk) {
    return verifying(signature, argument(&digest, context), pk);
  }

  template <class Key>
    requires verifies<Key>
  RINGFENCE_INLINE static Status verify(ByteView signature, ExternalMu mu, const Key& pk) {
    return verifying(signature, argument(mu), pk);
  }

  template <class Key>
    requires verifies<Key>
  RINGFENCE_INLINE static Status verify(ByteView signature, const Stream& stream, const Key& pk) {
    return verifying(signature, stream.argument(), pk);
  }

 private:
  /// The source of rnd for `deterministic`.
  struct Zeros {
    static bool fill(MutableBytes out) noexcept {
      ringfence::wipe(out);
      return true;
    }
  };
  static constexpr Zeros zeros{};

  // Each form of a message, as an argument for a protection.
  RINGFENCE_INLINE static auto argument(Bytes message, Bytes context) {
    return detail::compose::passed(detail::ml_dsa::Pure{message, context});
  }
  RINGFENCE_INLINE static auto argument(const Prehash* digest, Bytes context) {
    return detail::compose::passed(detail::ml_dsa::Prehashed{digest, context});
  }
  RINGFENCE_INLINE static auto argument(ExternalMu mu) {
    return detail::compose::passed(detail::ml_dsa::Given{mu.bytes});
  }

 protected:
  // The calls for a message of any form, which is `passed`.

  template <class Random>
  RINGFENCE_INLINE static Status signing(MutableBytes signature, auto message, const auto& sk,
                                         Random& random) {
    using namespace detail::ml_dsa;
    if constexpr (!RandomSource<Random&>) {
      return signing(signature, message, sk, zeros);
    } else {
      const auto once = [](const auto& key, const auto& M, MutableBytes sigma, auto& source) {
        return run<Ops>(
            [&](Ops& ops) { detail::ml_dsa::sign<P>(ops, sigma, material(key), M, source); });
      };
      using Work =
          std::conditional_t<Level::hardened, std::type_identity<Signing<P, Ops>>, decltype(once)>;
      return Protection::call(Work{}, reads(sk), message, output(signature), draws(random));
    }
  }

  template <class Key>
  RINGFENCE_INLINE static Status verifying(Bytes signature, auto message, const Key& pk) {
    using namespace detail::ml_dsa;
    if constexpr (Level::hardened) {
      return Protection::call(std::type_identity<Verification<P, Inner, Memory>>{}, reads(pk),
                              message, input<P.sigma_size, true>(signature));
    } else {
      return decide<VerifyingOps<E, Memory>>([&](auto& ops) {
        ops.require(pk.is_set(), if_unset<Key>);
        detail::ml_dsa::verify<P>(ops, material(pk), message.open(), signature);
      });
    }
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
using MlDsa = ringfence::MlDsa<Name, Hardened<E>, Memory>;
using MlDsa44 = MlDsa<44>;
using MlDsa65 = MlDsa<65>;
using MlDsa87 = MlDsa<87>;
}  // namespace hardened

}  // namespace ringfence
