// The forms in which ML-DSA takes what it signs: a message, a digest, or the representative μ.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"
#include "ringfence/symmetric/detail/hash_queue.hpp"
#include "ringfence/symmetric/sha2.hpp"
#include "ringfence/symmetric/sha3.hpp"

namespace ringfence {

/// The hashes that HashML-DSA allows. Each value is the last arc of its object identifier.
enum class HashAlgorithm : std::uint8_t {
  sha256 = 1,
  sha384,
  sha512,
  sha224,
  sha512_224,
  sha512_256,
  sha3_224,
  sha3_256,
  sha3_384,
  sha3_512,
  shake128,
  shake256,
};

/// The length of a digest in bytes, or 0 if the value names no hash.
constexpr std::size_t digest_size(HashAlgorithm algorithm) noexcept {
  constexpr std::uint8_t sizes[] = {0, 32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
  const auto arc = static_cast<std::size_t>(algorithm);
  return arc < std::size(sizes) ? sizes[arc] : 0;
}

/// A message's digest and the name of its hash. Signing one is HashML-DSA (FIPS 204, section 5.4).
class Prehash {
 public:
  /// From the caller's digest. If its length is wrong, signing and verifying say so.
  Prehash(HashAlgorithm algorithm, ByteView digest) noexcept {
    if (digest.empty() || digest.size() != digest_size(algorithm)) return;
    encoding_[oid_size - 1] = static_cast<std::uint8_t>(algorithm);
    detail::copy_bytes(std::span(encoding_).subspan(oid_size), digest);
    size_ = oid_size + digest.size();
  }

  Prehash(const Prehash&) noexcept = default;
  Prehash& operator=(const Prehash&) noexcept = default;
  ~Prehash() { wipe(encoding_); }

  /// Hashes the message with SHA-512, SHAKE or SHA-3.
  template <HashAlgorithm Algorithm>
  static Prehash of(ByteView message) noexcept {
    static_assert(Algorithm == HashAlgorithm::sha512 || Algorithm >= HashAlgorithm::sha3_224,
                  "The library computes SHA-512, SHA-3 and SHAKE only: for another hash, pass its "
                  "digest to Prehash(algorithm, digest).");
    constexpr std::size_t size = digest_size(Algorithm);
    auto digest = [&] {
      if constexpr (Algorithm >= HashAlgorithm::shake128) {
        std::array<std::uint8_t, size> out;
        Shake<4 * size>::hash(out, message);
        return out;
      } else if constexpr (Algorithm >= HashAlgorithm::sha3_224) {
        return Sha3<8 * size>::hash(message);
      } else {
        return Sha2<8 * size>::hash(message);
      }
    }();
    const Prehash named(Algorithm, digest);
    wipe(digest);
    detail::wipe_dead_stack();
    return named;
  }

  /// OID ‖ digest, or nothing if the digest's length was wrong.
  Bytes bytes() const noexcept { return std::span(encoding_).first(size_); }

 private:
  static constexpr std::size_t oid_size = 11;
  /// 2.16.840.1.101.3.4.2 in DER, up to the last arc.
  std::array<std::uint8_t, oid_size + 64> encoding_{6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2};
  std::size_t size_ = 0;
};

/// The 64-byte message representative μ, computed elsewhere. It already holds the context.
struct ExternalMu {
  explicit ExternalMu(ByteView mu) noexcept : bytes(mu) {}
  Bytes bytes;
};

/// In place of a random source: signs with 32 zero bytes, so that the signature is repeatable.
struct Deterministic {};
inline constexpr Deterministic deterministic{};

namespace detail::ml_dsa {

using Mu = ByteArray<64>;

/// What is signed, with the reason if it cannot be (FIPS 204, Algorithms 2 to 5). It holds only
/// views, and so needs no wiping.
class Message {
 public:
  using Prefix = ByteArray<66 + 255>;

  Message(Bytes message, Bytes context) noexcept : Message(0, message, context) {}
  Message(const Prehash& digest, Bytes context) noexcept : Message(1, digest.bytes(), context) {
    if (body_.empty()) status_ = Status::wrong_length;
  }
  explicit Message(ExternalMu mu) noexcept
      : body_(mu.bytes), status_(mu.bytes.size() == 64 ? Status::ok : Status::wrong_length) {}
  /// The μ of a stream that was begun with the key whose hash is `tr`.
  Message(Status status, const Mu& mu, FixedBytes<64> tr) noexcept
      : body_(mu), owner_(tr), status_(status) {}

  Status status() const noexcept { return status_; }

  /// Zero unless this is a stream's, and `tr` is the hash of another key than its own.
  u32 foreign_to(FixedBytes<64> tr) const noexcept {
    return declassify(difference(owner_.data(), tr.data(), owner_.size()),
                      "both are hashes of public keys");
  }

  /// tr ‖ domain ‖ |context| ‖ context, which comes before the body in the hash.
  Bytes prefix(Prefix& room, FixedBytes<64> tr) const noexcept {
    copy_bytes(room, tr);
    room[64] = domain_;
    room[65] = static_cast<u8>(context_.size());
    copy_bytes(std::span(room).subspan(66), context_);
    return Bytes(room).first(66 + context_.size());
  }

  /// Writes μ to each of `Copies` places, each from a hash of its own.
  template <class Hashes, size_t Copies>
  void represent(std::array<Mu, Copies>& mu, Hashes& hashes, FixedBytes<64> tr) const noexcept {
    if (body_is_mu_) {
      for (Mu& copy : mu) copy_bytes(copy, body_);
    } else {
      SecretScratch<Prefix> room;
      HashJob job = hash_job(shake256_kind, mu[0], prefix(*room, tr), body_);
      job.out = &mu;
      job.stride = sizeof(Mu);
      job.count = Copies;
      hashes.run(job);
    }
  }

 private:
  Message(u8 domain, Bytes body, Bytes context) noexcept
      : body_(body), domain_(domain), body_is_mu_(false) {
    if (context.size() > 255) {
      status_ = Status::context_too_long;
    } else {
      context_ = context;
    }
  }

  Bytes body_, context_;
  Bytes owner_;  ///< a stream's tr
  u8 domain_ = 0;
  bool body_is_mu_ = true;
  Status status_ = Status::ok;
};

}  // namespace detail::ml_dsa
}  // namespace ringfence
