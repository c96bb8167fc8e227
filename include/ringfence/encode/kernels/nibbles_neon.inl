// Fields of four bits on Neon. Each byte of a coefficient is looked up in a register that holds it
// for all sixteen fields, and the store interleaves those bytes.

template <class Coding, size_t N>
  requires(Coding::bits == 4 && N % (2 * lanes<u8>) == 0)
inline constexpr bool looks_up<Coding, N> = true;

/// Entry i of `planes[k]` is byte k of what field i decodes to. That of `flaws` is above 127 if the
/// field is invalid.
template <class Coding, u64 q>
struct NibbleTables {
  static_assert(q > 256 && q < (1U << 24));

  RINGFENCE_INLINE void fill() {
    Fields values[4];
    Fields signs[4]{};
    RINGFENCE_UNROLL
    for (i32 i = 0; i < 4; ++i) {
      values[i] = from_field<q>(Coding{}, Fields{0, 1, 2, 3} + 4 * i, signs[i]);
    }
    planes[0] = plane<0>(values);
    planes[1] = plane<1>(values);
    planes[2] = plane<2>(values);
    flaws = plane<3>(signs);
  }

  template <size_t Byte>
  RINGFENCE_INLINE static Vec<u8> plane(const Fields* x) {
    return shuffle<Unzip<Byte / 2>>(shuffle<Unzip<Byte % 2>>(as<u8>(x[0]), as<u8>(x[1])),
                                    shuffle<Unzip<Byte % 2>>(as<u8>(x[2]), as<u8>(x[3])));
  }

  RINGFENCE_INLINE void store_values(u8* to, Vec<u8> fields) const {
    const Vec<u8> first = look_up_bytes(planes[0], fields);
    const Vec<u8> second = look_up_bytes(planes[1], fields);
    if constexpr (sizeof(Zq<q>) == 2) {
      vst2q_u8(to, (uint8x16x2_t{{first, second}}));
    } else {
      vst4q_u8(to, (uint8x16x4_t{{first, second, look_up_bytes(planes[2], fields), Vec<u8>{}}}));
    }
  }

  Vec<u8> planes[3];
  Vec<u8> flaws;
};

template <class Coding, u64 q, size_t N, bool Keep>
  requires looks_up<Coding, N>
RINGFENCE_KERNEL u32 decode_fields(Isa /*isa*/, void* out, const u8* in) {
  NibbleTables<Coding, q> tables;
  tables.fill();
  Vec<u8> flaws{};
  RINGFENCE_UNROLL_BY_4
  for (size_t i = 0; i < N / 2; i += lanes<u8>) {
    const Vec<u8> even = load<u8>(in + i) & 15;
    const Vec<u8> odd = load<u8>(in + i) >> 4;
    flaws |= look_up_bytes(tables.flaws, even) | look_up_bytes(tables.flaws, odd);
    if constexpr (Keep) {
      u8* const to = static_cast<u8*>(out) + 2 * i * sizeof(Zq<q>);
      tables.store_values(to, shuffle<Zip<lanes<u8>, 0>>(even, odd));
      tables.store_values(to + lanes<u8> * sizeof(Zq<q>), shuffle<Zip<lanes<u8>, 1>>(even, odd));
    }
  }
  return any_bit(flaws > 127);
}
