// The front end of every KEM: its keys, its checks of input, and its wiping.
#pragma once

#include "ringfence/compose/detail/generation.hpp"
#include "ringfence/compose/detail/validation.hpp"

namespace ringfence {

/// The calls that all KEMs share. After a failure, a call's outputs are wiped.
///
/// Beside what compose/detail/generation.hpp asks for, `Algorithms` has a `Backend`, a
/// `PublicFormat`, a `SecretFormat` with `public_key(sk)`, a `ciphertext_size`, and
///
///     encaps(ops, secret, ciphertext, pk, random)
///     decaps(ops, secret, ciphertext, sk)
///     check_key(ops, sk)       which fails with `invalid_key` if the key's parts disagree
template <class Algorithms>
class BasicKem {
  using Ops = typename Algorithms::Ops;
  using Access = detail::KeyAccess;
  static constexpr std::size_t ciphertext_size = Algorithms::ciphertext_size;

 public:
  using PublicKey = BasicPublicKey<typename Algorithms::PublicFormat>;
  using SecretKey = BasicSecretKey<typename Algorithms::SecretFormat>;
  using Ciphertext = std::array<std::uint8_t, ciphertext_size>;
  using SharedSecret = ringfence::SharedSecret;

  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::compose::generate_keys<Algorithms>(pk, sk, random);
  }

  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    return detail::compose::keys_from_seed<Algorithms>(pk, sk, seed);
  }

  /// The public key that `sk` contains.
  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    detail::copy_bytes(Access::content(pk), Algorithms::SecretFormat::public_key(sk.bytes()));
    return Access::conclude(sk.is_set() ? Status::ok : Status::key_not_set, pk);
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree.
  static Status validate(const SecretKey& sk) {
    return detail::validate_key<BasicKem, typename Algorithms::Backend>(sk, [&] {
      return detail::compose::run<Ops>([&](Ops& ops) { Algorithms::check_key(ops, sk.bytes()); });
    });
  }

  /// Makes a secret and its ciphertext.
  template <RandomSource Random>
  static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret, const PublicKey& pk,
                            Random&& random) {
    return encapsulate_with(ciphertext, secret, pk, random);
  }

  /// Recovers the secret. What an invalid ciphertext gives depends on the scheme.
  static Status decapsulate(SharedSecret& secret, ByteView ciphertext, const SecretKey& sk) {
    return decapsulate_with<Ops>(secret, ciphertext, sk);
  }

 protected:
  // The same with a key of any kind, and for decapsulation under any policy.

  static Status encapsulate_with(MutableBytes ciphertext, SharedSecret& secret, const auto& pk,
                                 auto& random) {
    using namespace detail::compose;
    Status status = detail::usable(pk, ciphertext, ciphertext_size);
    if (status == Status::ok) {
      status = run<Ops>([&](Ops& ops) {
        Algorithms::encaps(ops, view(Access::secret(secret)), ciphertext.first<ciphertext_size>(),
                           material(pk), random);
      });
    }
    return wipe_unless_ok(status, ciphertext, secret);
  }

  template <class Policy>
  static Status decapsulate_with(SharedSecret& secret, Bytes ciphertext, auto& sk,
                                 auto&... for_policy) {
    using namespace detail::compose;
    Status status = detail::usable(sk, ciphertext, ciphertext_size);
    if (status == Status::ok) {
      status = run<Policy>(
          [&](Policy& ops) {
            Algorithms::decaps(ops, view(Access::secret(secret)),
                               ciphertext.first<ciphertext_size>(), material(sk));
          },
          for_policy...);
    }
    return wipe_unless_ok(status, secret);
  }
};

}  // namespace ringfence
