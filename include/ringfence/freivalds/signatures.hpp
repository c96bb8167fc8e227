// Three signature schemes on unstructured lattices. They are for research: they have had no outside
// review, and neither key generation nor signing takes constant time.
#pragma once

#include "ringfence/freivalds/cocyclic/format.hpp"
#include "ringfence/freivalds/fiat_shamir/format.hpp"
#include "ringfence/freivalds/gpv/format.hpp"
#include "ringfence/freivalds/moduli.hpp"
#include "ringfence/freivalds/signature_keys.hpp"
#include "ringfence/freivalds/signatures/extended.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <vector>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on

namespace ringfence {

/// `generate` and `sign` need the scheme's trapdoor header, such as `gpv_trapdoor.hpp`, or
/// <ringfence/freivalds.hpp>, which has all three. After a failure a signature is empty.
template <class Format>
class UnstructuredScheme {
  static_assert(sizeof(Format) != 0);  // so that a set that does not exist is refused at once

  using Access = detail::KeyAccess;
  using Coins = detail::freivalds::Coins;
  using MessageHash = detail::freivalds::MessageHash;
  using Seed = detail::freivalds::Seed;

 public:
  using PublicKey = UnstructuredPublicKey<Format>;
  using SecretKey = UnstructuredSecretKey<Format>;
  using Signature = std::vector<std::uint8_t>;

  /// Such as "Gpv<1152>".
  static constexpr const char* name = Format::relation.name;
  static constexpr std::size_t signature_size = Format::signature_size;

  /// Draws 32 bytes.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random,
                         const KeyProgressCallback& progress = {}) {
    pk.wipe();
    sk.wipe();
    Secret<Seed> seed;
    const Status status = draw(*seed, random);
    return status == Status::ok ? generate_from(pk, sk, *seed, progress) : status;
  }

  /// Draws 32 bytes, and hashes them with the key and the message to get all its coins.
  template <RandomSource Random>
  static Status sign(Signature& signature, ByteView message, const SecretKey& sk, Random&& random) {
    Secret<Seed> fresh;
    Signature result;
    Status status = sk.is_set() ? draw(*fresh, random) : Status::key_not_set;
    if (status == Status::ok) status = sign_with(result, message, sk, *fresh);
    return deliver(status, signature, result);
  }

  /// Classic verification, with the whole key.
  static Status verify(ByteView signature, ByteView message, const PublicKey& pk) noexcept {
    return check({}, signature, message, pk);
  }

  /// Verifies a signature, and gives the form of it that a `FreivaldsVerifier` with these moduli
  /// takes. It needs no secret.
  template <class Moduli = moduli::SecretPrimes<>>
  static Status extend(Signature& extended, ByteView signature, ByteView message,
                       const PublicKey& pk) {
    Signature result;
    Status status = detail::usable(pk, signature, signature_size);
    if (status == Status::ok) {
      result.resize(Format::extended_size);
      status = check(result, signature, message, pk);
      result.resize(detail::freivalds::extended_size_for<Format, Moduli>);
    }
    return deliver(status, extended, result);
  }

 private:
  /// At least one attempt in five succeeds, so only a fault can use these up.
  static constexpr unsigned most_attempts = 1000;

  static Status generate_from(PublicKey& pk, SecretKey& sk, Bytes seed,
                              const KeyProgressCallback& progress) {
    SeededRandom seeds(seed);
    SecretKey candidate;  // apart from `sk`, since `progress` may throw
    auto& key = Access::content(candidate);
    detail::Scratch<detail::ByteArray<PublicKey::size>, detail::on_heap> encoding;
    for (detail::freivalds::Meter meter{progress, 1}; meter.attempt <= most_attempts;
         ++meter.attempt) {
      seeds.fill(key.seed());
      SeededRandom stream(key.seed());
      Coins coins(stream);
      std::uint32_t pivot = 0;
      if (key.expand(coins, meter) && (*key.trapdoor)->publish(*encoding, pivot, coins, meter)) {
        const Status status = pk.load(*encoding);
        key.complete(pivot, pk.digest());
        sk = std::move(candidate);
        return Access::conclude(status, pk, sk);
      }
    }
    return Status::fault_detected;
  }

  static Status sign_with(Signature& signature, Bytes message, const SecretKey& sk, Bytes fresh) {
    const auto& key = Access::content(sk);
    const MessageHash hash(key.digest(), message);
    Secret<detail::freivalds::Digest> seed;
    Shake256{}.absorb(sk.bytes()).absorb(fresh).absorb(MessageHash(hash).finish({})).squeeze(*seed);
    SeededRandom stream(*seed);
    Coins coins(stream);
    signature.resize(signature_size);
    for (unsigned attempt = 0; attempt < most_attempts; ++attempt) {
      MessageHash copy = hash;
      if ((*key.trapdoor)->try_sign(signature, copy, coins)) return Status::ok;
    }
    return Status::fault_detected;
  }

  static Status check(MutableBytes extended, Bytes signature, Bytes message,
                      const PublicKey& pk) noexcept {
    const Status status = detail::usable(pk, signature, signature_size);
    if (status != Status::ok) return status;
    const auto& key = *Access::content(pk).shared;
    MessageHash hash(key.digest, message);
    return Format::check(extended, signature, hash, key.expanded) ? Status::ok
                                                                  : Status::invalid_signature;
  }

  /// `out` is written last, since an input may lie in it.
  static Status deliver(Status status, Signature& out, Signature& result) noexcept {
    out.swap(result);
    if (wipe_unless_ok(status, out, result) != Status::ok) out.clear();
    return status;
  }
};

/// Hash-and-sign with a gadget trapdoor. N is 1152, or 64 for insecure tests.
template <std::size_t N>
using Gpv = UnstructuredScheme<detail::freivalds::GpvFormat<N>>;

/// Fiat–Shamir with aborts. N is 1088, or 64 for insecure tests.
template <std::size_t N>
using FiatShamir = UnstructuredScheme<detail::freivalds::FiatShamirFormat<N>>;

/// Hash-and-sign on a co-cyclic lattice, whose keys rest on a non-standard assumption. N is 1280,
/// or 64 for insecure tests.
template <std::size_t N>
using Cocyclic = UnstructuredScheme<detail::freivalds::CocyclicFormat<N>>;

}  // namespace ringfence
