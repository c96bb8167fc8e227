// The keys of the signature schemes on unstructured lattices. They live on the heap.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/freivalds/signatures/format.hpp"
#include "ringfence/sample/source.hpp"

namespace ringfence {

/// How far the making or loading of a secret key has come.
struct KeyProgress {
  /// Counts from 1. A candidate that does not suit is dropped, and the stages start again.
  unsigned attempt;
  const char* stage;
  /// Steps of this stage: from 1 to `total`.
  std::size_t done;
  std::size_t total;
};

/// It may throw, to give up. The keys are then not set.
using KeyProgressCallback = std::function<void(const KeyProgress&)>;

namespace detail::freivalds {

struct Meter {
  void operator()(const char* stage, size_t done, size_t total) const {
    if (callback) callback({attempt, stage, done, total});
  }

  const KeyProgressCallback& callback;
  unsigned attempt;
};

using Coins = NumberStream<SeededRandom>;

inline void draw_bytes(MutableBytes out, Coins& coins) {
  for (u8& byte : out) byte = static_cast<u8>(coins.next<1>());
}

/// Uniform on [-Bound, Bound].
template <i32 Bound>
void draw_uniform(MutableIntegers out, Coins& coins) {
  for (i32& value : out) value = static_cast<i32>(coins.below<2 * Bound + 1>()) - Bound;
}

/// The secret side of a scheme, as plain data. Each has
///
///   expand     makes it from a seed's stream and a pivot, and says whether it suits
///   publish    writes the public key, and says whether there is one. It may choose a new pivot
///   try_sign   says whether the signature that it wrote may be shown
template <class Format>
struct Trapdoor {
  static_assert(sizeof(Format) == 0,
                "This header only verifies: for secret keys, include <ringfence/freivalds.hpp> and "
                "link ringfence::freivalds.");
};

template <class Format>
class Scheme;

/// Holds both the encoding and the expanded matrix. Copies share them.
template <class Format>
class PublicKey {
 public:
  static constexpr size_t size = key_size<Format>;

  bool is_set() const noexcept { return content_ != nullptr; }
  void wipe() noexcept { content_.reset(); }

  /// Validates an encoding, and only then allocates. After a failure the key is unusable.
  Status load(ByteView encoding) {
    const auto old = std::exchange(content_, nullptr);  // `encoding` may be its own
    if (encoding.size() != size) return Status::wrong_length;
    Status status = read_key<Format>(pieces_of(encoding), [](auto&, size_t) { return Status::ok; });
    if (status != Status::ok) return status;
    std::unique_ptr<Content> content(new Content);
    copy_bytes(content->encoding, encoding);
    Shake256::hash(content->digest, encoding);
    status = read_key<Format>(pieces_of(encoding), [&](auto& reader, size_t piece) {
      return reader.give(piece, content->expanded);
    });
    if (status == Status::ok) content_ = std::move(content);
    return status;
  }

  /// The encoding, or nothing if the key is not set.
  Bytes bytes() const noexcept { return is_set() ? Bytes(content_->encoding) : Bytes(); }
  /// SHAKE256 of the encoding, or zeros if the key is not set.
  Digest digest() const noexcept { return is_set() ? content_->digest : Digest{}; }

  friend bool operator==(const PublicKey& a, const PublicKey& b) noexcept {
    return a.digest() == b.digest();
  }

 private:
  friend Scheme<Format>;

  struct Content {
    typename Format::Expanded expanded;
    Digest digest;
    ByteArray<size> encoding;
  };
  std::shared_ptr<const Content> content_;
};

/// The encoding is seed ‖ pivot (4 bytes) ‖ the public key's digest ‖ checksum (32 bytes), which is
/// SHAKE256 of the scheme's name and the rest. The key wipes itself, and cannot be copied.
template <class Format>
class SecretKey {
  static constexpr size_t pivot_at = seed_size;
  static constexpr size_t digest_at = pivot_at + 4;
  static constexpr size_t checksum_at = digest_at + 64;

 public:
  static constexpr size_t size = checksum_at + 32;

  bool is_set() const noexcept { return trapdoor_ != nullptr; }
  void wipe() noexcept {
    encoding_.wipe();
    trapdoor_.reset();
  }

  /// Validates an encoding, and only then allocates and works out the trapdoor, which can take
  /// seconds. After a failure the key is unusable.
  Status load(ByteView encoding, const KeyProgressCallback& progress = {}) {
    SecretKey key;
    if (encoding.size() == size) copy_bytes(*key.encoding_, encoding);
    wipe();
    if (encoding.size() != size) return Status::wrong_length;
    Secret<ByteArray<32>> expected;
    key.checksum(*expected);
    if (!key_parts_agree(key.bytes().subspan(checksum_at), *expected)) return Status::invalid_key;
    SeededRandom stream(key.seed());
    Coins coins(stream);
    if (!key.expand(coins, {progress, 1})) return Status::invalid_key;
    *this = std::move(key);
    return Status::ok;
  }

  /// The encoding, or zeros if the key is not set.
  std::span<const u8, size> bytes() const noexcept { return *encoding_; }

 private:
  friend Scheme<Format>;
  using Room = SecretScratch<Trapdoor<Format>>;

  MutableBytes seed() noexcept { return std::span(*encoding_).first(seed_size); }
  Digest digest() const noexcept { return load_as<Digest>(&bytes()[digest_at]); }

  void checksum(MutableBytes out) const noexcept {
    Shake256{}.absorb(Format::relation.name).absorb(bytes().first(checksum_at)).squeeze(out);
  }

  bool expand(Coins& coins, const Meter& meter) {
    if (!trapdoor_) trapdoor_.reset(new Room);
    const auto pivot = static_cast<u32>(read_number<4>(&bytes()[pivot_at]));
    return (*trapdoor_)->expand(coins, pivot, meter);
  }

  void complete(u32 pivot, const Digest& digest) noexcept {
    write_number<4>(&(*encoding_)[pivot_at], pivot);
    copy_bytes(std::span(*encoding_).subspan(digest_at), digest);
    checksum(std::span(*encoding_).subspan(checksum_at));
  }

  Secret<ByteArray<size>> encoding_;
  std::unique_ptr<Room> trapdoor_;
};

}  // namespace detail::freivalds
}  // namespace ringfence
