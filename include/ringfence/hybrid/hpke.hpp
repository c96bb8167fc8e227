// Hybrid public-key encryption (RFC 9180) in its base mode, with HKDF-SHA256.
#pragma once

#include "ringfence/hybrid/contexts.hpp"
#include "ringfence/hybrid/detail/kems.hpp"

namespace ringfence::hpke {

/// HPKE with `XWing`, `MlKem768` or `MlKem1024` at any level. A key may be an ordinary or a
/// prepared one. An output may also be an input. After a failure the outputs are wiped, and a
/// vector is empty.
template <class Kem, Aead aead = Aead::chacha20_poly1305>
class Suite {
  static constexpr std::uint16_t kem_id = detail::hybrid::kem_id<Kem>;
  static_assert(kem_id != 0,
                "HPKE does not take this KEM: use XWing, MlKem768 or MlKem1024, which may be "
                "checked or hardened.");
  static_assert(aead >= Aead::aes_128_gcm && aead <= Aead::chacha20_poly1305,
                "HPKE has no such cipher: use one that Aead names.");
  using Exports = detail::hybrid::Exports;

 public:
  /// The encapsulated key, which the recipient needs.
  using Enc = typename Kem::Ciphertext;
  static constexpr std::size_t enc_size = std::tuple_size_v<Enc>;
  /// By how much a sealed message is longer than its plaintext.
  static constexpr std::size_t overhead = enc_size + tag_size;

  /// SealBase (section 6.1), with no associated data. `sealed` is enc ‖ ciphertext.
  template <class Key, RandomSource Random>
  static Status seal(std::vector<std::uint8_t>& sealed, ByteView plaintext, ByteView info,
                     const Key& pk, Random&& random) {
    using namespace detail::hybrid;
    if (!Cipher::takes(plaintext.size())) return discard_unless_ok(Status::wrong_length, sealed);
    Enc enc;
    detail::hybrid::Context context;
    const Status status = setup_base_s(context, enc, info, pk, random, Exports::no);
    if (status != Status::ok) return discard_unless_ok(status, sealed);
    return write_vector(sealed, overhead + plaintext.size(), {plaintext}, [&](MutableBytes out) {
      detail::copy_bytes(out, enc);
      return context.seal(out.subspan(enc_size), {}, plaintext);
    });
  }

  /// OpenBase, likewise.
  template <class Key>
  static Status open(std::vector<std::uint8_t>& opened, ByteView sealed, ByteView info,
                     const Key& sk) {
    using namespace detail::hybrid;
    detail::hybrid::Context context;
    Status status = sk.is_set() ? check_sealed_size(sealed.size(), enc_size) : Status::key_not_set;
    if (status == Status::ok) {
      status = setup_base_r(context, sealed.first(enc_size), info, sk, Exports::no);
    }
    if (status != Status::ok) return discard_unless_ok(status, opened);
    return write_vector(opened, sealed.size() - overhead, {sealed}, [&](MutableBytes out) {
      return context.open(out, {}, sealed.subspan(enc_size));
    });
  }

  /// Starts a context for many messages, and fills `enc`, which has `enc_size` bytes.
  template <class Key, RandomSource Random>
  static Status setup_sender(Sender& sender, MutableBytes enc, ByteView info, const Key& pk,
                             Random&& random) {
    if (enc.size() != enc_size) return wipe_unless_ok(Status::wrong_length, sender, enc);
    Enc made{};
    const Status status = setup_base_s(sender.context_, made, info, pk, random, Exports::yes);
    detail::copy_bytes(enc, made);
    return wipe_unless_ok(status, sender, enc);
  }

  /// Starts its other end. Another key or `info` gives `ok`, and a context that opens nothing.
  template <class Key>
  static Status setup_recipient(Recipient& recipient, ByteView enc, ByteView info, const Key& sk) {
    return wipe_unless_ok(setup_base_r(recipient.context_, enc, info, sk, Exports::yes), recipient);
  }

 private:
  /// SetupBaseS (section 5.1.1).
  static Status setup_base_s(detail::hybrid::Context& context, Enc& enc, Bytes info,
                             const auto& pkR, auto& random, Exports exports) {
    SharedSecret shared_secret;
    const Status status = Kem::encapsulate(enc, shared_secret, pkR, random);
    if (status != Status::ok) return status;
    return context.key_schedule(kem_id, aead, shared_secret.bytes(), info, exports);
  }

  /// SetupBaseR.
  static Status setup_base_r(detail::hybrid::Context& context, Bytes enc, Bytes info,
                             const auto& skR, Exports exports) {
    SharedSecret shared_secret;
    const Status status = Kem::decapsulate(shared_secret, enc, skR);
    if (status != Status::ok) return status;
    return context.key_schedule(kem_id, aead, shared_secret.bytes(), info, exports);
  }
};

// The calls of `Suite` with the KEM of the key, and with ChaCha20-Poly1305.

template <class Key, RandomSource Random>
Status seal(std::vector<std::uint8_t>& sealed, ByteView plaintext, ByteView info, const Key& pk,
            Random&& random) {
  return Suite<detail::hybrid::KemOf<Key>>::seal(sealed, plaintext, info, pk, random);
}

template <class Key>
Status open(std::vector<std::uint8_t>& opened, ByteView sealed, ByteView info, const Key& sk) {
  return Suite<detail::hybrid::KemOf<Key>>::open(opened, sealed, info, sk);
}

template <class Key, RandomSource Random>
Status setup_sender(Sender& sender, MutableBytes enc, ByteView info, const Key& pk,
                    Random&& random) {
  return Suite<detail::hybrid::KemOf<Key>>::setup_sender(sender, enc, info, pk, random);
}

template <class Key>
Status setup_recipient(Recipient& recipient, ByteView enc, ByteView info, const Key& sk) {
  return Suite<detail::hybrid::KemOf<Key>>::setup_recipient(recipient, enc, info, sk);
}

}  // namespace ringfence::hpke
