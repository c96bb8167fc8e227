// Rejection sampling on Neon, a whole block at a time.

/// Which lanes are accepted, in the low byte, and above it how many bytes of `Word` they fill.
template <class Word, class V, size_t... i>
RINGFENCE_INLINE size_t tally(V accepted, std::index_sequence<i...> /*lanes*/) {
  using Lane = std::make_unsigned_t<LaneOf<V>>;
  const Vec<Lane> weights{static_cast<Lane>((sizeof(Word) << 8) + (1U << i))...};
  return declassify(add_lanes(as<Lane>(accepted) & weights),
                    "which candidates are rejected says nothing of those that are kept");
}

/// Appends the lanes of `x` whose lanes in `accepted` are all ones, and may write as many as `x`
/// has. If words are wider than the lanes, it makes negative ones canonical.
template <u64 q, class Word, class V>
RINGFENCE_INLINE Word* append_accepted(Word* to, V x, V accepted) {
  using Lane = LaneOf<V>;
  const size_t found = tally<Word>(accepted, std::make_index_sequence<lanes<Lane>>{});
  const Vec<u8> kept = look_up_bytes(as<u8>(x), load<u8>(&compactions<Lane>[found & 0xFF]));
  if constexpr (sizeof(Word) == sizeof(Lane)) {
    store(to, kept);
  } else {
    store(to, to_canonical<q>(vmovl_s16(vget_low_s16(as<i16>(kept)))));
    store(to + lanes<i32>, to_canonical<q>(vmovl_high_s16(as<i16>(kept))));
  }
  return reinterpret_cast<Word*>(reinterpret_cast<u8*>(to) + (found >> 8));
}

template <u64 q>
  requires(std::bit_width(q) == 12)
struct BlockRule<Uniform<12>, q> {
  static constexpr size_t step = lanes<i16>;
  using Reader = ShortReader<12>;

  RINGFENCE_INLINE static u16* append(u16* to, Reader& reader) {
    const Shorts x = reader.get();
    return append_accepted<q>(to, x, as<i16>(x < i16{q}));
  }
};

/// Most blocks of ML-DSA's matrix have no candidate to reject.
template <u64 q>
  requires(std::bit_width(q) == 23)
struct BlockRule<Uniform<24>, q> {
  static constexpr size_t step = block_fields<Uniform<24>>;
  using Reader = BitReader<24>;

  RINGFENCE_INLINE static u32* append(u32* to, Reader& reader) {
    const Reader start = reader;
    Fields most{};
    RINGFENCE_UNROLL
    for (size_t i = 0; i < step; i += lanes<i32>) {
      const Fields x = reader.get() & ((1 << 23) - 1);
      most = vmaxq_s32(most, x);
      store(to + i, x);
    }
    if (declassify(vmaxvq_s32(most) < i32{q}, "it tells only whether a candidate is rejected")) {
      return to + step;
    }
    reader = start;
    RINGFENCE_KEEP_LOOP
    for (size_t i = 0; i < step; i += lanes<i32>) {
      Fields x = reader.get();
      const Fields accepted = sign_mask(candidate<q>(Uniform<24>{}, x));
      to = append_accepted<q>(to, x, accepted);
    }
    return to;
  }
};

/// A table in a register gives each half-byte its value, or 127 if it is rejected.
template <i32 Eta, u64 q>
  requires(sizeof(Zq<q>) == 4)
struct BlockRule<Bounded<Eta>, q> {
  static constexpr size_t step = lanes<u8>;
  struct Reader {
    const u8* next;
    size_t room;
  };

  static constexpr ByteRoutes values() {
    ByteRoutes table{};
    constexpr i32 count = 2 * Eta + 1;
    for (i32 i = 0; i < 16; ++i) {
      table[static_cast<size_t>(i)] =
          static_cast<u8>(i < 16 / count * count ? Eta - i % count : 127);
    }
    return table;
  }

  RINGFENCE_INLINE static u32* append(u32* to, Reader& reader) {
    static constexpr ByteRoutes table = values();
    const Vec<u8> bytes = load<u8>(std::exchange(reader.next, reader.next + step / 2));
    const Vec<u8> nibbles = shuffle<Zip<step, 0>>(bytes & 15, bytes >> 4);
    const int8x16_t x = vreinterpretq_s8_u8(look_up_bytes(load<u8>(&table), nibbles));
    const Shorts first = vmovl_s8(vget_low_s8(x));
    const Shorts last = vmovl_high_s8(x);
    to = append_accepted<q>(to, first, as<i16>(first < 127));
    return append_accepted<q>(to, last, as<i16>(last < 127));
  }
};

template <u64 q>
  requires(q > 0)
u32 sampler_table_flaws(Isa isa) {
  if constexpr (std::bit_width(q) == 12) return table_flaws<compactions<i16>>(isa);
  if constexpr (std::bit_width(q) != 12)
    return table_flaws<compactions<i16>, compactions<i32>>(isa);
}
