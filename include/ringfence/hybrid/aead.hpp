// HPKE's ciphers (RFC 9180, section 7.3), by libcrypto.
#pragma once

#include "ringfence/hybrid/detail/libcrypto.hpp"

namespace ringfence {
namespace hpke {

/// Each has its number in the RFC.
enum class Aead : std::uint16_t { aes_128_gcm = 1, aes_256_gcm = 2, chacha20_poly1305 = 3 };

/// What each of them adds to a message.
inline constexpr std::size_t tag_size = 16;

}  // namespace hpke

namespace detail::hybrid {

/// An AEAD with its key. An output must not overlap an input.
class Cipher {
 public:
  static constexpr size_t Nn = 12;
  static constexpr size_t Nt = hpke::tag_size;
  static constexpr size_t Nk(hpke::Aead aead) { return aead == hpke::Aead::aes_128_gcm ? 16 : 32; }

  /// The limit of GCM, which is the lower one.
  static constexpr bool takes(u64 plaintext_size) { return plaintext_size <= (u64{1} << 36) - 32; }

  Status start(hpke::Aead aead, Bytes key) noexcept {
    const ErrorMark mark;
    const EVP_CIPHER* cipher = fetch(aead);
    state_.reset(EVP_CIPHER_CTX_new());
    return libcrypto_status(
        cipher != nullptr && state_ &&
        EVP_CipherInit_ex2(state_.get(), cipher, key.data(), nullptr, 1, nullptr) > 0);
  }

  bool is_started() const noexcept { return state_ != nullptr; }
  void wipe() noexcept { state_.reset(); }

  /// `ct` is longer than `pt` by the tag.
  Status seal(MutableBytes ct, FixedBytes<Nn> nonce, Bytes aad, Bytes pt) noexcept {
    const ErrorMark mark;
    return libcrypto_status(run(true, ct.data(), nonce, aad, pt) && finish() &&
                            control(EVP_CTRL_AEAD_GET_TAG, ct.last(Nt).data()));
  }

  /// `pt` is written before the tag is verified, so after a failure the caller must wipe it.
  Status open(MutableBytes pt, FixedBytes<Nn> nonce, Bytes aad, Bytes ct) noexcept {
    const ErrorMark mark;
    if (!run(false, pt.data(), nonce, aad, ct.first(pt.size())) ||
        !control(EVP_CTRL_AEAD_SET_TAG, const_cast<u8*>(ct.last(Nt).data()))) {
      return Status::libcrypto_failure;
    }
    return finish() ? Status::ok : Status::invalid_ciphertext;
  }

 private:
  static const EVP_CIPHER* fetch(hpke::Aead aead) noexcept {
    static constexpr std::array names{"AES-128-GCM", "AES-256-GCM", "ChaCha20-Poly1305"};
    static std::array<Fetched<EVP_CIPHER>, names.size()> fetched;
    const size_t i = static_cast<size_t>(aead) - 1;
    return fetched[i].get([&] { return EVP_CIPHER_fetch(nullptr, names[i], nullptr); });
  }

  bool run(bool encrypting, u8* out, FixedBytes<Nn> nonce, Bytes aad, Bytes in) noexcept {
    const int direction = encrypting ? 1 : 0;
    return EVP_CipherInit_ex2(state_.get(), nullptr, nullptr, nonce.data(), direction, nullptr) >
               0 &&
           update(nullptr, aad) && update(out, in);
  }

  /// With no `out`, `in` is associated data. It goes in pieces, since libcrypto counts in an `int`.
  bool update(u8* out, Bytes in) noexcept {
    constexpr size_t piece = size_t{1} << 20;
    for (size_t done = 0; done < in.size(); done += piece) {
      const int size = static_cast<int>((std::min)(piece, in.size() - done));
      int written = 0;
      u8* to = out == nullptr ? nullptr : out + done;
      if (EVP_CipherUpdate(state_.get(), to, &written, &in[done], size) <= 0) return false;
    }
    return true;
  }

  bool finish() noexcept {
    u8 nothing = 0;  // these ciphers hold no bytes back
    int written = 0;
    return EVP_CipherFinal_ex(state_.get(), &nothing, &written) > 0;
  }

  bool control(int command, u8* tag) noexcept {
    return EVP_CIPHER_CTX_ctrl(state_.get(), command, static_cast<int>(Nt), tag) > 0;
  }

  Owned<EVP_CIPHER_CTX> state_;
};

}  // namespace detail::hybrid
}  // namespace ringfence
