// The kernels of Freivalds verification against plain loops. It needs no framework, so that an
// emulator can run it too.
#pragma once

#include <random>
#include <vector>

#include <ringfence/encode/detail/integers.hpp>
#include <ringfence/freivalds/detail/vectors.hpp>

#include "support/data.hpp"

namespace test {
namespace kernels {

using namespace ringfence::detail;
using namespace ringfence::detail::freivalds;

template <class Backend, int Bits, bool Signed>
int packing_errors(std::mt19937_64& random) {
  int errors = 0;
  for (const size_t count : {size_t{16}, size_t{208}}) {
    std::vector<i32> values(count);
    for (i32& value : values) {
      value = static_cast<i32>(random() >> (64 - Bits)) - (Signed ? 1 << (Bits - 1) : 0);
    }
    std::vector<u8> bytes(count * Bits / 8);
    pack_integers<Bits, Backend>(bytes.data(), values);
    for (size_t i = 0; i < count; ++i) {
      errors += field(bytes, Bits, i) != (static_cast<u32>(values[i]) & ((1U << Bits) - 1));
    }
    std::vector<i32> back(count);
    unpack_integers<Bits, Signed, Backend>(back, bytes.data());
    errors += back != values;
  }
  return errors;
}

/// The first vector of weights is the largest there is, the second zero, and the third random.
template <class Backend, size_t Size, i32 Bound>
int weighing_errors(std::mt19937_64& random) {
  constexpr size_t count = 4112;
  constexpr u64 mask = Size == 3 ? 0xFF'FFFF : Size == 4 ? 0x7FFF'FFFF : 0x7FFF'FFFF'7FFF'FFFF;
  std::vector<u8> bytes(4 + 3 * count * Size + 12, 0xFF);
  for (size_t i = 0; i < 3 * count; ++i) {
    write_number<Size>(&bytes[4 + i * Size], i < count       ? mask
                                             : i < 2 * count ? 0
                                                             : random() & mask);
  }
  int errors = 0;
  for (const i32 fixed : {Bound, -Bound, 0}) {
    std::vector<i32> values(count, fixed);
    for (i32& value : values) value += fixed == 0 ? static_cast<i32>(random()) % Bound : 0;
    std::array<Wide128, 3> sums{};
    weigh<Size, Bound, Backend>(sums, &bytes[4], count * Size, values);
    for (size_t way = 0; way < 3; ++way) {
      Wide128 sum{};
      for (size_t i = 0; i < count; ++i) {
        const u64 word = read_number<Size>(&bytes[4 + (way * count + i) * Size]);
        const auto weight = static_cast<i64>((word >> 32 << 31) | (word & 0x7FFF'FFFF));
        const Wide128 term = multiply_wide_signed(weight, values[i]);
        sum.low += term.low;
        sum.high += term.high + (sum.low < term.low ? 1 : 0);
      }
      errors += sum.low != sums[way].low || sum.high != sums[way].high;
    }
  }
  return errors;
}

template <class Backend>
int product_errors(std::mt19937_64& random) {
  constexpr size_t width = 48;
  std::vector<i32> matrix(11 * width);
  for (i32& value : matrix) value = static_cast<i32>(random()) >> 4;
  const Integers x = Integers(matrix).first(width);
  std::array<i64, 11> out{};
  multiply<Backend>(out, matrix.data(), width, x);
  int errors = squared_norm<Backend>(x) != out[0];
  for (size_t i = 0; i < matrix.size(); ++i) out[i / width] -= i64{matrix[i]} * x[i % width];
  errors += out != std::array<i64, 11>{};

  std::array<i32, width> difference{};
  combine<-1, Backend>(difference, x.data(), &matrix[width]);
  for (size_t i = 0; i < width; ++i) errors += difference[i] != x[i] - matrix[width + i];
  for (size_t i = 0; i < 35; ++i) {
    for (const i32 value : {-6, -5, 7, 8, INT32_MIN}) {
      std::array<i32, 35> values{};
      values[i] = value;
      errors += all_within<-5, 7, Backend>(values) != (value == -5 || value == 7);
    }
  }
  return errors;
}

}  // namespace kernels

template <class Backend>
int freivalds_kernel_errors() {
  using namespace kernels;
  std::mt19937_64 random;
  const auto packing = [&]<int... Bits>(std::integer_sequence<int, Bits...>) {
    return (packing_errors<Backend, (Bits < 0 ? -Bits : Bits), (Bits < 0)>(random) + ...);
  };
  return packing(std::integer_sequence<int, -13, -16, -18, -21, 23, 24, -28, -29, 30>{}) +
         weighing_errors<Backend, 3, INT32_MAX>(random) +
         weighing_errors<Backend, 4, (1 << 26) - 1>(random) +
         weighing_errors<Backend, 8, (1 << 26) - 1>(random) +
         weighing_errors<Backend, 8, INT32_MAX>(random) + product_errors<Backend>(random);
}

}  // namespace test
