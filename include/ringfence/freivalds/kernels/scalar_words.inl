// What `sums.inl` is written in, for one lane. `vector_words.inl` says what each does.

RINGFENCE_INLINE i64 load_values(const i32* from) { return *from; }

RINGFENCE_INLINE u64 load_wide_weights(const u8* from) { return freivalds::read_number<8>(from); }

template <size_t Size>
RINGFENCE_INLINE i32 load_narrow_weights(const u8* from) {
  return static_cast<i32>(freivalds::read_number<Size>(from));
}

template <class A, class B>
RINGFENCE_INLINE i64 multiply_low_halves(A a, B b) {
  return multiplicand<i64>(static_cast<i32>(a)) * static_cast<i32>(b);
}

RINGFENCE_INLINE i64 multiply_and_pair(i32 a, i32 b) { return multiplicand<i64>(a) * b; }

RINGFENCE_INLINE i64 sum_of_lanes(i64 x) { return x; }
