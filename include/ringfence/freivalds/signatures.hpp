// Three signature schemes on unstructured lattices. They are for research: they have had no outside
// review, and neither key generation nor signing takes constant time.
#pragma once

#include <vector>

#include "ringfence/freivalds/cocyclic/format.hpp"
#include "ringfence/freivalds/fiat_shamir/format.hpp"
#include "ringfence/freivalds/gpv/format.hpp"
#include "ringfence/freivalds/moduli.hpp"
#include "ringfence/freivalds/signature_keys.hpp"

namespace ringfence {
namespace detail::freivalds {

/// The length of what a verifier with those moduli takes.
template <class Format, class Moduli>
inline constexpr size_t extended_size_for =
    Rules<Moduli, Format::relation>::takes_quotients ? Format::extended_size : Format::mod_q_size;

/// `generate` and `sign` need <ringfence/freivalds.hpp>. After a failure a signature is empty.
template <class Format>
class Scheme {
  static_assert(sizeof(Format) != 0);  // so that a set that does not exist is refused at once

 public:
  using PublicKey = freivalds::PublicKey<Format>;
  using SecretKey = freivalds::SecretKey<Format>;
  using Signature = std::vector<u8>;

  /// Such as "Gpv<1152>".
  static constexpr const char* name = Format::relation.name;
  static constexpr size_t signature_size = Format::signature_size;

  /// Draws 32 bytes.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random,
                         const KeyProgressCallback& progress = {}) {
    pk.wipe();
    sk.wipe();
    Secret<ByteArray<seed_size>> seed;
    const Status status = draw(*seed, random);
    return status == Status::ok ? generate_from(pk, sk, *seed, progress) : status;
  }

  /// Draws 32 bytes, and hashes them with the key and the message to get all its coins.
  template <RandomSource Random>
  static Status sign(Signature& signature, ByteView message, const SecretKey& sk, Random&& random) {
    Secret<ByteArray<seed_size>> fresh;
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
    Status status = usable(pk, signature, signature_size);
    if (status == Status::ok) {
      result.resize(Format::extended_size);
      status = check(result, signature, message, pk);
      result.resize(extended_size_for<Format, Moduli>);
    }
    return deliver(status, extended, result);
  }

 private:
  /// At least one attempt in five succeeds, so only a fault can use these up.
  static constexpr unsigned most_attempts = 1000;

  static Status generate_from(PublicKey& pk, SecretKey& sk, Bytes seed,
                              const KeyProgressCallback& progress) {
    SeededRandom seeds(seed);
    SecretKey key;
    Scratch<ByteArray<PublicKey::size>, true> encoding;
    for (Meter meter{progress, 1}; meter.attempt <= most_attempts; ++meter.attempt) {
      seeds.fill(key.seed());
      SeededRandom stream(key.seed());
      Coins coins(stream);
      u32 pivot = 0;
      if (key.expand(coins, meter) && (*key.trapdoor_)->publish(*encoding, pivot, coins, meter)) {
        const Status status = pk.load(*encoding);
        key.complete(pivot, pk.digest());
        if (status == Status::ok) sk = std::move(key);
        return status;
      }
    }
    return Status::fault_detected;
  }

  static Status sign_with(Signature& signature, Bytes message, const SecretKey& sk, Bytes fresh) {
    const MessageHash hash(sk.digest(), message);
    Secret<Digest> seed;
    Shake256{}.absorb(sk.bytes()).absorb(fresh).absorb(MessageHash(hash).finish({})).squeeze(*seed);
    SeededRandom stream(*seed);
    Coins coins(stream);
    signature.resize(signature_size);
    for (unsigned attempt = 0; attempt < most_attempts; ++attempt) {
      MessageHash copy = hash;
      if ((*sk.trapdoor_)->try_sign(signature, copy, coins)) return Status::ok;
    }
    return Status::fault_detected;
  }

  static Status check(MutableBytes extended, Bytes signature, Bytes message,
                      const PublicKey& pk) noexcept {
    const Status status = usable(pk, signature, signature_size);
    if (status != Status::ok) return status;
    MessageHash hash(pk.content_->digest, message);
    return Format::check(extended, signature, hash, pk.content_->expanded)
               ? Status::ok
               : Status::invalid_signature;
  }

  /// `out` is written last, since an input may lie in it.
  static Status deliver(Status status, Signature& out, Signature& result) noexcept {
    out.swap(result);
    if (wipe_unless_ok(status, out, result) != Status::ok) out.clear();
    return status;
  }
};

}  // namespace detail::freivalds

/// Hash-and-sign with a gadget trapdoor. N is 1152, or 64 for insecure tests.
template <std::size_t N>
using Gpv = detail::freivalds::Scheme<detail::freivalds::GpvFormat<N>>;

/// Fiat–Shamir with aborts. N is 1088, or 64 for insecure tests.
template <std::size_t N>
using FiatShamir = detail::freivalds::Scheme<detail::freivalds::FiatShamirFormat<N>>;

/// Hash-and-sign on a co-cyclic lattice, whose keys rest on a non-standard assumption. N is 1280,
/// or 64 for insecure tests.
template <std::size_t N>
using Cocyclic = detail::freivalds::Scheme<detail::freivalds::CocyclicFormat<N>>;

}  // namespace ringfence
