// The front end of every KEM whose decapsulation is masked.
#pragma once

#include "ringfence/compose/kem.hpp"
#include "ringfence/compose/masked_key.hpp"

namespace ringfence::masked {

/// The KEM `Unmasked` with a masked secret key, and the same results. Only decapsulation is masked.
///
/// `Masking` has that key's `Format`, the masked policy `Ops`, the scheme's `Algorithms`, and
/// `parts(key)`, which gives what their `decaps` takes for a key.
template <class Unmasked, class Masking>
class MaskedKem : Unmasked {
  using Ops = typename Masking::Ops;
  using Access = detail::KeyAccess;

 public:
  using PublicKey = typename Unmasked::PublicKey;
  using SecretKey = MaskedKey<typename Masking::Format>;
  using Ciphertext = typename Unmasked::Ciphertext;
  using SharedSecret = ringfence::SharedSecret;

  /// Generates a key without masks, and then masks it.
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
    return pk.template load_on<typename Ops::Backend>(
        Bytes(Access::content(sk).rest).first(PublicKey::size));
  }

  /// Without masks.
  using Unmasked::encapsulate;

  /// Recovers the secret, and treats an invalid ciphertext as `Unmasked` does. It refreshes the
  /// shares of `sk`, so two threads cannot use one key at once. If `random` fails, work stops there
  /// with `Status::random_failure`, and `sk` still holds the key.
  template <RandomSource Random>
  RINGFENCE_INLINE static Status decapsulate(SharedSecret& secret, ByteView ciphertext,
                                             SecretKey& sk, Random&& random) {
    // A skip can leave the address of an earlier ciphertext in place of this one's.
    const std::uint8_t* const volatile first = ciphertext.data();
    return Unmasked::decapsulating(Unmasked::room_of(secret), ciphertext, sk,
                                   Decapsulate<std::remove_reference_t<Random>>{random, first});
  }

 private:
  template <class Random>
  struct Decapsulate {
    static constexpr bool leaves_hashes = Ops::selects_in_shares;

    RINGFENCE_NOINLINE Status operator()(SecretKey& sk, auto c, auto K, auto... hashes) const {
      using namespace detail::compose;
      Outcome outcome;
      {
        Masks masks(random);
        const auto body = [&](Ops& ops) {
          Masking::Algorithms::decaps(ops, K, c, Masking::parts(Access::content(sk)));
          if constexpr (Ops::selects_in_shares) {
            ops.require(ops.compared() == first + c.size(), Status::fault_detected);
          }
          ((*hashes = ops.watched()), ...);
        };
        outcome.set(run<Ops>(body, masks));
      }
      return outcome.verdict();
    }

    Random& random;
    const std::uint8_t* const volatile& first;
  };
};

}  // namespace ringfence::masked
