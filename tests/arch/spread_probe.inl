// Compiled for each set with vectors by sets_test.cpp.

/// Spreads each count of entries from a table that ends `table_slack` bytes before `end`. Returns
/// how often the lanes were not all of those entries, and no others.
template <class T, size_t Step = 1>
size_t spread_errors(Isa isa, u8* end) {
  if constexpr ((size_t{1} << Step) > lanes<T>) {
    return 0;
  } else {
    constexpr size_t count = size_t{1} << Step;
    constexpr size_t slack = (Isa::table_slack + sizeof(T) - 1) / sizeof(T);
    T* table = reinterpret_cast<T*>(end) - slack - count;
    for (size_t i = 0; i < count + slack; ++i) table[i] = static_cast<T>(i);
    const Vec<T> x = spread<Step>(afresh(table));
    u64 seen = 0;
    for (size_t i = 0; i < lanes<T>; ++i) seen |= u64{1} << x[i];
    return (seen != (u64{1} << count) - 1 ? 1 : 0) + spread_errors<T, Step + 1>(isa, end);
  }
}
