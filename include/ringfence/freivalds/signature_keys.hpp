// The keys of the signature schemes on unstructured lattices. Their matrices live on the heap.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/freivalds/signatures/key_contents.hpp"

namespace ringfence {

/// Holds both the encoding and the expanded matrix. Copies share them.
template <class Format>
class UnstructuredPublicKey : public KeyBase<detail::freivalds::PublicContent<Format>, false> {
  using Access = detail::KeyAccess;

 public:
  static constexpr std::size_t size = detail::freivalds::key_size<Format>;

  /// Validates an encoding, and only then allocates. After a failure the key is unusable.
  Status load(ByteView encoding) {
    const UnstructuredPublicKey old = std::move(*this);  // `encoding` may be its own
    return Access::conclude(Access::content(*this).load(encoding), *this);
  }

  /// The encoding, or nothing if the key is not set.
  Bytes bytes() const noexcept {
    return this->is_set() ? Bytes(Access::content(*this).shared->encoding) : Bytes();
  }
  /// SHAKE256 of the encoding, or zeros if the key is not set.
  std::array<std::uint8_t, 64> digest() const noexcept {
    return this->is_set() ? Access::content(*this).shared->digest : detail::freivalds::Digest{};
  }

  friend bool operator==(const UnstructuredPublicKey& a, const UnstructuredPublicKey& b) noexcept {
    return a.digest() == b.digest();
  }
};

/// Holds a short encoding, and the trapdoor that follows from it.
template <class Format>
class UnstructuredSecretKey : public KeyBase<detail::freivalds::SecretContent<Format>, true> {
  using Access = detail::KeyAccess;

 public:
  static constexpr std::size_t size = detail::freivalds::SecretContent<Format>::size;

  /// Validates an encoding, and only then allocates and works out the trapdoor, which can take
  /// seconds. After a failure the key is unusable.
  Status load(ByteView encoding, const KeyProgressCallback& progress = {}) {
    if (encoding.size() != size) return Access::conclude(Status::wrong_length, *this);
    UnstructuredSecretKey key;  // apart from this one, since `progress` may throw
    detail::copy_bytes(Access::content(key).encoding, encoding);
    this->wipe();
    const Status status = Access::content(key).restore(progress);
    *this = std::move(key);
    return Access::conclude(status, *this);
  }

  /// The encoding, or zeros if the key is not set.
  std::span<const std::uint8_t, size> bytes() const noexcept {
    return Access::content(*this).encoding;
  }
};

}  // namespace ringfence
