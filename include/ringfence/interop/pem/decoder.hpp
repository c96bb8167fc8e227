// The body of a PEM block as bytes, one at a time. Time does not depend on the digits' values.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/interop/pem/base64.hpp"

namespace ringfence::detail::pem {

/// The length of the white space that `text` starts with: one character, a no-break space in UTF-8,
/// or a line end as a quoted string escapes it.
inline size_t space_at(Bytes text) noexcept {
  const u8 first = base64::outline(text[0]);
  if (first == ' ' || (first >= '\t' && first <= '\r')) return 1;
  if (text.size() < 2) return 0;
  if (first == '\\') return text[1] == 'n' || text[1] == 'r' ? 2 : 0;
  return first == 0xC2 && text[1] == 0xA0 ? 2 : 0;
}

class Decoder {
 public:
  explicit Decoder(Bytes body) noexcept : rest_(body) {}

  /// False at the end, and at a character that does not belong.
  bool has_byte() noexcept {
    while (count_ < 8 && !rest_.empty()) {
      const u8 kind = base64::outline(rest_[0]);
      size_t used = 1;
      if (kind == base64::any_digit && padding_ == 0) {
        *bits_ = *bits_ << 6 | base64::value(rest_[0]);
        count_ += 6;
      } else if (kind == '=') {
        ++padding_;
      } else {
        used = space_at(rest_);
        if (used == 0) break;
      }
      rest_ = rest_.subspan(used);
    }
    return count_ >= 8;
  }

  /// These two may follow a `has_byte` that was true.
  u8 front() const noexcept { return static_cast<u8>(*bits_ >> (count_ - 8)); }
  void pop() noexcept { count_ -= 8; }

  /// Passes over what is left, and says whether all was base64, and padded in the one right way.
  bool finish() noexcept {
    while (has_byte()) pop();
    if (!rest_.empty() || count_ == 6 || count_ != 2 * padding_) return false;
    return declassify((*bits_ & ((1U << count_) - 1)) == 0, "an encoder leaves spare bits clear");
  }

 private:
  Bytes rest_;
  Secret<u32> bits_;
  u32 count_ = 0;  ///< of the bits that are not yet given out
  u32 padding_ = 0;
};

}  // namespace ringfence::detail::pem
