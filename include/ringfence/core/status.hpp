// The one way in which the library reports failure.
#pragma once

#include "ringfence/core/detail/config.hpp"
#include "ringfence/core/require_ok.h"

namespace ringfence {

/// The values differ in many bits and none is zero, so neither cleared memory nor a flipped bit
/// turns a failure into `ok`.
enum class [[nodiscard]] Status : std::uint32_t {
  ok = RINGFENCE_OK,
  fault_detected = 0xA53C'5AC3,
  random_failure = 0x9669'0FF0,
  wrong_length = 0x33CC'6996,
  invalid_key = 0xC35A'3C69,
  key_not_set = 0x0FF0'C35A,
  invalid_signature = 0x6996'F00F,
  invalid_ciphertext = 0xAE89'EA33,
  malformed_hint = 0xF00F'96A5,
  context_too_long = 0x3CA5'33CC,
  not_invertible = 0xCC33'CCA5,
  wrong_modulus = 0x96F0'5533,
  degree_too_high = 0x550F'3AC6,
  out_of_range = 0xAA66'9309,
  not_started = 0x6339'6CF5,
  unknown_version = 0x2DB2'E51E,
  malformed_der = 0x15CE'B3A1,
  malformed_pem = 0xA451'7D6C,
  no_key_found = 0x9EC3'53C1,
  encrypted_key = 0xE744'B24E,
  found_certificate = 0x81E6'187F,
  wrong_algorithm = 0xE86C'68CD,
  found_public_key = 0xC437'B057,
  found_secret_key = 0xB54B'1C5A,
  several_keys = 0x92DC'1B6A,
  inconsistent_key = 0x3351'4FC3,
  seed_unknown = 0x3ABC'3643,
  key_file_too_large = 0x7F24'59B0,
  no_certificate_found = 0x8168'F755,
  malformed_certificate = 0x6AAA'1AAE,
  libcrypto_failure = 0x8FE7'2C82,
  null_pointer = 0xF0B3'CB50,
  buffers_overlap = 0x5639'F18A,
};

/// Names the cause.
constexpr const char* to_string(Status status) noexcept {
  switch (status) {
    case Status::ok: return "ok";
    case Status::fault_detected: return "fault detected";
    case Status::random_failure: return "the random source failed";
    case Status::wrong_length: return "wrong length";
    case Status::invalid_key: return "invalid key";
    case Status::key_not_set: return "the key was never generated or loaded, or was moved from";
    case Status::invalid_signature: return "invalid signature";
    case Status::invalid_ciphertext: return "invalid ciphertext";
    case Status::malformed_hint: return "the signature's hint is malformed";
    case Status::context_too_long: return "the context is longer than 255 bytes";
    case Status::not_invertible: return "not invertible";
    case Status::wrong_modulus: return "the modulus is not the ring's";
    case Status::degree_too_high: return "the degree is too high for the ring";
    case Status::out_of_range: return "a value is out of range";
    case Status::not_started: return "the stream was never started";
    case Status::unknown_version: return "the encoding has a version that this release lacks";
    case Status::malformed_der:
      return "the DER is truncated, has trailing bytes, or is not a key's";
    case Status::malformed_pem:
      return "the PEM block is damaged or cut short: copy it again, with BEGIN and END";
    case Status::no_key_found: return "there is no key in PEM or DER";
    case Status::encrypted_key: return "the key is encrypted: decrypt it with openssl pkey";
    case Status::found_certificate:
      return "a certificate is no key: use read_unverified_certificate, or openssl x509 -pubkey";
    case Status::wrong_algorithm:
      return "the key is for another algorithm or parameter set: use one for this";
    case Status::found_public_key: return "this is a public key: give the private one";
    case Status::found_secret_key: return "this is a private key: give the public one";
    case Status::several_keys: return "several keys fit: keep one in the file";
    case Status::inconsistent_key:
      return "the parts of the private key disagree: restore it from a backup";
    case Status::seed_unknown:
      return "the key was loaded without its seed: write the expanded form";
    case Status::key_file_too_large: return "a key file has at most 1 MB";
    case Status::no_certificate_found: return "there is no X.509 certificate in PEM or DER";
    case Status::malformed_certificate:
      return "the certificate is truncated, has trailing bytes, or is not X.509";
    case Status::libcrypto_failure: return "libcrypto lacks an algorithm, or ran out of memory";
    case Status::null_pointer: return "a pointer is null";
    case Status::buffers_overlap: return "an output overlaps another argument";
  }
  return "corrupted status";
}

/// Returns only if `status` is `ok`, even if one instruction is skipped. Otherwise it calls
/// `refuse`, and traps if that returns.
[[gnu::always_inline]] inline void require_ok(Status status, void (*refuse)()) {
  ringfence_require_ok(static_cast<std::uint32_t>(status), refuse);
}

/// `first` if that is a failure, else `second`.
constexpr Status first_failure(Status first, Status second) noexcept {
  return first == Status::ok ? second : first;
}

}  // namespace ringfence
