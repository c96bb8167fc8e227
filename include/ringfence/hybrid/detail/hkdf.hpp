// HPKE's labelled uses of HKDF-SHA256 (RFC 9180, section 4), by libcrypto.
#pragma once

#include "ringfence/hybrid/detail/libcrypto.hpp"

namespace ringfence::detail::hybrid {

/// "HPKE", and the numbers of the KEM, the KDF and the AEAD.
using SuiteId = ByteArray<10>;

/// The two functions, for the length of one call. After a failure they do nothing.
class LabeledKdf {
 public:
  static constexpr u16 id = 0x0001;
  static constexpr size_t Nh = 32;
  static constexpr size_t max_output = 255 * Nh;
  /// With its labels this fits the 1,024 bytes that every libcrypto takes as HKDF's info.
  static constexpr size_t max_info = 1000;

  explicit LabeledKdf(const SuiteId& suite_id) noexcept : suite_id_(suite_id) {}
  LabeledKdf(const LabeledKdf&) = delete;
  LabeledKdf& operator=(const LabeledKdf&) = delete;
  ~LabeledKdf() { wipe_dead_stack(); }

  /// LabeledExtract. HKDF-Extract is by definition HMAC with the salt as its key, and is called by
  /// that name: libcrypto's HKDF frees its salt unwiped, and HPKE's salt is the shared secret.
  void extract(std::span<u8, Nh> prk, FixedBytes<Nh> salt, ByteView label, Bytes ikm) noexcept {
    good_ = good_ && (hmac_ || make_hmac()) &&
            EVP_MAC_init(hmac_.get(), salt.data(), salt.size(), nullptr) > 0;
    for (const Bytes piece : {version(), Bytes(suite_id_), Bytes(label), ikm}) {
      good_ = good_ && EVP_MAC_update(hmac_.get(), piece.data(), piece.size()) > 0;
    }
    size_t size = 0;
    good_ = good_ && EVP_MAC_final(hmac_.get(), prk.data(), &size, prk.size()) > 0;
  }

  /// LabeledExpand, within the limits above. `out` may overlap `info`.
  void expand(MutableBytes out, FixedBytes<Nh> prk, ByteView label, Bytes info) noexcept {
    if (out.empty()) return;  // which libcrypto would refuse
    const ByteArray<2> L{static_cast<u8>(out.size() >> 8), static_cast<u8>(out.size())};
    SecretScratch<ByteArray<1024>> labeled_info;
    size_t size = 0;
    for (const Bytes piece : {Bytes(L), version(), Bytes(suite_id_), Bytes(label), info}) {
      copy_bytes(std::span(*labeled_info).subspan(size), piece);
      size += piece.size();
    }
    const std::array inputs{parameter(OSSL_KDF_PARAM_KEY, prk),
                            parameter(OSSL_KDF_PARAM_INFO, {labeled_info->data(), size}),
                            OSSL_PARAM_construct_end()};
    good_ = good_ && (hkdf_ || make_hkdf()) &&
            EVP_KDF_derive(hkdf_.get(), out.data(), out.size(), inputs.data()) > 0;
  }

  Status status() const noexcept { return libcrypto_status(good_); }

 private:
  static Bytes version() noexcept { return ByteView("HPKE-v1"); }
  static OSSL_PARAM sha_256() noexcept {
    return OSSL_PARAM_construct_utf8_string(OSSL_ALG_PARAM_DIGEST, const_cast<char*>("SHA256"), 0);
  }

  bool make_hmac() noexcept {
    static Fetched<EVP_MAC> fetched;
    EVP_MAC* hmac = fetched.get([] { return EVP_MAC_fetch(nullptr, "HMAC", nullptr); });
    if (hmac != nullptr) hmac_.reset(EVP_MAC_CTX_new(hmac));
    const std::array settings{sha_256(), OSSL_PARAM_construct_end()};
    return hmac_ && EVP_MAC_CTX_set_params(hmac_.get(), settings.data()) > 0;
  }

  bool make_hkdf() noexcept {
    static Fetched<EVP_KDF> fetched;
    EVP_KDF* hkdf = fetched.get([] { return EVP_KDF_fetch(nullptr, "HKDF", nullptr); });
    if (hkdf != nullptr) hkdf_.reset(EVP_KDF_CTX_new(hkdf));
    int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
    const std::array settings{sha_256(), OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode),
                              OSSL_PARAM_construct_end()};
    return hkdf_ && EVP_KDF_CTX_set_params(hkdf_.get(), settings.data()) > 0;
  }

  ErrorMark mark_;
  SuiteId suite_id_;
  Owned<EVP_MAC_CTX> hmac_;
  Owned<EVP_KDF_CTX> hkdf_;
  bool good_ = true;
};

}  // namespace ringfence::detail::hybrid
