// Finds out what some DER holds, and where the parts of its key are. It copies nothing.
#pragma once

#include "ringfence/core/status.hpp"
#include "ringfence/interop/der/elements.hpp"
#include "ringfence/interop/der_algorithms.hpp"

namespace ringfence {
namespace der {

enum class KeyKind : std::uint8_t { public_key, secret_key };

/// What a private key's encoding holds. OpenSSL writes `both` unless told otherwise.
enum class Form : std::uint8_t { seed, expanded, both };

/// Views into the encoding. A part that it lacks is empty.
struct KeyInfo {
  KeyKind kind = KeyKind::public_key;
  const Algorithm* algorithm = nullptr;  ///< null unless it is one of `algorithms`
  Bytes oid{};                           ///< of any algorithm, without its header
  Bytes public_key{};
  Bytes seed{};
  Bytes expanded{};
};

}  // namespace der

namespace detail::der {

using ringfence::der::Algorithm;
using ringfence::der::KeyInfo;
using ringfence::der::KeyKind;

constexpr Status well_formed_if(bool condition) noexcept {
  return condition ? Status::ok : Status::malformed_der;
}

/// AlgorithmIdentifier. Ours have no parameters.
constexpr Status identify(KeyInfo& info, Bytes identifier) noexcept {
  Reader fields(identifier);
  info.oid = fields.take(Tag::object_identifier);
  if (info.oid.empty()) return Status::malformed_der;
  for (const Algorithm& algorithm : ringfence::der::algorithms) {
    if (std::ranges::equal(info.oid, algorithm.oid())) {
      info.algorithm = &algorithm;
      return well_formed_if(fields.done());
    }
  }
  return Status::wrong_algorithm;
}

/// The content of a BIT STRING: a count of unused bits, which is zero, and the key.
constexpr Status find_public_key(KeyInfo& info, Bytes bits) noexcept {
  if (bits.size() != 1 + info.algorithm->public_size || bits[0] != 0) return Status::malformed_der;
  info.public_key = bits.subspan(1);
  return Status::ok;
}

/// The layout that OpenSSL calls oqskeypair: one string of the expanded key and the public key.
constexpr Status split_key_pair(KeyInfo& info) noexcept {
  const Bytes public_key = info.expanded.last(info.algorithm->public_size);
  if (!info.public_key.empty() && !std::ranges::equal(info.public_key, public_key)) {
    return Status::inconsistent_key;
  }
  info.public_key = public_key;
  info.expanded = info.expanded.first(info.algorithm->expanded_size);
  return Status::ok;
}

/// The choice of a seed, an expanded key, or a sequence of both.
constexpr Status find_tagged_parts(KeyInfo& info, Bytes octets) noexcept {
  const Algorithm& algorithm = *info.algorithm;
  Reader choice(octets);
  const bool has_seed = !choice.at(Tag::octet_string);
  const bool has_expanded = !choice.at(Tag::seed);
  if (has_seed && has_expanded) {
    Reader both(choice.take(Tag::sequence));
    info.seed = both.take(Tag::octet_string);
    info.expanded = both.take(Tag::octet_string);
    if (!both.done()) return Status::malformed_der;
  } else if (has_seed) {
    info.seed = choice.take(Tag::seed);
  } else {
    info.expanded = choice.take(Tag::octet_string);
    if (choice.done() && info.expanded.size() == algorithm.expanded_size + algorithm.public_size) {
      return split_key_pair(info);
    }
  }
  return well_formed_if(choice.done() && (!has_seed || info.seed.size() == algorithm.seed_size()) &&
                        (!has_expanded || info.expanded.size() == algorithm.expanded_size));
}

/// Older programs write a seed or an expanded key with no tag. It may start with any bytes, so it
/// is known by its length alone, which no tagged layout has.
constexpr Status find_secret_parts(KeyInfo& info, Bytes octets) noexcept {
  if (octets.size() == info.algorithm->seed_size()) {
    info.seed = octets;
  } else if (octets.size() == info.algorithm->expanded_size) {
    info.expanded = octets;
  } else {
    return find_tagged_parts(info, octets);
  }
  return Status::ok;
}

/// PKCS#8, whose second version adds the public key, or another structure that starts as it does.
constexpr Status inspect_secret(KeyInfo& info, Reader fields) noexcept {
  const Bytes version = fields.take(Tag::integer);
  if (version.size() == 1) info.kind = KeyKind::secret_key;
  if (fields.at(Tag::integer) || (fields.at(Tag::octet_string) && version.size() == 1)) {
    // RSA, DSA and elliptic curves have formats of their own, with no identifier here.
    return fields.skip_all() ? Status::wrong_algorithm : Status::malformed_der;
  }
  if (version.size() != 1) return Status::malformed_der;
  const Bytes identifier = fields.take(Tag::sequence);
  if (version[0] == 3) {  // PKCS#12
    return fields.skip_all() ? Status::encrypted_key : Status::malformed_der;
  }
  const Bytes octets = fields.take(Tag::octet_string);
  const bool attributes_ok =
      !fields.at(Tag::attributes) || Reader(fields.take(Tag::attributes)).skip_all();
  const bool has_public_key = fields.at(Tag::public_key);
  const Bytes bits = has_public_key ? fields.take(Tag::public_key) : Bytes();
  if (!fields.done() || !attributes_ok || version[0] != (has_public_key ? 1 : 0)) {
    return Status::malformed_der;
  }
  Status status = identify(info, identifier);
  if (status == Status::ok && has_public_key) status = find_public_key(info, bits);
  return status == Status::ok ? find_secret_parts(info, octets) : status;
}

/// SubjectPublicKeyInfo, or another structure that starts as it does.
constexpr Status inspect_public(KeyInfo& info, Reader fields) noexcept {
  const Bytes first = fields.take(Tag::sequence);
  if (fields.at(Tag::octet_string)) {
    info.kind = KeyKind::secret_key;
    return fields.skip_all() ? Status::encrypted_key : Status::malformed_der;
  }
  const bool is_signed = fields.at(Tag::sequence);
  if (is_signed) fields.take(Tag::sequence);
  const Bytes bits = fields.take(Tag::bit_string);
  if (!fields.done()) return Status::malformed_der;
  if (is_signed) return Status::found_certificate;
  const Status status = identify(info, first);
  return status == Status::ok ? find_public_key(info, bits) : status;
}

}  // namespace detail::der

namespace der {

/// Checks the structure of a SubjectPublicKeyInfo or a PKCS#8 key, but not the key inside.
/// After a failure `info` holds no part of a key, only what was learnt of its kind and algorithm.
inline Status inspect(KeyInfo& info, ByteView encoding) noexcept {
  using namespace detail::der;
  info = {};
  Reader whole(encoding);
  const Reader fields(whole.take(Tag::sequence));
  if (!whole.done()) return Status::malformed_der;
  const Status status =
      fields.at(Tag::integer) ? inspect_secret(info, fields) : inspect_public(info, fields);
  if (status != Status::ok) info.public_key = info.seed = info.expanded = {};
  return status;
}

/// Whether a key that `inspect` accepted is of this kind, and of one of these parameter sets.
constexpr Status fits(const KeyInfo& info, KeyKind kind, Algorithms wanted) noexcept {
  if (info.algorithm == nullptr || std::ranges::find(wanted, *info.algorithm) == wanted.end()) {
    return Status::wrong_algorithm;
  }
  if (info.kind == kind) return Status::ok;
  return kind == KeyKind::secret_key ? Status::found_public_key : Status::found_secret_key;
}

}  // namespace der
}  // namespace ringfence
