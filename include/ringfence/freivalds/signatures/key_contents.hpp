// What the keys of the three signature schemes hold. `KeyBase` seals and wipes it.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/freivalds/signatures/trapdoor.hpp"

// clang-format off
#include "ringfence/core/detail/macros_aside.inl"
#include <memory>
#include "ringfence/core/detail/macros_back.inl"
// clang-format on

namespace ringfence::detail::freivalds {

template <class Format>
struct PublicContent {
  struct Forms {
    typename Format::Expanded expanded;
    Digest digest;
    ByteArray<key_size<Format>> encoding;
  };

  bool is_held() const noexcept { return shared != nullptr; }
  void wipe() noexcept { shared.reset(); }

  Status load(Bytes encoding) {
    if (encoding.size() != key_size<Format>) return Status::wrong_length;
    Status status = read_key<Format>(pieces_of(encoding), [](auto&, size_t) { return Status::ok; });
    if (status != Status::ok) return status;
    std::unique_ptr<Forms> forms(new Forms);
    copy_bytes(forms->encoding, encoding);
    Shake256::hash(forms->digest, encoding);
    status = read_key<Format>(pieces_of(encoding), [&](auto& reader, size_t piece) {
      return reader.give(piece, forms->expanded);
    });
    shared = std::move(forms);
    return status;
  }

  std::shared_ptr<const Forms> shared;
};

/// The encoding is seed ‖ pivot (4 bytes) ‖ the public key's digest ‖ checksum (32 bytes), which is
/// SHAKE256 of the scheme's name and the rest.
template <class Format>
struct SecretContent {
  static constexpr size_t pivot_at = seed_size;
  static constexpr size_t digest_at = pivot_at + 4;
  static constexpr size_t checksum_at = digest_at + 64;
  static constexpr size_t size = checksum_at + 32;

  bool is_held() const noexcept { return trapdoor != nullptr; }
  void wipe() noexcept {
    ringfence::wipe(encoding);
    trapdoor.reset();
  }

  MutableBytes seed() noexcept { return std::span(encoding).first(seed_size); }
  Digest digest() const noexcept { return load_as<Digest>(&encoding[digest_at]); }

  void checksum(MutableBytes out) const noexcept {
    Shake256{}
        .absorb(Format::relation.name)
        .absorb(Bytes(encoding).first(checksum_at))
        .squeeze(out);
  }

  /// Makes the trapdoor from the coins of the seed, and says whether it suits.
  bool expand(Coins& coins, const Meter& meter) {
    if (!trapdoor) trapdoor.reset(new SecretScratch<Trapdoor<Format>, on_stack>);
    return (*trapdoor)->expand(coins, static_cast<u32>(read_number<4>(&encoding[pivot_at])), meter);
  }

  /// Writes the rest of the encoding, after the seed.
  void complete(u32 pivot, const Digest& public_digest) noexcept {
    write_number<4>(&encoding[pivot_at], pivot);
    copy_bytes(std::span(encoding).subspan(digest_at), public_digest);
    checksum(std::span(encoding).subspan(checksum_at));
  }

  /// Makes the trapdoor again, if the encoding is undamaged.
  Status restore(const KeyProgressCallback& progress) {
    Secret<ByteArray<32>> expected;
    checksum(*expected);
    if (!key_parts_agree(Bytes(encoding).subspan(checksum_at), *expected))
      return Status::invalid_key;
    SeededRandom stream(seed());
    Coins coins(stream);
    return expand(coins, {progress, 1}) ? Status::ok : Status::invalid_key;
  }

  ByteArray<size> encoding;
  /// The scratch lies in the block itself, and takes no second one.
  std::unique_ptr<SecretScratch<Trapdoor<Format>, on_stack>> trapdoor;
};

}  // namespace ringfence::detail::freivalds
