// The front end of every KEM: its keys, its checks of input, and its wiping.
#pragma once

#include "ringfence/compose/detail/validation.hpp"

namespace ringfence {
namespace detail::compose {

template <class Algorithms>
struct ProtectionOf {
  using Type = Once<typename Algorithms::Backend>;
};
template <class Algorithms>
  requires requires { typename Algorithms::Protection; }
struct ProtectionOf<Algorithms> {
  using Type = typename Algorithms::Protection;
};

}  // namespace detail::compose

/// The calls that all KEMs share. After a failure, a call's outputs are wiped.
///
/// Beside what compose/detail/generation.hpp asks for, `Algorithms` has a `Backend`, a
/// `PublicFormat`, a `SecretFormat` with `public_key(sk)`, a `ciphertext_size`, and
///
///     encaps(ops, secret, ciphertext, pk, random)
///     decaps(ops, secret, ciphertext, sk)
///     check_key(ops, sk)       which fails with `invalid_key` if the key's parts disagree
///
/// It may name a `Protection`, which is otherwise `Once`.
template <class Algorithms>
class BasicKem {
  using Ops = typename Algorithms::Ops;
  using Protection = typename detail::compose::ProtectionOf<Algorithms>::Type;
  static constexpr std::size_t ciphertext_size = Algorithms::ciphertext_size;

 public:
  using PublicKey = BasicPublicKey<typename Algorithms::PublicFormat>;
  using SecretKey = BasicSecretKey<typename Algorithms::SecretFormat>;
  using Ciphertext = std::array<std::uint8_t, ciphertext_size>;
  using SharedSecret = ringfence::SharedSecret;

  template <RandomSource Random>
  RINGFENCE_INLINE static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::compose::generate_keys<Algorithms, Protection>(pk, sk, random);
  }

  RINGFENCE_INLINE static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    return detail::compose::keys_from_seed<Algorithms, Protection>(pk, sk, seed);
  }

  /// The public key that `sk` contains.
  RINGFENCE_INLINE static Status public_key(PublicKey& pk, const SecretKey& sk) {
    const auto work = [](auto& encoding, const SecretKey& from) {
      detail::copy_bytes(encoding, Algorithms::SecretFormat::public_key(from.bytes()));
      return Status::ok;
    };
    return Protection::call(work, detail::compose::makes(pk), detail::compose::reads(sk));
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree.
  RINGFENCE_INLINE static Status validate(const SecretKey& sk) {
    return detail::compose::validate_key<Algorithms, Protection>(sk);
  }

  /// Makes a secret and its ciphertext.
  template <RandomSource Random>
  RINGFENCE_INLINE static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret,
                                             const PublicKey& pk, Random&& random) {
    return encapsulating(ciphertext, room_of(secret), pk, random, Encapsulate{});
  }

  /// Recovers the secret. What an invalid ciphertext gives depends on the scheme.
  RINGFENCE_INLINE static Status decapsulate(SharedSecret& secret, ByteView ciphertext,
                                             const SecretKey& sk) {
    return decapsulating(room_of(secret), ciphertext, sk, Decapsulate{});
  }

 protected:
  using SecretRoom = std::span<std::uint8_t, SharedSecret::size>;
  RINGFENCE_INLINE static SecretRoom room_of(SharedSecret& secret) {
    return detail::compose::view(detail::KeyAccess::secret(secret));
  }

  // The same with a key of any kind, and with any work or plan that takes the arguments of
  // `Encapsulate` or `Decapsulate`.

  template <class Work>
  RINGFENCE_INLINE static Status encapsulating(MutableBytes ciphertext, SecretRoom secret,
                                               const auto& pk, auto& random, Work work) {
    using namespace detail::compose;
    return giving<watches>(secret, work, reads(pk), output<ciphertext_size>(ciphertext),
                           fixed_output(secret), draws(random));
  }

  template <class Work>
  RINGFENCE_INLINE static Status decapsulating(SecretRoom secret, Bytes ciphertext, auto& sk,
                                               Work work) {
    using namespace detail::compose;
    constexpr bool watched = watches && requires { requires Work::leaves_hashes; };
    // It may still hold the secret of the ciphertext that this one was altered from.
    if constexpr (watched) mark_unwritten(secret.data(), 32 / 4);
    return giving<watched>(secret, work, reads(sk), input<ciphertext_size>(ciphertext),
                           fixed_output(secret));
  }

  struct Encapsulate {
    Status operator()(const auto& key, auto c, auto K, auto& random, auto... hashes) const {
      return detail::compose::run_for_secret<Ops>(
          [&](Ops& ops) { Algorithms::encaps(ops, K, c, detail::compose::material(key), random); },
          hashes...);
    }
  };

  struct Decapsulate {
    static constexpr bool leaves_hashes = true;

    Status operator()(const auto& key, auto c, auto K, auto... hashes) const {
      return detail::compose::run_for_secret<Ops>(
          [&](Ops& ops) { Algorithms::decaps(ops, K, c, detail::compose::material(key)); },
          hashes...);
    }
  };

 private:
  /// A hardened call has evidence of its own.
  static constexpr bool watches =
      Ops::watches && std::same_as<Protection, detail::compose::Once<typename Algorithms::Backend>>;

  /// Makes a call that writes `secret`. If it is `Watched`, it fails unless that came from one of
  /// its hashes. The test has its own copy of the address, and follows all wiping, which a skip can
  /// send to the secret.
  template <bool Watched>
  RINGFENCE_INLINE static Status giving(SecretRoom secret, auto work, auto... arguments) {
    using namespace detail::compose;
    if constexpr (Watched) {
      detail::Witness written(secret.front());
      Outcome outcome;
      {
        WatchedHashes hashes;
        outcome.set(Protection::call(work, arguments..., passed(&hashes)));
        outcome.require(hashes.gave(&*written));
      }
      // There is one exit, so no move comes after the verdict.
      if (detail::flaws_afresh(outcome.verdict()) != 0) [[unlikely]] {
        outcome.require(false);
        (arguments.wipe(), ...);
      }
      return outcome.verdict();
    } else {
      return Protection::call(work, arguments...);
    }
  }
};

}  // namespace ringfence
