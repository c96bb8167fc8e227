// The two ends of HPKE for many messages (RFC 9180, sections 5.2 and 5.3). hpke.hpp sets them up.
#pragma once

#include "ringfence/hybrid/detail/context.hpp"
#include "ringfence/hybrid/detail/output.hpp"

namespace ringfence::hpke {

template <class Kem, Aead aead>
class Suite;

/// What both ends have. It wipes itself, and cannot be copied, since a copy would repeat nonces.
/// Moving it wipes the source.
class Context {
 public:
  static constexpr std::size_t max_export_size = detail::hybrid::LabeledKdf::max_output;
  static constexpr std::size_t max_exporter_context_size = detail::hybrid::LabeledKdf::max_info;

  /// Whether it was set up, and not moved from or wiped since.
  bool is_set() const noexcept { return context_.is_started(); }
  void wipe() noexcept { context_.wipe(); }

  /// Fills `secret` with bytes that both ends get for that length and that `exporter_context`.
  Status export_secret(MutableBytes secret, ByteView exporter_context) const noexcept {
    return wipe_unless_ok(context_.export_secret(secret, exporter_context), secret);
  }

 protected:
  Context() = default;
  Context(Context&&) noexcept = default;
  Context& operator=(Context&&) noexcept = default;
  ~Context() = default;

 private:
  template <class, Aead>
  friend class Suite;
  friend class Sender;
  friend class Recipient;

  detail::hybrid::Context context_;
};

class Sender : public Context {
 public:
  Sender() = default;

  /// Encrypts the next message. `aad` is authenticated, but is no part of the ciphertext.
  Status seal(std::vector<std::uint8_t>& ciphertext, ByteView plaintext, ByteView aad = {}) {
    using namespace detail::hybrid;
    if (!is_set()) return discard_unless_ok(Status::not_started, ciphertext);
    if (!Cipher::takes(plaintext.size()))
      return discard_unless_ok(Status::wrong_length, ciphertext);
    return write_vector(ciphertext, plaintext.size() + tag_size, {plaintext, aad},
                        [&](MutableBytes ct) { return context_.seal(ct, aad, plaintext); });
  }
};

class Recipient : public Context {
 public:
  Recipient() = default;

  /// Decrypts the next message. After a failure it still expects the same one.
  Status open(std::vector<std::uint8_t>& plaintext, ByteView ciphertext, ByteView aad = {}) {
    using namespace detail::hybrid;
    const Status usable = is_set() ? check_sealed_size(ciphertext.size()) : Status::not_started;
    if (usable != Status::ok) return discard_unless_ok(usable, plaintext);
    return write_vector(plaintext, ciphertext.size() - tag_size, {ciphertext, aad},
                        [&](MutableBytes pt) { return context_.open(pt, aad, ciphertext); });
  }
};

}  // namespace ringfence::hpke
