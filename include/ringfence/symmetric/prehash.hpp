// A message's digest, with the identifier of its hash.
#pragma once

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

}  // namespace ringfence
