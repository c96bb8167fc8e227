// Picks the public key out of an X.509 certificate in PEM or DER. It verifies nothing.
#pragma once

#include "ringfence/interop/der/certificate.hpp"
#include "ringfence/interop/key_finder.hpp"

namespace ringfence {

/// Holds a copy of the key, and no more of the certificate. The file must outlive the results.
class CertificateFinder {
 public:
  CertificateFinder() = default;
  CertificateFinder(const CertificateFinder&) = delete;
  CertificateFinder& operator=(const CertificateFinder&) = delete;

  /// Takes the key of the first certificate, which must be of one of these sets. Any others must be
  /// its issuers in order, going by their names, or it is not clear which one was meant.
  /// No chain, signature, date, name or key usage is checked.
  Status find(ByteView file, der::Algorithms wanted) noexcept {
    info_ = {};
    block_ = {};
    count_ = 0;
    if (file.size() > max_key_file_size) return Status::key_file_too_large;
    Status status = looks_like_der(file) ? read_der(file) : read_pem(file);
    if (status == Status::ok) status = detail::der::inspect_subject_key(info_, key_, key_size_);
    if (status == Status::ok) status = der::fits(info_, der::KeyKind::public_key, wanted);
    if (status != Status::ok) info_.public_key = {};
    return status;
  }

  /// The key, for `der::load`. After a failure, what is known of its algorithm.
  const der::KeyInfo& info() const noexcept { return info_; }
  /// Where its certificate is, or the one that caused the failure. The line is 0 if that is no PEM.
  const pem::Block& block() const noexcept { return block_; }
  /// How many certificates were read. After `several_keys`, the last of them is out of place.
  std::size_t count() const noexcept { return count_; }

 private:
  static constexpr std::string_view trusted_label = "TRUSTED CERTIFICATE";

  /// RFC 7468 names the two older labels, and OpenSSL adds the last.
  static constexpr bool holds_certificate(std::string_view label) noexcept {
    return label == "CERTIFICATE" || label == "X509 CERTIFICATE" || label == "X.509 CERTIFICATE" ||
           label == trusted_label;
  }

  MutableBytes key_room() noexcept { return count_ == 0 ? MutableBytes(key_) : MutableBytes(); }

  Status add(const detail::der::Certificate& next) noexcept {
    const bool is_first = count_++ == 0;
    if (!is_first && !last_.is_followed_by(next)) return Status::several_keys;
    if (is_first) key_size_ = next.key.size;
    last_ = next;
    return Status::ok;
  }

  /// A chain in DER is one certificate after another.
  Status read_der(Bytes file) noexcept {
    detail::der::PlainSource source{file};
    detail::der::Cursor in(source);
    Status status = Status::ok;
    while (status == Status::ok && source.has_byte()) {
      const auto next = detail::der::read_certificate(in, key_room());
      status = in.failed() ? Status::malformed_certificate : add(next);
    }
    // Whole DER of another shape is a key, a request or the like, and not damage.
    const bool is_other = count_ == 0 && detail::der::Reader(file).skip_all(16);
    return is_other ? Status::no_certificate_found : status;
  }

  Status read_pem(Bytes file) noexcept {
    Status result = Status::no_certificate_found;
    pem::Reader reader(file);
    for (pem::Block block; reader.next(block);) {
      if (!holds_certificate(block.label)) continue;
      const bool is_first = count_ == 0;
      const Status status = read_block(block);
      // A damaged certificate may be the one that was meant, so its issuer is not taken instead.
      const bool is_fatal = status != Status::ok && !is_remark(block);
      if (is_first || is_fatal) {
        result = status;
        block_ = block;
      }
      if (is_fatal) break;
    }
    return result;
  }

  /// In the middle of a line, a marker may be commented out with its block, or part of a sentence.
  static bool is_remark(const pem::Block& block) noexcept {
    if (block.starts_line) return false;
    detail::pem::Decoder source(block.body);
    if (!source.has_byte()) return true;
    const bool starts_as_der = detail::der::Tag{source.front()} == detail::der::Tag::sequence;
    return !starts_as_der && (!block.is_closed || block.body.size() < 64);
  }

  Status read_block(const pem::Block& block) noexcept {
    using namespace detail::der;
    detail::pem::Decoder source(block.body);
    Cursor in(source);
    const Certificate next = read_certificate(in, key_room());
    if (block.label == trusted_label && in.at(Tag::sequence, no_end)) {
      in.take(Tag::sequence, no_end);  // what OpenSSL is to trust it for
    }
    in.require(!source.has_byte());
    if (!block.is_closed || !source.finish()) return Status::malformed_pem;
    return in.failed() ? Status::malformed_certificate : add(next);
  }

  /// The content of the longest SubjectPublicKeyInfo, that of ML-DSA-87.
  std::array<std::uint8_t, 2610> key_{};
  std::size_t key_size_ = 0;
  detail::der::Certificate last_;
  der::KeyInfo info_;
  pem::Block block_;
  std::size_t count_ = 0;
};

}  // namespace ringfence
