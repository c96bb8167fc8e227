// The product of two matrices of 16-bit entries. Each instruction takes two steps of the inner
// sum, and up to eight rows share each load from the right.

template <size_t Rows, size_t Inner, size_t Columns, class Left, class Right>
RINGFENCE_KERNEL void add_products(Isa /*isa*/, i32* sums, const Left* left, size_t left_stride,
                                   const Right* right) {
  static_assert(sizeof(Left) == 2 && sizeof(Right) == 2 && Inner % 2 == 0);
  constexpr size_t height = std::min<size_t>(even_part(Rows), 8);
  for (size_t i = 0; i < Rows; i += height) {
    for (size_t j = 0; j < Columns; j += lanes<i32>) {
      Vec<u32> block[height];
      RINGFENCE_UNROLL
      for (size_t r = 0; r < height; ++r) block[r] = load<u32>(sums + (i + r) * Columns + j);
      for (size_t k = 0; k < Inner; k += 2) {
        const Vec<u32> upper = as<u32>(load_widened<i32, u16>(right + k * Columns + j));
        const Vec<u32> lower = as<u32>(load_widened<i32, u16>(right + (k + 1) * Columns + j));
        const Vec<i16> pairs = as<i16>(upper | (lower << 16));
        RINGFENCE_UNROLL
        for (size_t r = 0; r < height; ++r) {
          const Vec<i16> factors = as<i16>(splat(load_as<u32>(left + (i + r) * left_stride + k)));
          block[r] = add_pair_products(block[r], pairs, factors);
        }
      }
      RINGFENCE_UNROLL
      for (size_t r = 0; r < height; ++r) store(sums + (i + r) * Columns + j, block[r]);
    }
  }
}
