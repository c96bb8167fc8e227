// SHA-512's compression function (FIPS 180-4, section 6.4.2). Where there are vectors, they work
// out the message schedule, two words at a time, while the other registers do the rounds.

/// The last sixteen words of the schedule, in a ring of `Words` that hold `Step` each.
template <size_t Step>
struct Sha512Schedule {
  typedef u64 Pair __attribute__((vector_size(16)));  // NOLINT(modernize-use-using)
  using Words = std::conditional_t<Step == 2, Pair, u64>;

  RINGFENCE_INLINE void start(const ByteArray<128>& block) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < 16 / Step; ++i) {
      const u64 first = load64<std::endian::big>(&block[8 * Step * i]);
      if constexpr (Step == 1) ring[i] = first;
      if constexpr (Step == 2) ring[i] = Words{first, load64<std::endian::big>(&block[16 * i + 8])};
    }
  }
  /// Replaces the words from `t` on by those sixteen later.
  RINGFENCE_INLINE void advance(size_t t) {
    const Words x = at(t + 1);
    const Words y = at(t + 14);
    ring[t % 16 / Step] +=
        (turn<1>(x) ^ turn<8>(x) ^ (x >> 7)) + at(t + 9) + (turn<19>(y) ^ turn<61>(y) ^ (y >> 6));
  }
  RINGFENCE_INLINE Words at(size_t t) const {
    if constexpr (Step == 2) {
      if (t % 2 != 0)
        return __builtin_shufflevector(ring[t % 16 / 2], ring[(t + 1) % 16 / 2], 1, 2);
    }
    return ring[t % 16 / Step];
  }
  template <int Count>
  RINGFENCE_INLINE static Words turn(Words x) {
    return (x >> Count) | (x << (64 - Count));
  }

  Words ring[16 / Step];
};

template <size_t Rounds>
RINGFENCE_KERNEL void compress_sha512(Isa /*isa*/, std::array<u64, 8>& state,
                                      const ByteArray<128>& block,
                                      const std::array<u64, Rounds>& constants) {
  constexpr size_t step = Isa::vector_bytes == 0 ? 1 : 2;
  /// With sixteen rounds to a loop no word moves, but firmware would pay in flash.
  constexpr size_t unrolled = hosted ? 16 : 1;
  using Words = typename Sha512Schedule<step>::Words;
  Sha512Schedule<step> w;
  w.start(block);
  // Each word plus its constant, sixteen rounds early. A load is cheaper than taking a lane out.
  u64 inputs[16];
  RINGFENCE_UNROLL
  for (size_t t = 0; t < 16; t += step)
    store_as(inputs + t, w.at(t) + load_as<Words>(&constants[t]));
  auto [a, b, c, d, e, f, g, h] = state;
  for (size_t start = 0; start < Rounds; start += unrolled) {
    touch(inputs);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < unrolled; ++i) {
      const size_t t = hosted ? i : start % 16;
      const u64 first = h + inputs[t] + (g ^ (e & (f ^ g))) +
                        (std::rotr(e, 14) ^ std::rotr(e, 18) ^ std::rotr(e, 41));
      if (i % step == step - 1 && start + 16 < Rounds) {
        const size_t at = t + 1 - step;
        w.advance(at);
        store_as(inputs + at, w.at(at) + load_as<Words>(&constants[start + i + 17 - step]));
      }
      const u64 second =
          (std::rotr(a, 28) ^ std::rotr(a, 34) ^ std::rotr(a, 39)) + (b ^ ((a ^ b) & (b ^ c)));
      h = std::exchange(g, std::exchange(f, std::exchange(e, d + first)));
      d = std::exchange(c, std::exchange(b, std::exchange(a, first + second)));
    }
  }
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d,
           state[4] + e, state[5] + f, state[6] + g, state[7] + h};
  if constexpr (step == 1) wipe(w);  // vectors stay in registers
  wipe(inputs);
}
