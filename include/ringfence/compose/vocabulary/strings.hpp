// Strings of bytes. A scheme reaches one only through its *view*, so a policy may keep its secret
// strings in any form that has one.
#pragma once

#include "ringfence/core/secret.hpp"

namespace ringfence::detail::compose {

/// A span of an array, a span, or a string that a policy owns.
template <class String>
  requires requires(String& string) { string.view(); }
RINGFENCE_INLINE auto view(String&& string) {
  return string.view();
}
template <class Byte, size_t Size>
RINGFENCE_INLINE std::span<Byte, Size> view(std::span<Byte, Size> string) {
  return string;
}
template <size_t Size>
RINGFENCE_INLINE std::span<u8, Size> view(ByteArray<Size>& string) {
  return std::span<u8, Size>(string.data(), Size);
}
template <size_t Size>
RINGFENCE_INLINE FixedBytes<Size> view(const ByteArray<Size>& string) {
  return FixedBytes<Size>(string.data(), Size);
}

/// Several results, for a structured binding. It compiles faster than a `std::tuple`.
template <class... Types>
struct Several;
template <class... Types>
Several(Types...) -> Several<Types...>;

// clang-format off
template <class T, class U>
struct Several<T, U> { T first; U second; };
template <class T, class U, class V>
struct Several<T, U, V> { T first; U second; V third; };
template <class T, class U, class V, class W>
struct Several<T, U, V, W> { T first; U second; V third; W fourth; };
template <class T, class U, class V, class W, class X, class Y>
struct Several<T, U, V, W, X, Y> { T first; U second; V third; W fourth; X fifth; Y sixth; };
// clang-format on

template <size_t... Sizes>
constexpr size_t sum_of_first(size_t count) {
  size_t sum = 0;
  size_t index = 0;
  ((sum += index++ < count ? Sizes : 0), ...);
  return sum;
}

template <size_t... Sizes, class View, size_t... Indices>
RINGFENCE_INLINE auto split_view(View whole, std::index_sequence<Indices...> /*parts*/) {
  static_assert((Sizes + ...) == View::extent, "The parts must add up to the string.");
  return Several{whole.template subspan<sum_of_first<Sizes...>(Indices), Sizes>()...};
}

/// Views of the consecutive parts of a string: `const auto [K, r] = split<32, 32>(digest);`
template <size_t... Sizes>
RINGFENCE_INLINE auto split(auto&& string) {
  return split_view<Sizes...>(view(string), std::make_index_sequence<sizeof...(Sizes)>());
}

/// The claim that two strings of one length are equal.
template <class View>
struct Same {
  View a, b;
};

auto same(const auto& a, const auto& b) {
  return Same<FixedBytes<decltype(view(a))::extent>>{view(a), view(b)};
}

template <class View>
u32 flaws_in(auto& /*unit*/, const Same<View>& claim) {
  return difference(claim.a.data(), claim.b.data(), View::extent);
}

/// One copy of the loop serves all values.
RINGFENCE_NOINLINE inline void wipe_out_of_line(void* memory, size_t size) noexcept {
  wipe_in_pieces(memory, size);
}

/// `Size` bytes that wipe themselves. They are written before they are read.
template <size_t Size, size_t Parts>
class SecretString {
 public:
  SecretString() = default;
  /// `write` fills them.
  template <std::invocable<std::span<u8, Size>> Write>
  RINGFENCE_INLINE explicit SecretString(Write write) {
    write(view());
  }
  ~SecretString() {
    wipe_out_of_line(bytes_->data(), Size);
    if constexpr (Size > 1024) wipe_dead_stack();
  }

  std::span<u8, Size> view() noexcept { return *bytes_; }
  FixedBytes<Size> view() const noexcept { return *bytes_; }

 private:
  Scratch<ByteArray<Size>, Parts> bytes_;
};

/// A secret string of the policy `Ops`.
template <class Ops, size_t Size>
using String = typename Ops::template String<Size>;

}  // namespace ringfence::detail::compose
