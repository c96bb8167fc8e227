// What `sums.inl` is written in, for vectors.

/// One value in the low half of each 64-bit lane, and a weight of eight bytes in each.
RINGFENCE_INLINE Vec<u64> load_values(const i32* from) { return load_widened<u64, u32>(from); }
RINGFENCE_INLINE Vec<u64> load_wide_weights(const u8* from) { return conceal(load<u64>(from)); }

/// From four bytes before them, no field of three bytes has to leave its half of 256 bits.
inline constexpr ByteRoutes three_bytes_to_a_lane = [] {
  ByteRoutes from{};
  for (size_t i = 0; i < from.size(); ++i) {
    from[i] = i % 4 < 3 ? static_cast<u8>(4 + i / 4 * 3 + i % 4) : no_byte;
  }
  return from;
}();

/// A weight of three or four bytes in each 32-bit lane.
template <size_t Size>
RINGFENCE_INLINE Vec<i32> load_narrow_weights(const u8* from) {
  if constexpr (Size == 4) {
    return load<i32>(from);
  } else {
    return as<i32>(route_bytes<three_bytes_to_a_lane>(load<u8>(from - 4)));
  }
}

/// The signed products of the low halves of 64-bit lanes.
template <class A, class B>
RINGFENCE_INLINE Vec<i64> multiply_low_halves(A a, B b) {
  return multiply_even(a, b);
}

template <size_t Distance = lanes<i64> / 2>
RINGFENCE_INLINE i64 sum_of_lanes(Vec<i64> x) {
  if constexpr (Distance > 1) return sum_of_lanes<Distance / 2>(x + swap_lanes<Distance>(x));
  return x[0] + x[1];
}
