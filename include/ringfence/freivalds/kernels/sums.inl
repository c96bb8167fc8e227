// Sums of products of long vectors of integers. `vectors.hpp` says what each computes.

template <i32 Lowest, i32 Highest>
RINGFENCE_KERNEL u32 range_flaws(Isa /*isa*/, const i32* values, size_t count) {
  RangeTest<i32, Lowest, Highest> test{};
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < count; i += lanes<i32>) test.include(load<i32>(values + i));
  return test.violated();
}

template <i32 Factor>
RINGFENCE_KERNEL void add_multiple(Isa /*isa*/, i32* out, const i32* a, const i32* b,
                                   size_t count) {
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < count; i += lanes<i32>)
    store(out + i, load<i32>(a + i) + load<i32>(b + i) * Factor);
}

/// `Height` rows share each load of x.
template <size_t Height>
RINGFENCE_KERNEL void multiply_rows(Isa /*isa*/, i64* out, const i32* matrix, size_t stride,
                                    const i32* x, size_t count) {
  Vec<i64> sums[Height]{};
  for (size_t j = 0; j < count; j += lanes<i32>) {
    const Vec<i32> factors = load<i32>(x + j);
    RINGFENCE_UNROLL
    for (size_t r = 0; r < Height; ++r)
      sums[r] += multiply_and_pair(load<i32>(matrix + r * stride + j), factors);
  }
  RINGFENCE_UNROLL
  for (size_t r = 0; r < Height; ++r) out[r] = sum_of_lanes(sums[r]);
}

template <class Value>
RINGFENCE_KERNEL i64 add_squares(Isa /*isa*/, const Value* x, size_t count) {
  Vec<i64> sum{};
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < count; i += lanes<i32>)
    sum += multiply_and_pair(load<i32>(x + i), load<i32>(x + i));
  return sum_of_lanes(sum);
}

/// `Ways` vectors of weights share each load of the values. A lane takes as many products as cannot
/// overflow it, and is then spread over sums that count in units of 1, 2^32 and 2^64.
template <size_t Size, i32 Bound, size_t Ways>
RINGFENCE_KERNEL void weigh_values(Isa /*isa*/, Wide128* out, const u8* weights, size_t stride,
                                   const i32* values, size_t count) {
  constexpr u64 pairs = (u64{1} << (Size == 3 ? 38 : 31)) / (u64{Bound} + 1);
  constexpr size_t block = static_cast<size_t>(std::min<u64>(pairs, 1 << 20)) * 2 * lanes<i64>;
  constexpr i64 half = 0xFFFF'FFFF;
  Vec<i64> sums[Ways][3]{};
  for (size_t first = 0; first < count; first += block) {
    Vec<i64> low[Ways]{};
    Vec<i64> high[Ways]{};  // in units of 2^31
    const size_t end = std::min<size_t>(count, first + block);
    for (size_t i = first; i < end; i += Size == 8 ? lanes<i64> : lanes<i32>) {
      RINGFENCE_UNROLL
      for (size_t way = 0; way < Ways; ++way) {
        const u8* from = weights + way * stride + i * Size;
        if constexpr (Size == 8) {
          const auto digits = load_wide_weights(from);
          low[way] += multiply_low_halves(digits, load_values(values + i));
          high[way] += multiply_low_halves(digits >> 32, load_values(values + i));
        } else {
          low[way] += multiply_and_pair(load_narrow_weights<Size>(from), load<i32>(values + i));
        }
      }
    }
    RINGFENCE_UNROLL
    for (size_t way = 0; way < Ways; ++way) {
      sums[way][0] += (low[way] & half) + ((high[way] & 1) << 31);
      sums[way][1] += (low[way] >> 32) + ((high[way] >> 1) & half);
      sums[way][2] += high[way] >> 33;
    }
  }
  for (size_t way = 0; way < Ways; ++way) {
    const i64 units = sum_of_lanes(sums[way][0]);
    const i64 middle = sum_of_lanes(sums[way][1]) + (units >> 32);
    out[way] = {static_cast<u64>(sum_of_lanes(sums[way][2]) + (middle >> 32)),
                (static_cast<u64>(middle) << 32) | static_cast<u64>(units & half)};
  }
}
