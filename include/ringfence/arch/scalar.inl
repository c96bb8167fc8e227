// The primitives for registers of one lane. `vector.inl` and `x86/avx512.inl` say what each does.

template <class T>
using Vec = T;
template <class T>
inline constexpr size_t lanes = 1;

template <class T>
RINGFENCE_INLINE T load(const void* from) {
  return load_as<T>(from);
}

template <class T>
RINGFENCE_INLINE void store(void* to, T x) {
  store_as(to, x);
}

template <class T>
RINGFENCE_INLINE T splat(T x) {
  return x;
}

template <size_t Depth, class Table>
RINGFENCE_INLINE auto splat_entry(const Table& table, size_t row, size_t i) {
  return table[(row << Depth) + i];
}

struct UnsignedFractions {
  RINGFENCE_INLINE static UnsignedFractions of(i32 x) { return {static_cast<u32>(x)}; }
  RINGFENCE_INLINE static UnsignedFractions of_uniform(i32 x) { return of(x); }

  RINGFENCE_INLINE i32 times(i32 a) const {
    return static_cast<i32>((multiplicand<u64>(static_cast<u32>(a)) * numerator) >> 32);
  }

  u32 numerator;
};

template <class T>
RINGFENCE_INLINE T sign_mask(T x) {
  return opaque(static_cast<T>(opaque_on_thumb1(x) >> (8 * sizeof(T) - 1)));
}

template <class T>
RINGFENCE_INLINE T add_if_negative(T x, T amount) {
  return static_cast<T>(x + (sign_mask(x) & amount));
}

template <class T>
RINGFENCE_INLINE T subtract_mod(T a, T b, T modulus) {
  using Roomy = std::conditional_t<(sizeof(T) < 4), u32, u64>;
  const Roomy rest = Roomy{a} - Roomy{b};
  return static_cast<T>(rest + (top_bit_mask(rest) & modulus));
}

template <class T>
RINGFENCE_INLINE T multiply_low(T a, T b) {
  return static_cast<T>(multiplicand(a) * static_cast<u64>(b));
}

template <class T>
RINGFENCE_INLINE T subtract_low(T a, T b) {
  return static_cast<T>(static_cast<u64>(a) - static_cast<u64>(b));
}

template <class Lane, class Stored>
RINGFENCE_INLINE Lane load_widened(const void* from) {
  return static_cast<Lane>(load_as<Stored>(from));
}

template <class Stored, class Lane>
RINGFENCE_INLINE void store_narrowed(void* to, Lane x) {
  store_as(to, static_cast<Stored>(x));
}

RINGFENCE_INLINE u32 sign_bits(i32 x) { return static_cast<u32>(opaque_on_thumb1(x)) >> 31; }

RINGFENCE_INLINE i32 compact(i32 x, u32 /*keep*/) { return x; }

template <class Stored>
RINGFENCE_INLINE void store_first(void* to, i32 x, size_t count) {
  if (count != 0) store_narrowed<Stored>(to, x);
}

template <class Word, i64 Lowest, u64 Highest>
struct RangeTest {
  using Bits = std::conditional_t<sizeof(Word) == 8, u64, u32>;

  RINGFENCE_INLINE void include(Word x) {
    // The borrow of span - above, in the top bit.
    constexpr auto span = static_cast<Bits>(Highest - static_cast<u64>(Lowest));
    const Bits above = static_cast<Bits>(x) - static_cast<Bits>(Lowest);
    signs |= (~span & above) | (~(span ^ above) & (span - above));
  }
  RINGFENCE_INLINE u32 violated() const {
    return static_cast<u32>(signs >> (8 * sizeof(Bits) - 1));
  }

  Bits signs;
};

template <int Count>
RINGFENCE_INLINE u64 rotate_left(u64 x) {
  return std::rotl(x, Count);
}
RINGFENCE_INLINE u64 xor3(u64 a, u64 b, u64 c) { return a ^ (b ^ c); }
RINGFENCE_INLINE u64 xor_and_not(u64 a, u64 b, u64 c) { return a ^ (~b & c); }
