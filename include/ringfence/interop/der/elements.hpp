// The tags and lengths of DER (X.690). No branch or address depends on an element's content.
#pragma once

#include "ringfence/core/bytes.hpp"

namespace ringfence::detail::der {

enum class Tag : u8 {
  integer = 0x02,
  bit_string = 0x03,
  octet_string = 0x04,
  object_identifier = 0x06,
  sequence = 0x30,
  seed = 0x80,        ///< [0] in a private key
  public_key = 0x81,  ///< [1] in PKCS#8
  attributes = 0xA0,  ///< [0] in PKCS#8
};

/// Takes elements off the front of some bytes. After one failure it gives only empty content and
/// is never `done`, so a caller reads a whole structure and asks once.
class Reader {
 public:
  explicit constexpr Reader(Bytes bytes) noexcept : rest_(bytes) {}

  constexpr bool at(Tag tag) const noexcept { return !rest_.empty() && Tag{rest_[0]} == tag; }
  constexpr bool done() const noexcept { return rest_.empty() && !failed_; }

  /// The content of the next element, which must have this tag and a length in its shortest form.
  constexpr Bytes take(Tag tag) noexcept {
    if (!at(tag) || rest_.size() < 2) return fail();
    size_t header = 2;
    size_t length = rest_[1];
    if (length >= 0x80) {
      const size_t digits = length - 0x80;
      if (digits == 0 || digits > 3 || rest_.size() < header + digits) return fail();
      length = 0;
      for (const u8 digit : rest_.subspan(header, digits)) length = length << 8 | digit;
      if (length < 0x80 || rest_[header] == 0) return fail();
      header += digits;
    }
    if (length > rest_.size() - header) return fail();
    const Bytes content = rest_.subspan(header, length);
    rest_ = rest_.subspan(header + length);
    return content;
  }

  /// Passes over all that is left, and checks its lengths down to `depth` levels of nesting.
  constexpr bool skip_all(int depth = 8) noexcept {
    while (!rest_.empty()) {
      const u8 tag = rest_[0];
      const bool has_elements = (tag & 0x20) != 0;
      const bool is_long_tag = (tag & 0x1F) == 0x1F;
      Reader inside(take(Tag{tag}));
      if (is_long_tag || (has_elements && (depth == 0 || !inside.skip_all(depth - 1)))) fail();
    }
    return done();
  }

 private:
  constexpr Bytes fail() noexcept {
    failed_ = true;
    return rest_ = {};
  }

  Bytes rest_;
  bool failed_ = false;
};

/// The size of an element with `length` bytes of content, for lengths below 65,536.
constexpr size_t element_size(size_t length) noexcept {
  return length + (length < 0x80 ? 2 : length < 0x100 ? 3 : 4);
}

/// Writes into room that the caller has measured with `element_size`.
class Writer {
 public:
  explicit Writer(MutableBytes room) noexcept : rest_(room) {}

  /// Starts an element whose content comes next.
  void open(Tag tag, size_t length) noexcept {
    byte(static_cast<u8>(tag));
    if (length >= 0x80) byte(length < 0x100 ? 0x81 : 0x82);
    if (length >= 0x100) byte(static_cast<u8>(length >> 8));
    byte(static_cast<u8>(length));
  }

  void element(Tag tag, Bytes content) noexcept {
    open(tag, content.size());
    bytes(content);
  }

  void bytes(Bytes content) noexcept {
    copy_bytes(rest_, content);
    rest_ = rest_.subspan(content.size());
  }

  void byte(u8 value) noexcept { bytes({&value, 1}); }

 private:
  MutableBytes rest_;
};

}  // namespace ringfence::detail::der
