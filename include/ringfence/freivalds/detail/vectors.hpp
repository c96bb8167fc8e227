// Long vectors of integers: ranges and products, on the best back end.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/core/bytes.hpp"
#include "ringfence/core/detail/wide.hpp"
#include "ringfence/core/integer.hpp"
#include "ringfence/core/secret.hpp"

namespace ringfence::detail::freivalds {

/// A caller's index or count. One that is negative or too large for `size_t` becomes the largest.
constexpr size_t as_size(AnyInteger number) noexcept {
  constexpr size_t most = ~size_t{0};
  return number.negative ? most : static_cast<size_t>(std::min<u64>(number.clamped(), most));
}

/// Little-endian numbers of `Size` bytes.
template <size_t Size>
RINGFENCE_INLINE u64 read_number(const u8* from) noexcept {
  if constexpr (Size == 8) return load64<std::endian::little>(from);
  u64 number = 0;
  RINGFENCE_UNROLL
  for (size_t i = 0; i < Size; ++i) number |= u64{from[i]} << (8 * i);
  return number;
}

template <size_t Size>
RINGFENCE_INLINE constexpr void write_number(u8* to, u64 number) noexcept {
  if (Size == 8 && !std::is_constant_evaluated()) return store64<std::endian::little>(to, number);
  RINGFENCE_UNROLL
  for (size_t i = 0; i < Size; ++i) to[i] = static_cast<u8>(number >> (8 * i));
}

}  // namespace ringfence::detail::freivalds

#define RINGFENCE_PORTABLE_KERNELS "ringfence/freivalds/kernels/scalar_words.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/freivalds/kernels/vector_words.inl"
#define RINGFENCE_KERNELS "ringfence/freivalds/kernels/sums.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail::freivalds {

/// Unless a function says otherwise, a length is a multiple of this.
inline constexpr size_t group = 16;

using Integers = std::span<const i32>;
using MutableIntegers = std::span<i32>;

template <size_t N>
struct alignas(alignment_for<i32>(4 * N)) IntegerArray : std::array<i32, N> {};

/// Stored row by row.
template <size_t Rows, size_t Columns>
struct IntegerMatrix {
  std::span<i32, Columns> operator[](size_t i) noexcept { return part<Columns>(entries, i); }
  std::span<const i32, Columns> operator[](size_t i) const noexcept {
    return part<Columns>(entries, i);
  }

  IntegerArray<Rows * Columns> entries;
};

/// Whether all of any number of public values lie in [Lowest, Highest].
template <i32 Lowest, i32 Highest, class Backend = backend::Auto>
bool all_within(Integers values) noexcept {
  const size_t whole = values.size() / group * group;
  u32 flaws = dispatch<Backend>(
      [&](auto isa) { return range_flaws<Lowest, Highest>(isa, values.data(), whole); });
  for (const i32 value : values.subspan(whole)) flaws |= value < Lowest || value > Highest;
  return flaws == 0;
}

/// out = a + Factor·b. The output may be either input.
template <i32 Factor, class Backend = backend::Auto>
void combine(MutableIntegers out, const i32* a, const i32* b) noexcept {
  dispatch<Backend>([&](auto isa) { add_multiple<Factor>(isa, out.data(), a, b, out.size()); });
}

/// out = matrix·x, for any number of rows that are `stride` apart. The sums must fit.
template <class Backend = backend::Auto>
void multiply(std::span<i64> out, const i32* matrix, size_t stride, Integers x) noexcept {
  dispatch<Backend>([&](auto isa) {
    const size_t whole = out.size() / 8 * 8;
    for (size_t i = 0; i < whole; i += 8) {
      multiply_rows<8>(isa, &out[i], matrix + i * stride, stride, x.data(), x.size());
    }
    for (size_t i = whole; i < out.size(); ++i) {
      multiply_rows<1>(isa, &out[i], matrix + i * stride, stride, x.data(), x.size());
    }
  });
}

template <size_t Rows, size_t Columns>
void multiply(std::array<i64, Rows>& out, const IntegerMatrix<Rows, Columns>& matrix,
              const i32* x) noexcept {
  multiply(out, matrix.entries.data(), Columns, {x, Columns});
}

/// The sum of the squares, which must fit.
template <class Backend = backend::Auto>
i64 squared_norm(Integers x) noexcept {
  return dispatch<Backend>([&](auto isa) { return add_squares(isa, x.data(), x.size()); });
}

/// Whether x fits signed fields of `Bits`, and is no longer than `Bound`.
template <int Bits, i64 Bound>
bool is_short(Integers x) noexcept {
  return all_within<-(1 << (Bits - 1)), (1 << (Bits - 1)) - 1>(x) &&
         squared_norm(x) <= Bound * Bound;
}

/// Σ weights[i]·values[i], exactly, for |values[i]| <= Bound + 1 and each of `Ways` vectors of
/// weights that are `stride` bytes apart. Its time does not depend on them. A weight has 3 bytes,
/// or 4 and is below 2^31, or is two such digits. The 4 bytes before and the 12 after must be
/// readable.
template <size_t Size, i32 Bound, class Backend = backend::Auto, size_t Ways>
void weigh(std::array<Wide128, Ways>& sums, const u8* weights, size_t stride,
           Integers values) noexcept {
  dispatch<Backend>([&](auto isa) {
    weigh_values<Size, Bound, Ways>(isa, sums.data(), weights, stride, values.data(),
                                    values.size());
  });
}

/// The representative of x in [0, q).
template <i32 q>
constexpr i32 canonical(i64 x) noexcept {
  const auto rest = static_cast<i32>(x % q);
  return rest + (rest < 0 ? q : 0);
}

}  // namespace ringfence::detail::freivalds
