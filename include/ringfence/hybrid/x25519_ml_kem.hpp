// The key shares of TLS 1.3's group X25519MLKEM768, 0x11EC (draft-ietf-tls-ecdhe-mlkem).
#pragma once

#include "ringfence/hybrid/kem.hpp"

namespace ringfence {

/// The 64 bytes that enter TLS's key schedule: ML-KEM's secret, and then that of X25519.
class TlsSharedSecret {
 public:
  static constexpr std::size_t size = 64;

  std::span<const std::uint8_t, size> bytes() const noexcept { return *bytes_; }
  void wipe() noexcept { bytes_.wipe(); }

  /// Takes constant time.
  friend bool operator==(const TlsSharedSecret& a, const TlsSharedSecret& b) noexcept {
    return detail::difference(a.bytes_->data(), b.bytes_->data(), size) == 0;
  }

 private:
  friend struct detail::KeyAccess;
  Secret<detail::ByteArray<size>> bytes_;
};

namespace detail::hybrid {

struct TlsRules {
  static constexpr size_t seed_size = 96;
  using SharedSecret = TlsSharedSecret;

  static void expand(std::span<u8, 96> expanded, FixedBytes<seed_size> seed) noexcept {
    copy_bytes(expanded, seed);
  }

  /// TLS binds the secret to the shares by its transcript.
  static void combine(std::span<u8, 64> ss, Bytes ss_M, Bytes ss_X, Bytes /*ct_X*/,
                      Bytes /*pk_X*/) noexcept {
    copy_bytes(ss.first<32>(), ss_M);
    copy_bytes(ss.last<32>(), ss_X);
  }
};

}  // namespace detail::hybrid

/// The group on any ML-KEM-768. The public key is the client's share, and the ciphertext is the
/// server's. The secret key is the 96 bytes d ‖ z ‖ scalar. Outside TLS, use `XWing`.
template <class MlKem>
using BasicX25519MlKem768 = HybridKem<detail::hybrid::TlsRules, MlKem>;

using X25519MlKem768 = BasicX25519MlKem768<MlKem768>;

namespace checked {
using X25519MlKem768 = BasicX25519MlKem768<checked::MlKem768>;
}  // namespace checked

namespace hardened {
using X25519MlKem768 = BasicX25519MlKem768<hardened::MlKem768>;
}  // namespace hardened

}  // namespace ringfence
