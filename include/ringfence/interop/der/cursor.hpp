// The elements of DER in bytes that come one at a time. Nothing in them may be secret.
#pragma once

#include "ringfence/interop/der/elements.hpp"

namespace ringfence::detail::der {

/// Bytes that need no decoding, with the calls of `pem::Decoder`.
struct PlainSource {
  bool has_byte() const noexcept { return !rest.empty(); }
  u8 front() const noexcept { return rest[0]; }
  void pop() noexcept { rest = rest.subspan(1); }
  Bytes rest;
};

/// What is remembered of an element's content.
struct Content {
  size_t size = 0;
  u64 digest = 0xCBF2'9CE4'8422'2325;  ///< FNV-1a, which tells apart what differs by accident
  friend bool operator==(const Content&, const Content&) = default;
};

inline constexpr size_t no_end = SIZE_MAX;

/// As `Reader`, for bytes that come one at a time. Each call takes the position at which the
/// element around it ends. After one failure nothing more is read, so a caller asks once.
template <class Source>
class Cursor {
 public:
  explicit Cursor(Source& source) noexcept : source_(source) {}

  bool failed() const noexcept { return failed_; }
  void require(bool condition) noexcept { failed_ = failed_ || !condition; }

  bool at(Tag tag, size_t end) noexcept { return has_byte(end) && Tag{source_.front()} == tag; }

  /// Reads a header with this tag and a length in its shortest form, and gives the content's end.
  size_t open(Tag tag, size_t end) noexcept {
    require(Tag{byte(end)} == tag);
    size_t length = byte(end);
    if (length >= 0x80) {
      const size_t digits = length - 0x80;
      require(digits <= 3);
      length = 0;
      for (size_t i = 0; i < digits; ++i) {
        length = length << 8 | byte(end);
        require(length != 0);
      }
      require(length >= 0x80);
    }
    require(length <= end - position_);
    return failed_ ? position_ : position_ + length;
  }

  void close(size_t end) noexcept { require(position_ == end); }

  /// Passes over an element, and copies as much of its content as fits into `room`.
  Content take(Tag tag, size_t end, MutableBytes room = {}) noexcept {
    Content content;
    for (const size_t last = open(tag, end); position_ < last && !failed_; ++content.size) {
      const u8 next = byte(last);
      if (content.size < room.size()) room[content.size] = next;
      content.digest = (content.digest ^ next) * 0x100'0000'01B3;
    }
    return content;
  }

 private:
  bool has_byte(size_t end) noexcept { return !failed_ && position_ < end && source_.has_byte(); }

  u8 byte(size_t end) noexcept {
    require(has_byte(end));
    if (failed_) return 0;
    const u8 next = source_.front();
    source_.pop();
    ++position_;
    return next;
  }

  Source& source_;
  size_t position_ = 0;
  bool failed_ = false;
};

}  // namespace ringfence::detail::der
