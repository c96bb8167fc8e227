// Byte spans, and words in either byte order.
#pragma once

#include "ringfence/core/detail/barrier.hpp"

namespace ringfence {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

/// A view of a message: any contiguous range of bytes or characters, or a C string.
///
/// A built-in array of `char` or `char8_t`, such as a literal, is text and counts without its
/// trailing zeros. Every other range keeps all its bytes.
class ByteView : public Bytes {
 public:
  constexpr ByteView() noexcept = default;
  constexpr ByteView(const std::uint8_t* first, std::size_t count) noexcept : Bytes(first, count) {}

  template <std::ranges::contiguous_range Range>
    requires(sizeof(std::ranges::range_value_t<Range>) == 1 &&
             !std::is_convertible_v<const Range&, const char*>)
  ByteView(const Range& range) noexcept
      : Bytes(reinterpret_cast<const std::uint8_t*>(std::ranges::data(range)),
              std::ranges::size(range)) {}

  template <class Char, std::size_t N>
    requires std::same_as<Char, char> || std::same_as<Char, char8_t>
  ByteView(const Char (&text)[N]) noexcept : ByteView(without_padding(text, N)) {}

  /// Up to the first zero. A null pointer is empty.
  template <class Pointer>
    requires std::is_pointer_v<Pointer> && (std::is_convertible_v<Pointer, const char*> ||
                                            std::is_convertible_v<Pointer, const char8_t*>)
  ByteView(Pointer text) noexcept
      : ByteView(text == nullptr ? ByteView() : ByteView(std::basic_string_view(text))) {}
  constexpr ByteView(std::same_as<std::nullptr_t> auto /*null*/) noexcept {}

  /// A writable `char` buffer need not end in a zero, and may hold some: say how long it is.
  template <std::size_t N>
  ByteView(char (&buffer)[N]) = delete;

 private:
  template <class Char>
  static ByteView without_padding(const Char* text, std::size_t size) noexcept {
    while (size > 0 && text[size - 1] == 0) --size;
    return std::span(text, size);
  }
};

namespace detail {

template <size_t N>
using ByteArray = std::array<u8, N>;
template <size_t N>
using FixedBytes = std::span<const u8, N>;

/// Reads a `T` from memory of any alignment and type.
template <class T>
RINGFENCE_INLINE T load_as(const void* from) noexcept {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
RINGFENCE_INLINE void store_as(void* to, T value) noexcept {
  std::memcpy(to, &value, sizeof value);
}

template <std::endian order>
RINGFENCE_INLINE u64 load64(const u8* from) noexcept {
  const auto word = load_as<u64>(from);
  return order == std::endian::native ? word : __builtin_bswap64(word);
}

template <std::endian order>
RINGFENCE_INLINE void store64(u8* to, u64 word) noexcept {
  store_as<u64>(to, order == std::endian::native ? word : __builtin_bswap64(word));
}

/// Copies all of `from` to the start of `to`. They may overlap. The size is hidden, or g++ would
/// move a short secret through a temporary on the stack, and leave it there.
inline void copy_bytes(MutableBytes to, Bytes from) noexcept {
  if (!from.empty()) std::memmove(to.data(), from.data(), opaque(from.size()));
}

/// Part `index` of a range of bytes that is cut into parts of `Size`.
template <size_t Size, class Range>
constexpr auto part(Range&& bytes, size_t index) noexcept {
  return std::span(bytes).subspan(index * Size).template first<Size>();
}

}  // namespace detail
}  // namespace ringfence
