// Checking signatures against a small secret digest of the public key. This header needs no other
// library, and a `FreivaldsVerifier` never allocates.
#pragma once

#include "ringfence/freivalds/linear_verifier.hpp"
#include "ringfence/freivalds/signatures.hpp"

namespace ringfence {

/// `Sig` is a set of `Gpv`, `FiatShamir` or `Cocyclic`. The compressed key lies inside the object,
/// which wipes itself and cannot be copied. If `compress` or `load` fails, it is wiped.
template <class Sig, class Moduli = moduli::SecretPrimes<>>
class FreivaldsVerifier {
  static_assert(sizeof(Sig) == 0,
                "FreivaldsVerifier takes Gpv, FiatShamir or Cocyclic: for a scheme of your own, "
                "use LinearVerifier.");
};

template <class Format, class Moduli>
class FreivaldsVerifier<UnstructuredScheme<Format>, Moduli> {
  using Linear = LinearVerifier<Format::relation, Moduli>;
  using PublicKey = UnstructuredPublicKey<Format>;
  using size_t = std::size_t;

 public:
  /// The length of the compressed key.
  static constexpr size_t size = Linear::size;
  /// The length of what `Sig::extend<Moduli>` gives, and `verify` takes.
  static constexpr size_t signature_size = detail::freivalds::extended_size_for<Format, Moduli>;
  /// An invalid signature passes with probability at most 2^-error_bits.
  static constexpr int error_bits = Linear::error_bits;
  static_assert(error_bits > 0,
                "These moduli are too few or too small to bound the chance of a forgery: use more, "
                "or moduli::SecretPrimes.");

  /// Draws 32 bytes. No two verifiers should share them.
  template <RandomSource Random>
  Status compress(const PublicKey& pk, Random&& random) {
    return pk.is_set() ? compress(pk.bytes(), random) : wipe_unless_ok(Status::key_not_set, *this);
  }

  /// The same from the key's encoding, which is validated and never expanded.
  template <RandomSource Random>
  Status compress(ByteView encoding, Random&& random) {
    if (encoding.size() != PublicKey::size) return wipe_unless_ok(Status::wrong_length, *this);
    return compress_pieces(detail::freivalds::pieces_of(encoding), random);
  }

  /// The same from a stream, of which one row at a time is held. `read(MutableBytes)` fills the
  /// start of the span and returns how many bytes that was. 0 is the end, which must be the key's.
  template <std::invocable<MutableBytes> Read, RandomSource Random>
  Status compress_stream(Read&& read, Random&& random) {
    detail::ByteArray<Format::KeyReader::later_size> piece;
    size_t left = PublicKey::size;
    const auto next = [&](size_t wanted) {
      size_t filled = 0;
      for (size_t count = 1; filled < wanted && count != 0; filled += count) {
        count =
            detail::freivalds::as_size(read(MutableBytes(piece).subspan(filled, wanted - filled)));
        if (count > wanted - filled) return Bytes();
      }
      left -= filled;
      detail::ByteArray<1> beyond;
      return left == 0 && read(MutableBytes(beyond)) != 0 ? Bytes() : Bytes(piece).first(filled);
    };
    return compress_pieces(next, random);
  }

  /// `ok`, `invalid_signature`, `wrong_length` or `key_not_set`. Threads may share a verifier.
  Status verify(ByteView extended, ByteView message) const noexcept {
    const Status usable = detail::usable(*this, extended, signature_size);
    if (usable != Status::ok) return usable;
    typename Format::Claim claim;
    detail::freivalds::MessageHash hash(key_digest(), message);
    if (!Format::parse(claim, extended, hash)) return Status::invalid_signature;
    const auto quotients = detail::freivalds::Integers(claim.k).first(Linear::quotient_count);
    const Status status = linear_.verify(claim.x(), claim.t, quotients);
    return status == Status::out_of_range ? Status::invalid_signature : status;
  }

  /// The compressed key, or zeros if there is none. Keep it secret, and unmodified.
  std::span<const std::uint8_t, size> bytes() const noexcept { return linear_.bytes(); }
  /// Takes what `bytes` gave. Another scheme's or policy's gives `wrong_algorithm`.
  Status load(ByteView encoding) noexcept { return linear_.load(encoding); }

  /// The `digest()` of the public key, by which a key that was streamed can be recognised.
  std::array<std::uint8_t, 64> key_digest() const noexcept { return linear_.tag(); }

  bool is_set() const noexcept { return linear_.is_set(); }
  void wipe() noexcept { linear_.wipe(); }

 private:
  Status compress_pieces(auto&& next, auto& random) {
    Status status = linear_.start(random);
    if (status != Status::ok) return status;
    Shake256 hash;
    status = detail::freivalds::read_key<Format>(
        [&](size_t wanted) {
          const Bytes piece = next(wanted);
          hash.absorb(piece);
          return piece;
        },
        [&](auto& reader, size_t piece) { return reader.give(piece, linear_); });
    typename Linear::Tag digest;
    hash.squeeze(digest);
    return wipe_unless_ok(status == Status::ok ? linear_.finish(digest) : status, *this);
  }

  Linear linear_;
};

}  // namespace ringfence
