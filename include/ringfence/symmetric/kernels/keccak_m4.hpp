// Keccak-f[1600] for the Cortex-M4, on bit-interleaved words.
//
// A 64-bit word is kept as its even bits and its odd bits, so that a rotation is two 32-bit ones.
// None of those is ever executed by itself. Each half is stored with a *pending* rotation, known at
// compile time, which the barrel shifter applies when the half is next used.
#pragma once

#include "ringfence/arch/detail/cortex_m4.hpp"
#include "ringfence/symmetric/detail/keccak_constants.hpp"
#include "ringfence/symmetric/detail/tag.hpp"

namespace ringfence::detail {

/// Exchanges bit i + Distance of `a` with bit i of `b`, where i has a zero in that place.
template <int Distance>
RINGFENCE_INLINE constexpr void exchange_bits(u32& a, u32& b) noexcept {
  const u32 moved = ((a >> Distance) ^ b) & (~u32{0} / ((u32{1} << Distance) + 1));
  b ^= moved;
  a ^= moved << Distance;
}

template <int... Distances>
RINGFENCE_INLINE constexpr void exchange_each(u32& a, u32& b) noexcept {
  (exchange_bits<Distances>(a, b), ...);
}

template <int... Distances>
RINGFENCE_INLINE constexpr u64 exchange_all(u64 word) noexcept {
  auto low = static_cast<u32>(word);
  auto high = static_cast<u32>(word >> 32);
  exchange_each<Distances...>(low, high);
  return low | u64{high} << 32;
}

/// The even bits go to the low half, and the odd ones to the high half.
constexpr u64 interleave(u64 word) noexcept { return exchange_all<16, 8, 4, 2, 1>(word); }
RINGFENCE_INLINE constexpr u64 deinterleave(u64 word) noexcept {
  return exchange_all<1, 2, 4, 8, 16>(word);
}

inline constexpr std::array<u64, 24> interleaved_constants = [] {
  auto all = keccak_constants;
  for (u64& constant : all) constant = interleave(constant);
  return all;
}();

/// Half h of word w is at index 2w + h. This is the half that ρ and π move to index i.
constexpr size_t half_moved_to(size_t i) noexcept {
  const size_t x = i / 2 % 5;
  const size_t word = (x + 3 * (i / 10)) % 5 + 5 * x;
  return 2 * word + (i + static_cast<size_t>(keccak_offsets[word])) % 2;
}
/// How far ρ rotates it.
constexpr int rotation_into(size_t i) noexcept {
  return (keccak_offsets[half_moved_to(i) / 2] + (i % 2 == 0 ? 1 : 0)) / 2;
}

#if RINGFENCE_M4
namespace m4 {

/// A round takes ten steps, each of which makes one half of a row: first the even halves, and then
/// the odd ones. The fourteen registers hold those five words, five of θ's effects, and the running
/// parities of four columns. Column 0 is read back instead, which is when it takes ι.
class KeccakRounds {
 public:
  RINGFENCE_NOINLINE static void permute(u64* state) {
    // Both copies are on the stack, so no register is spent on an address.
    Word32 a[50];
    Word32 b[50];
    const u64* volatile constant = interleaved_constants.data();
    auto* volatile home = reinterpret_cast<Word32*>(state);
    Registers r;
    enter(r, a, reinterpret_cast<Word32*>(state), Ten{});
    const u64* next = nullptr;
    do {
      steps(r, b, a, Ten{});
      end_round(r, b, a, constant, Five{});
      steps(r, a, b, Ten{});
      end_round(r, a, b, constant + 1, Five{});
      next = constant + 2;
      constant = next;
    } while (next != interleaved_constants.data() + 24);
    leave(home, a, std::make_index_sequence<5>{});
  }

  static u32 constants_flaws() { return table_flaws<interleaved_constants>(Isa{}); }

 private:
  using Five = std::make_index_sequence<5>;
  using Ten = std::make_index_sequence<10>;

  /// Both by half-column. The compiler keeps only those that are still to be used.
  struct Registers {
    u32 parity[10];
    u32 effect[10];
  };

  /// The half that a step makes in column x. In this order of rows, neighbours share most effects.
  static constexpr size_t made(size_t step, size_t x) {
    constexpr size_t rows[] = {1, 2, 0, 3, 4};
    return 10 * rows[step % 5] + 2 * x + step / 5;
  }
  /// The half-column whose effect a step needs for column x of its input.
  static constexpr size_t needed(size_t step, size_t x) {
    size_t i = 0;
    while (half_moved_to(made(step, i)) % 10 / 2 != x) ++i;
    return half_moved_to(made(step, i)) % 10;
  }
  /// An effect waits in a word of the output that is not written before its last use.
  static constexpr size_t effect_place(size_t at) {
    return made(needed(9, at / 2) == at ? 9 : 8, at / 2);
  }
  /// The parity of an even half-column waits in a word of the input that has been read.
  static constexpr size_t parity_place(size_t x) { return half_moved_to(made(0, x)); }

  /// An effect inherits the pending rotation of a parity, and that inherits a word's. With these,
  /// each round ends as it began: `spread` asserts it.
  static constexpr int effect_pending(size_t at) {
    constexpr int rotations[] = {0, 31, 0, 0, 1, 17, 1, 5, 25, 8};
    return rotations[at % 10];
  }
  static constexpr int pending(size_t i) {
    return (effect_pending(half_moved_to(i)) + rotation_into(i)) % 32;
  }
  /// That of the parity of column x, after a step.
  static constexpr int parity_pending(size_t step, size_t x) {
    const int own = pending(made(step, x));
    const bool wanted = own == effect_pending(made(step, x) + 2);
    return wanted || step % 5 == 0 ? own : parity_pending(step - 1, x);
  }

  template <size_t Step, size_t X>
  RINGFENCE_INLINE static void add_to_parity(Registers& r, u32 word) {
    u32& parity = r.parity[2 * X + Step / 5];
    constexpr int own = pending(made(Step, X));
    if constexpr (Step % 5 == 0) {
      parity = word;
    } else if constexpr (parity_pending(Step, X) == own) {
      parity = xor_rotated<parity_pending(Step - 1, X) - own>(word, parity);
    } else {
      parity = xor_rotated<own - parity_pending(Step, X)>(parity, word);
    }
  }

  template <size_t... At>
  RINGFENCE_INLINE static void enter(Registers& r, Word32* to, const Word32* from,
                                     std::index_sequence<At...>) {
    (enter_column<At / 2, At % 2 * 5>(r, to, from, Five{}), ...);
  }
  template <size_t X, size_t First, size_t... Y>
  RINGFENCE_INLINE static void enter_column(Registers& r, Word32* to, const Word32* from,
                                            std::index_sequence<Y...>) {
    u32 x[] = {read(from + fixed<made(First + Y, X)>)...};
    ((x[Y] = rotated<-pending(made(First + Y, X))>(x[Y])), ...);
    ((write(to + fixed<made(First + Y, X)>, x[Y]), add_to_parity<First + Y, X>(r, x[Y])), ...);
  }

  template <size_t... Y>
  RINGFENCE_INLINE static void leave(Word32* to, const Word32* from, std::index_sequence<Y...>) {
    (leave_row<10 * Y>(to, from, Ten{}), ...);
  }
  template <size_t First, size_t... i>
  RINGFENCE_INLINE static void leave_row(Word32* to, const Word32* from,
                                         std::index_sequence<i...>) {
    const u32 x[] = {read(from + First + i)...};
    (write(to + First + i, rotated<pending(First + i)>(x[i])), ...);
  }

  /// What θ adds to each half-column: the parity on its left, and that on its right rotated by one.
  template <size_t... At>
  RINGFENCE_INLINE static void spread(Registers& r, Word32* out, std::index_sequence<At...>) {
    static_assert(((parity_pending(At % 2 * 5 + 4, At / 2) == effect_pending(At + 2)) && ...));
    (spread_to<(4 * At + At % 2) % 10>(r, out), ...);  // each shares a parity with the one before
  }
  template <size_t At>
  RINGFENCE_INLINE static void spread_to(Registers& r, Word32* out) {
    constexpr size_t right = ((At + 2) % 10) ^ 1;
    constexpr int turn = effect_pending(right + 2) + (At % 2 == 0 ? 1 : 0) - effect_pending(At);
    r.effect[At] = xor_rotated<turn>(r.parity[(At + 8) % 10], r.parity[right]);
    write(out + fixed<effect_place(At)>, r.effect[At]);
  }

  /// θ, ρ, π and χ for five halves.
  template <size_t Step, size_t... X>
  RINGFENCE_INLINE static void step(Registers& r, Word32* out, Word32* in,
                                    std::index_sequence<X...>) {
    u32 t[] = {read(in + fixed<half_moved_to(made(Step, X))>)...};
    (fetch_effect<Step, X>(r, out), ...);
    ((t[X] = theta<half_moved_to(made(Step, X))>(r, t[X])), ...);
    (chi<Step, X>(r, out, t), ...);
    if constexpr (Step == 4)
      ((X == 0 ? void() : write(in + fixed<parity_place(X)>, r.parity[2 * X])), ...);
  }
  template <size_t Step, size_t X>
  RINGFENCE_INLINE static void fetch_effect(Registers& r, const Word32* out) {
    // The first step has no parities yet, so it has room for the second's effects too.
    constexpr size_t at = needed(Step, X);
    if constexpr (Step > 1 && at != needed(Step - 1, X))
      r.effect[at] = read(out + fixed<effect_place(at)>);
  }
  template <size_t From>
  RINGFENCE_INLINE static u32 theta(const Registers& r, u32 word) {
    return xor_rotated<pending(From) - effect_pending(From)>(r.effect[From % 10], word);
  }
  template <size_t Step, size_t X>
  RINGFENCE_INLINE static void chi(Registers& r, Word32* out, const u32* t) {
    constexpr size_t next = (X + 1) % 5;
    constexpr size_t last = (X + 2) % 5;
    constexpr int base = pending(made(Step, last));
    const u32 masked = and_not_rotated<pending(made(Step, next)) - base>(t[last], t[next]);
    const u32 word = xor_rotated<base - pending(made(Step, X))>(t[X], masked);
    write(out + fixed<made(Step, X)>, word);
    if constexpr (X > 0) add_to_parity<Step, X>(r, word);
    if constexpr (X == 0 && Step == 9) r.parity[1] = word;  // it waits there for `end_round`
  }

  template <size_t Half>
  RINGFENCE_INLINE static u32 iota(Word32* out, u32 word, u32 constant) {
    word = xor_rotated<-pending(Half)>(word, constant);
    write(out + Half, word);
    return word;
  }
  template <size_t Step>
  RINGFENCE_INLINE static u32 first_of(const Word32* out) {
    return read(out + fixed<made(Step, 0)>);
  }

  /// ι, and the parities that are not in registers. Two runs of loads fill those that are free.
  template <size_t... Y>
  RINGFENCE_INLINE static void end_round(Registers& r, Word32* out, const Word32* in,
                                         const u64* constant, std::index_sequence<Y...>) {
    static_assert(made(2, 0) == 0);
    const auto* halves = reinterpret_cast<const Word32*>(constant);
    u32 odd[] = {first_of<5>(out), first_of<6>(out), first_of<7>(out), first_of<8>(out),
                 r.parity[1]};
    const u32 x[] = {read(out), read(halves), read(halves + 1)};
    r.parity[2] = read(in + fixed<parity_place(1)>);
    const u32 corner = iota<0>(out, x[0], x[1]);
    odd[2] = iota<1>(out, odd[2], x[2]);
    (add_to_parity<5 + Y, 0>(r, odd[Y]), ...);
    const u32 even[] = {first_of<0>(out), first_of<1>(out), corner, first_of<3>(out),
                        first_of<4>(out)};
    r.parity[4] = read(in + fixed<parity_place(2)>);
    r.parity[6] = read(in + fixed<parity_place(3)>);
    r.parity[8] = read(in + fixed<parity_place(4)>);
    (add_to_parity<Y, 0>(r, even[Y]), ...);
  }

  /// θ, ρ, π and χ.
  template <size_t... Step>
  RINGFENCE_INLINE static void steps(Registers& r, Word32* out, Word32* in,
                                     std::index_sequence<Step...>) {
    spread(r, out, Ten{});
    (step<Step>(r, out, in, Five{}), ...);
  }
};

/// Adds `count` lanes of bytes, at any alignment, to a state.
RINGFENCE_KERNEL inline void absorb_lanes(u64* lanes, const u8* in, size_t count) {
  auto* to = reinterpret_cast<Word32*>(lanes);
  for (const u8* end = in + 8 * count; in < end; move_on<8>(in), move_on<2>(to)) {
    const u32 x[] = {read_word(in, 0), read_word(in, 1), read(to), read(to + 1)};
    u32 even = join_lower(x[0], x[1]);
    u32 odd = join_upper(x[0], x[1]);
    exchange_each<8, 4, 2, 1>(even, odd);
    write(to, x[2] ^ even);
    write(to + 1, x[3] ^ odd);
  }
}

template <size_t Count>
RINGFENCE_INLINE void squeeze_some(u8*& out, const Word32*& from) {
  u32 x[2 * Count];
  RINGFENCE_UNROLL
  for (size_t i = 0; i < 2 * Count; ++i) x[i] = read(from + i);
  RINGFENCE_UNROLL
  for (size_t i = 0; i < 2 * Count; i += 2) {
    // The first exchange starts with a volatile step, so that nothing comes between the loads.
    const u32 moved = xor_rotated<-1>(x[i + 1], x[i]) & 0x5555'5555;
    x[i] ^= moved << 1;
    x[i + 1] ^= moved;
    exchange_each<2, 4, 8>(x[i], x[i + 1]);
    write_word(out, i, join_lower(x[i], x[i + 1]));
    write_word(out, i + 1, join_upper(x[i], x[i + 1]));
  }
  move_on<8 * Count>(out);
  move_on<2 * Count>(from);
}

/// Writes `count` lanes of a state as bytes.
RINGFENCE_KERNEL inline void squeeze_lanes(u8* out, const u64* lanes, size_t count) {
  const auto* from = reinterpret_cast<const Word32*>(lanes);
  for (const u8* end = out + count / 4 * 32; out < end;) squeeze_some<4>(out, from);
  for (const u8* end = out + count % 4 * 8; out < end;) squeeze_some<1>(out, from);
}

template <size_t Count>
void permute_states(Isa /*isa*/, u64* words, size_t stride) {
  for (size_t s = 0; s < Count; ++s) {
    std::array<u64, 25> state;
    for (size_t i = 0; i < 25; ++i) state[i] = interleave(words[i * stride + s]);
    KeccakRounds::permute(state.data());
    for (size_t i = 0; i < 25; ++i) words[i * stride + s] = deinterleave(state[i]);
  }
}

inline u32 round_constant_flaws(Isa /*isa*/) { return KeccakRounds::constants_flaws(); }

}  // namespace m4
#endif

}  // namespace ringfence::detail
