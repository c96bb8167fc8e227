// The outline of an X.509 certificate (RFC 5280, section 4.1). It is read in one pass and only its
// key is kept, since the issuer's signature alone may have 50 KB. All of it is public.
#pragma once

#include "ringfence/interop/der/cursor.hpp"
#include "ringfence/interop/der_inspect.hpp"

namespace ringfence::detail::der {

struct Certificate {
  Content issuer, subject, key;

  /// Whether `next` may follow this one in a chain: by its name it is the issuer, or it is a copy.
  bool is_followed_by(const Certificate& next) const noexcept {
    return next == *this || (issuer != subject && next.subject == issuer);
  }
  friend bool operator==(const Certificate&, const Certificate&) = default;
};

/// Copies as much of the content of the SubjectPublicKeyInfo as fits into `key_room`.
template <class Source>
Certificate read_certificate(Cursor<Source>& in, MutableBytes key_room) noexcept {
  constexpr Tag version{0xA0}, issuer_id{0x81}, subject_id{0x82}, extensions{0xA3};
  Certificate found;
  const size_t end = in.open(Tag::sequence, no_end);
  const size_t signed_end = in.open(Tag::sequence, end);
  if (in.at(version, signed_end)) {  // version 1 leaves it out
    const size_t version_end = in.open(version, signed_end);
    u8 number = 0;
    const size_t digits = in.take(Tag::integer, version_end, {&number, 1}).size;
    in.require(digits == 1 && number <= 2);
    in.close(version_end);
  }
  in.take(Tag::integer, signed_end);   // serialNumber
  in.take(Tag::sequence, signed_end);  // signature
  found.issuer = in.take(Tag::sequence, signed_end);
  in.take(Tag::sequence, signed_end);  // validity
  found.subject = in.take(Tag::sequence, signed_end);
  found.key = in.take(Tag::sequence, signed_end, key_room);
  for (const Tag optional : {issuer_id, subject_id, extensions}) {
    if (in.at(optional, signed_end)) in.take(optional, signed_end);
  }
  in.close(signed_end);
  in.take(Tag::sequence, end);    // signatureAlgorithm
  in.take(Tag::bit_string, end);  // signatureValue
  in.close(end);
  return found;
}

/// The content of a SubjectPublicKeyInfo has `size` bytes, of which `room` has those that fit.
inline Status inspect_subject_key(KeyInfo& info, Bytes room, size_t size) noexcept {
  Reader fields(room.first((std::min)(size, room.size())));
  Status status = identify(info, fields.take(Tag::sequence));
  if (size > room.size()) {  // too long for one of ours
    return info.algorithm == nullptr ? Status::wrong_algorithm : Status::malformed_certificate;
  }
  const Bytes bits = fields.take(Tag::bit_string);
  if (!fields.done()) return Status::malformed_certificate;
  if (status == Status::ok) status = find_public_key(info, bits);
  return status == Status::malformed_der ? Status::malformed_certificate : status;
}

}  // namespace ringfence::detail::der
