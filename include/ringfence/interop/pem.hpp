// PEM (RFC 7468): written strictly, and read as it comes out of editors, YAML and JSON.
// Time depends on the layout of the text, but not on the values of its base64 digits.
#pragma once

#include "ringfence/interop/pem/decoder.hpp"

namespace ringfence {
namespace detail::pem {

inline constexpr std::string_view dashes = "-----";
inline constexpr std::string_view begin_marker = "-----BEGIN ";
inline constexpr std::string_view end_marker = "-----END ";
inline constexpr size_t bytes_per_line = 48;

inline std::string_view as_text(Bytes bytes) noexcept {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

constexpr bool is_printable(u8 c) noexcept { return c >= ' ' && c <= '~'; }

/// RFC 7468, section 3: printable ASCII, in which a space or a hyphen stands only between two other
/// characters. It may be empty.
constexpr bool is_label(std::string_view text) noexcept {
  bool may_separate = false;
  for (const char c : text) {
    const bool separates = c == ' ' || c == '-';
    if (!is_printable(static_cast<u8>(c)) || (separates && !may_separate)) return false;
    may_separate = !separates;
  }
  return may_separate || text.empty();
}

}  // namespace detail::pem

namespace pem {

inline constexpr std::string_view public_key_label = "PUBLIC KEY";
inline constexpr std::string_view secret_key_label = "PRIVATE KEY";

/// Views into the text.
struct Block {
  std::string_view label;    ///< as RFC 7468 allows it, so printable ASCII
  Bytes body;                ///< between the two markers
  Bytes text;                ///< with the markers
  std::size_t line = 0;      ///< of the BEGIN marker, from 1
  bool starts_line = false;  ///< whether only indentation comes before that marker
  bool is_closed = false;    ///< whether the next marker is an END with the same label
};

/// Finds the blocks of a text in one pass, and ignores all around them.
class Reader {
 public:
  explicit Reader(ByteView text) noexcept : rest_(text) { (void)take("\xEF\xBB\xBF"); }

  /// False when there are no more.
  [[nodiscard]] bool next(Block& block) noexcept {
    using namespace detail::pem;
    while (seek_dashes()) {
      const Bytes start = rest_;
      block = {{}, {}, {}, line_, indented_only_, false};
      indented_only_ = false;
      if (!take(begin_marker) || !take_label(block.label)) {
        rest_ = start.subspan(1);
        continue;
      }
      const Bytes body = rest_;
      const bool has_marker = seek_dashes();
      block.body = body.first(body.size() - rest_.size());
      std::string_view closing;
      block.is_closed =
          has_marker && take(end_marker) && take_label(closing) && closing == block.label;
      block.text = start.first(start.size() - rest_.size());
      if (block.is_closed) indented_only_ = true;  // `cat` joins files that lack a final newline
      return true;
    }
    block = {};
    return false;
  }

 private:
  /// Stops at the first byte that differs, so it is shown no digit but by its outline.
  bool at(std::string_view prefix) const noexcept {
    if (rest_.size() < prefix.size()) return false;
    for (std::size_t i = 0; i < prefix.size(); ++i) {
      const auto wanted = static_cast<std::uint8_t>(prefix[i]);
      const bool is_letter = wanted >= 'A' && wanted <= 'Z';
      if ((is_letter ? rest_[i] : detail::base64::outline(rest_[i])) != wanted) return false;
    }
    return true;
  }

  [[nodiscard]] bool take(std::string_view prefix) noexcept {
    if (!at(prefix)) return false;
    rest_ = rest_.subspan(prefix.size());
    return true;
  }

  /// A label, and the dashes after it.
  [[nodiscard]] bool take_label(std::string_view& label) noexcept {
    using namespace detail::pem;
    const Bytes start = rest_;
    while (!rest_.empty() && is_printable(detail::base64::outline(rest_[0])) && !at(dashes)) {
      rest_ = rest_.subspan(1);
    }
    label = as_text(start.first(start.size() - rest_.size()));
    return at(dashes) && is_label(label) && take(dashes);
  }

  /// Moves to the next five dashes, and counts the lines on the way.
  bool seek_dashes() noexcept {
    for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
      const std::uint8_t c = detail::base64::outline(rest_[0]);
      if (c == '-' && at(detail::pem::dashes)) return true;
      const bool ends_line = c == '\n' || (c == '\r' && !at("\r\n"));
      if (ends_line) ++line_;
      indented_only_ = ends_line || (indented_only_ && (c == ' ' || c == '\t'));
    }
    return false;
  }

  Bytes rest_;
  std::size_t line_ = 1;
  bool indented_only_ = true;
};

/// Decodes a block into the start of `room`, and sets `size`. Gives `wrong_length` if it does not
/// fit, and `malformed_pem` unless it is closed, all base64, and padded in the one right way.
inline Status decode(MutableBytes room, std::size_t& size, const Block& block) noexcept {
  const auto refuse = [&](Status status) {
    wipe(room.first(size));
    size = 0;
    return status;
  };
  size = 0;
  if (!block.is_closed) return Status::malformed_pem;
  detail::pem::Decoder decoder(block.body);
  for (; decoder.has_byte(); decoder.pop()) {
    if (size == room.size()) return refuse(Status::wrong_length);
    room[size++] = decoder.front();
  }
  return decoder.finish() ? Status::ok : refuse(Status::malformed_pem);
}

/// The length of the text for `bytes` bytes, in lines of 64 digits that each end in LF.
constexpr std::size_t size(std::string_view label, std::size_t bytes) noexcept {
  using namespace detail::pem;
  return begin_marker.size() + end_marker.size() + 2 * (label.size() + dashes.size() + 1) +
         (bytes + 2) / 3 * 4 + (bytes + bytes_per_line - 1) / bytes_per_line;
}

/// Writes a block into exactly `size(label, bytes.size())` bytes, which must not overlap `bytes`.
/// Gives `malformed_pem` for a label that RFC 7468 does not allow.
inline Status write(MutableBytes text, std::string_view label, ByteView bytes) noexcept {
  using namespace detail;
  using namespace detail::pem;
  if (!is_label(label)) return wipe_unless_ok(Status::malformed_pem, text);
  if (text.size() != size(label, bytes.size())) return wipe_unless_ok(Status::wrong_length, text);
  u8* next = text.data();
  const auto write_marker = [&](std::string_view marker) {
    for (const std::string_view part : {marker, label, dashes}) {
      for (const char c : part) *next++ = static_cast<u8>(c);
    }
    *next++ = '\n';
  };
  write_marker(begin_marker);
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    u32 group = 0;
    for (size_t i = 0; i < count; ++i) group |= u32{bytes[at + i]} << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i) {
      *next++ = i <= count ? base64::digit((group >> (18 - 6 * i)) & 63) : u8{'='};
    }
    if ((at + 3) % bytes_per_line == 0 || at + 3 >= bytes.size()) *next++ = '\n';
  }
  write_marker(end_marker);
  return Status::ok;
}

}  // namespace pem
}  // namespace ringfence
