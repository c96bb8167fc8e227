// DER and PEM put together the slow way, so that tests can make what the library would not write.
#pragma once

#include <ringfence/interop/key_file.hpp>

#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "support/schemes.hpp"

namespace test {

inline Buffer element(std::uint8_t tag, const auto&... parts) {
  const Buffer content = join(parts...);
  Buffer length;
  for (std::size_t n = content.size(); n > 0; n /= 256) length.push_back(n & 0xFF);
  if (content.size() >= 128) length.push_back(static_cast<std::uint8_t>(0x80 + length.size()));
  if (content.empty()) length.push_back(0);
  std::ranges::reverse(length);
  return join(Buffer{tag}, length, content);
}

inline Buffer sequence(const auto&... parts) { return element(0x30, parts...); }
inline Buffer octets(const auto&... parts) { return element(4, parts...); }
inline Buffer integer(std::uint8_t value) { return {2, 1, value}; }

/// PKCS#8 around a private key.
inline Buffer pkcs8(const Buffer& identifier, const Buffer& key) {
  return sequence(integer(0), identifier, octets(key));
}

template <class Format>
Buffer der_of(const rf::BasicPublicKey<Format>& pk) {
  Buffer der(rf::der::size<rf::BasicPublicKey<Format>>());
  REQUIRE(rf::der::write(der, pk) == Status::ok);
  return der;
}

template <class Format>
Buffer der_of(const rf::BasicSecretKey<Format>& sk, rf::der::Form form) {
  Buffer der(rf::der::size<rf::BasicSecretKey<Format>>(form));
  REQUIRE(rf::der::write(der, sk, form) == Status::ok);
  return der;
}

inline std::string pem_of(std::string_view label, rf::ByteView bytes) {
  Buffer text(rf::pem::size(label, bytes.size()));
  REQUIRE(rf::pem::write(text, label, bytes) == Status::ok);
  return {text.begin(), text.end()};
}

}  // namespace test
