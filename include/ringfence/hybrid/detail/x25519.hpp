// X25519 (RFC 7748), by libcrypto.
#pragma once

#include "ringfence/hybrid/detail/libcrypto.hpp"

namespace ringfence::detail::hybrid::x25519 {

using Point = FixedBytes<32>;
using Scalar = FixedBytes<32>;

/// Whether X25519 gives all zeros for the public point `u`. Scalars are clamped, so that is so for
/// all of them or for none: just if the order of `u`, on the curve or its twist, divides 8.
inline bool has_small_order(Point u) noexcept {
  using Words = std::array<u64, 4>;
  constexpr u64 ones = ~u64{0};
  static constexpr std::array<Words, 7> small{{
      {0, 0, 0, 0},                        // of order 2
      {1, 0, 0, 0},                        // of order 4
      {ones - 19, ones, ones, ones >> 1},  // p - 1, of order 4 on the twist
      {ones - 18, ones, ones, ones >> 1},  // p, which is 0
      {ones - 17, ones, ones, ones >> 1},  // p + 1, which is 1
      {0xAEB8413B7C7AEBE0, 0x6AC49FF1FAE35616, 0xFDB1329CEB8D09DA, 0x00B8495F16056286},  // order 8
      {0x248C50A3BC959C5F, 0x5BEF839C55B1D0B1, 0x868E1C58C45C4404, 0x57119FD0DD4E22D8},  // order 8
  }};
  Words words;
  for (size_t i = 0; i < 4; ++i) words[i] = load64<std::endian::little>(&u[8 * i]);
  words[3] &= ones >> 1;  // X25519 ignores the top bit
  return std::ranges::find(small, words) != small.end();
}

/// A scalar and its point, for the length of one call. If libcrypto cannot make it, each use fails.
class KeyPair {
 public:
  /// Computes the point, which takes a scalar multiplication.
  explicit KeyPair(Scalar k) noexcept
      : key_(make_key(EVP_PKEY_KEYPAIR, {parameter(OSSL_PKEY_PARAM_PRIV_KEY, k)})) {}
  /// Takes the point on trust, which saves that.
  KeyPair(Scalar k, Point u) noexcept
      : key_(make_key(EVP_PKEY_KEYPAIR, {parameter(OSSL_PKEY_PARAM_PRIV_KEY, k),
                                         parameter(OSSL_PKEY_PARAM_PUB_KEY, u)})) {}
  KeyPair(const KeyPair&) = delete;
  KeyPair& operator=(const KeyPair&) = delete;
  ~KeyPair() { wipe_dead_stack(); }

  /// X25519(k, 9).
  Status point(std::span<u8, 32> out) const noexcept {
    size_t size = out.size();
    return libcrypto_status(key_ && EVP_PKEY_get_raw_public_key(key_.get(), out.data(), &size) > 0);
  }

  /// X25519(k, u), where `u` is not of small order.
  Status multiply(std::span<u8, 32> out, Point u) const noexcept {
    const auto peer = make_key(EVP_PKEY_PUBLIC_KEY, {parameter(OSSL_PKEY_PARAM_PUB_KEY, u)});
    if (!key_ || !peer) return Status::libcrypto_failure;
    const Owned<EVP_PKEY_CTX> exchange(EVP_PKEY_CTX_new_from_pkey(nullptr, key_.get(), nullptr));
    size_t size = out.size();
    return libcrypto_status(exchange && EVP_PKEY_derive_init(exchange.get()) > 0 &&
                            EVP_PKEY_derive_set_peer_ex(exchange.get(), peer.get(), 0) > 0 &&
                            EVP_PKEY_derive(exchange.get(), out.data(), &size) > 0);
  }

 private:
  /// A context that is made from a key needs no search by name, so the base point is kept as one.
  static Owned<EVP_PKEY_CTX> new_importer() noexcept {
    static Fetched<EVP_PKEY> fetched;
    EVP_PKEY* base = fetched.get([] {
      const ByteArray<32> u{9};
      return EVP_PKEY_new_raw_public_key_ex(nullptr, "X25519", nullptr, u.data(), u.size());
    });
    if (base == nullptr) return nullptr;
    Owned<EVP_PKEY_CTX> importer(EVP_PKEY_CTX_new_from_pkey(nullptr, base, nullptr));
    if (importer && EVP_PKEY_fromdata_init(importer.get()) <= 0) importer.reset();
    return importer;
  }

  /// A parameter of zeros ends the list.
  Owned<EVP_PKEY> make_key(int selection, std::array<OSSL_PARAM, 3> parts) const noexcept {
    EVP_PKEY* key = nullptr;
    const bool made =
        importer_ && EVP_PKEY_fromdata(importer_.get(), &key, selection, parts.data()) > 0;
    return Owned<EVP_PKEY>(made ? key : nullptr);
  }

  ErrorMark mark_;
  Owned<EVP_PKEY_CTX> importer_ = new_importer();
  Owned<EVP_PKEY> key_;
};

}  // namespace ringfence::detail::hybrid::x25519
