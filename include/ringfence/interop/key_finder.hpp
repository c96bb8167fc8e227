// Picks the one key that fits out of a file in PEM or DER, or says what is there instead.
#pragma once

#include "ringfence/interop/der_inspect.hpp"
#include "ringfence/interop/pem.hpp"

namespace ringfence {

inline constexpr std::size_t max_key_file_size = std::size_t{1} << 20;

/// Whether a file starts as DER and not as text. A SEQUENCE starts with the character 0, but a
/// long length, or the tag or length of a version or identifier, follows within four bytes.
inline bool looks_like_der(ByteView file) noexcept {
  if (file.size() < 2 || file[0] != '0') return false;
  if (file[1] >= 0x80 && file[1] <= 0x84) return true;
  return std::ranges::any_of(file.first(std::min<std::size_t>(file.size(), 5)),
                             [](std::uint8_t byte) { return byte < '\t'; });
}

/// Holds the decoded key, and wipes it in the end. The file must outlive the results.
class KeyFinder {
 public:
  KeyFinder() = default;
  KeyFinder(const KeyFinder&) = delete;
  KeyFinder& operator=(const KeyFinder&) = delete;

  /// Looks for exactly one key of this kind and of one of these sets, among anything else. If there
  /// is none, the result is about the block that came closest.
  Status find(ByteView file, der::KeyKind kind, der::Algorithms wanted) noexcept {
    info_ = {};
    block_ = {};
    count_ = 0;
    if (file.size() > max_key_file_size) return Status::key_file_too_large;
    if (looks_like_der(file)) {
      const Status status = der::inspect(info_, file);
      return status == Status::ok ? der::fits(info_, kind, wanted) : status;
    }

    Status best = Status::no_key_found;
    pem::Reader reader(file);
    for (pem::Block block; reader.next(block);) {
      const Status status = examine(block, kind, wanted);
      if (status == Status::ok) ++count_;
      // A damaged key may be the one that was meant, so no other is taken in its place. But what
      // starts in the middle of a line may be a remark, or a key that was commented out.
      if (is_damage(status) && block.starts_line && block.label == label_of(kind)) {
        block_ = block;
        return status;
      }
      if (block_.line == 0 || closeness(status) > closeness(best)) {
        best = status;
        block_ = block;
      }
    }
    if (block_.line != 0) best = examine(block_, kind, wanted);
    return count_ > 1 ? Status::several_keys : best;
  }

  /// The key, for `der::load`. After a failure, what is known of the thing that was found.
  const der::KeyInfo& info() const noexcept { return info_; }
  /// Where that is. Its line is 0 in a file with no PEM.
  const pem::Block& block() const noexcept { return block_; }
  /// After `several_keys`, how many.
  std::size_t count() const noexcept { return count_; }

 private:
  static constexpr std::string_view label_of(der::KeyKind kind) noexcept {
    return kind == der::KeyKind::secret_key ? pem::secret_key_label : pem::public_key_label;
  }

  static constexpr bool is_damage(Status status) noexcept {
    return status == Status::malformed_pem || status == Status::malformed_der;
  }

  static constexpr int closeness(Status status) noexcept {
    switch (status) {
      case Status::no_key_found: return 0;
      case Status::found_certificate: return 1;
      case Status::wrong_algorithm: return 2;
      case Status::malformed_pem:
      case Status::malformed_der: return 3;
      case Status::encrypted_key: return 4;
      case Status::ok: return 6;
      default: return 5;  // the other half of the pair
    }
  }

  Status examine(const pem::Block& block, der::KeyKind kind, der::Algorithms wanted) noexcept {
    const std::string_view label = block.label;
    info_ = {};
    if (label.ends_with(pem::secret_key_label)) info_.kind = der::KeyKind::secret_key;
    if (label != label_of(info_.kind)) {
      if (label == "ENCRYPTED PRIVATE KEY") return Status::encrypted_key;
      if (label.find("CERTIFICATE") != label.npos) return Status::found_certificate;
      return label.find(" KEY") != label.npos ? Status::wrong_algorithm : Status::no_key_found;
    }
    std::size_t size = 0;
    Status status = pem::decode(*decoded_, size, block);
    if (status == Status::wrong_length) return Status::wrong_algorithm;
    if (status == Status::ok) status = der::inspect(info_, Bytes(*decoded_).first(size));
    if (status != Status::ok) return status;
    return label == label_of(info_.kind) ? der::fits(info_, kind, wanted) : Status::malformed_pem;
  }

  /// The longest key, ML-DSA-87 in both forms and with its public key, has 7,559 bytes.
  Secret<std::array<std::uint8_t, 8192>> decoded_;
  der::KeyInfo info_;
  pem::Block block_;
  std::size_t count_ = 0;
};

}  // namespace ringfence
