// Fields on the Cortex-M4, a word of them at a time. Residues of 16 bits go two to a register.
// Codings that have no form here take the portable kernels of fields.inl.
#pragma once

#include "ringfence/arch/detail/cortex_m4.hpp"
#include "ringfence/encode/detail/codings.hpp"
#include "ringfence/ring/zq.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

/// Eight or sixteen fields, whichever is the first to end on a word.
template <int Bits>
struct FieldGroup {
  static constexpr size_t count = Bits % 4 == 0 ? 8 : 16;
  static constexpr size_t bytes = count * Bits / 8;

  RINGFENCE_INLINE void load(const u8* from) {
    RINGFENCE_UNROLL
    for (size_t i = 0; i < bytes / 4; ++i) words[i] = read_word(from, i);
  }

  /// The lowest `Width` bits of field `At`.
  template <size_t At, int Width = Bits>
  RINGFENCE_INLINE u32 get() const {
    return bits_of<At * Bits % 32, Width>(words[At * Bits / 32],
                                          words[(At * Bits + Width - 1) / 32]);
  }

  /// Takes the fields in order, and writes each word as it is filled.
  RINGFENCE_INLINE void put(u8* to, size_t i, u32 field) {
    const size_t word = i * Bits / 32;
    const size_t shift = i * Bits % 32;
    words[word] = shift == 0 ? field : words[word] | field << shift;
    if (shift + Bits >= 32) write_word(to, word, words[word]);
    if (shift + Bits > 32) words[word + 1] = field >> (32 - shift);
  }

  u32 words[bytes / 4];
};

template <class Coding, size_t N>
concept Grouped = Coding::bits % 2 == 0 && Coding::bits >= 4 && N % 16 == 0;
template <u64 q>
concept Paired = sizeof(Zq<q>) == 2 && q < (1U << 15);

// `decoded` gives word `At` of a group's residues, and makes `flaws` negative if a field is
// invalid.

template <u64 q, size_t At, int Bits>
  requires(sizeof(Zq<q>) == 4 && Bits < std::bit_width(q))
RINGFENCE_INLINE u32 decoded(Verbatim<Bits> /*coding*/, const FieldGroup<Bits>& group,
                             i32& /*flaws*/) {
  return group.template get<At>();
}

template <u64 q, size_t At, i32 A, i32 B>
  requires(sizeof(Zq<q>) == 4 && std::has_single_bit(u32{A + B + 1}))
RINGFENCE_INLINE u32 decoded(Offset<A, B> /*coding*/, const FieldGroup<Offset<A, B>::bits>& group,
                             i32& /*flaws*/) {
  return lift_negative(B - group.template get<At>(), q);
}

template <u64 q, size_t At, int Bits, i32 Factor>
  requires(sizeof(Zq<q>) == 4)
RINGFENCE_INLINE u32 decoded(Scaled<Bits, Factor> /*coding*/, const FieldGroup<Bits>& group,
                             i32& /*flaws*/) {
  return lift_negative(opaque(static_cast<u32>(Factor)) * group.template get<At>(), q);
}

template <u64 q, size_t At, int Bits>
  requires(Paired<q> && Bits == std::bit_width(q))
RINGFENCE_INLINE u32 decoded(Verbatim<Bits> /*coding*/, const FieldGroup<Bits>& group, i32& flaws) {
  const u32 first = group.template get<2 * At>();
  const u32 fields = first | group.template get<2 * At + 1>() << 16;
  const u32 residues = reduce_lanes_once(fields, both_lanes(q));
  flaws |= -static_cast<i32>(fields - residues);
  return residues;
}

template <u64 q, size_t At, int Bits>
  requires(Paired<q> && Bits < std::bit_width(q))
RINGFENCE_INLINE u32 decoded(Compressed<Bits> /*coding*/, const FieldGroup<Bits>& group,
                             i32& /*flaws*/) {
  constexpr u32 factor = q << (16 - Bits);
  const u32 first = plus_product(1U << 15, group.template get<2 * At>(), factor);
  return join_upper(first, plus_product(1U << 15, group.template get<2 * At + 1>(), factor));
}

template <u64 q, size_t At>
  requires Paired<q>
RINGFENCE_INLINE u32 decoded(Binomial<2> /*coding*/, const FieldGroup<4>& group, i32& /*flaws*/) {
  // All eight at once, each with 2 added. The compiler shares this among a group's four words.
  const u32 sums = group.words[0] - ((group.words[0] >> 1) & 0x5555'5555);
  const u32 values = ((sums & 0x3333'3333) + 0x2222'2222) - ((sums >> 2) & 0x3333'3333);
  const u32 four =
      At < 2 ? (values & 0xFFFF) | (values >> 4) << 16 : (values >> 16) | (values >> 20) << 16;
  const u32 pair = (four >> (8 * (At % 2))) & opaque(both_lanes(15));
  return reduce_lanes_once(pair + both_lanes(q - 2), both_lanes(q));
}

template <class Coding, u64 q, size_t N, bool Keep>
  requires Keep && Grouped<Coding, N> && requires(FieldGroup<Coding::bits> group, i32 flaws) {
    decoded<q, 0>(Coding{}, group, flaws);
  }
RINGFENCE_KERNEL u32 decode_fields(Isa /*isa*/, void* out, const u8* in) {
  using Group = FieldGroup<Coding::bits>;
  constexpr size_t words = Group::count * sizeof(Zq<q>) / 4;
  auto* next = static_cast<u8*>(out);
  i32 flaws = 0;
  constexpr size_t together = 16 / Group::count;
  for (const u8* end = in + encoded_size<Coding, N>; in < end;
       move_on<together * Group::bytes>(in)) {
    RINGFENCE_UNROLL
    for (size_t g = 0; g < together; ++g) {
      Group group;
      group.load(in + g * Group::bytes);
      for_each_index<words>([&](auto i) __attribute__((always_inline)) {
        write_word(next, g * words + i, decoded<q, i>(Coding{}, group, flaws));
      });
    }
    move_on<together * 4 * words>(next);
  }
  return static_cast<u32>(flaws) >> 31;
}

// `encoded` gives the field for a half of `pair`.

template <u64 q, bool Upper, int Bits>
RINGFENCE_INLINE u32 encoded(Verbatim<Bits> /*coding*/, u32 pair) {
  return Upper ? pair >> 16 : pair & 0xFFFF;
}

/// x·2^Bits / q + 1/2 is at least 1/2q from an integer, and one product comes nearer than that.
template <u64 q, bool Upper, int Bits, int Fraction = 13 + std::bit_width(q) - Bits>
  requires(q % 2 == 1 && Fraction > 0 && q * q < u64{1} << (15 + Fraction))
RINGFENCE_INLINE u32 encoded(Compressed<Bits> /*coding*/, u32 pair) {
  constexpr u32 factor = (u64{1} << (16 + Fraction + Bits)) / q;
  return (add_scaled_half<Upper>(1U << (Fraction - 1), factor, pair) >> Fraction) &
         ((1U << Bits) - 1);
}

template <class Coding, u64 q, size_t N>
  requires Grouped<Coding, N> && Paired<q> && requires { encoded<q, false>(Coding{}, 0); }
RINGFENCE_KERNEL void encode_fields(Isa /*isa*/, u8* out, const Zq<q>* in) {
  using Group = FieldGroup<Coding::bits>;
  for (const Zq<q>* end = in + N; in < end; move_on<Group::count>(in)) {
    Group group;
    RINGFENCE_UNROLL
    for (size_t first = 0; first < Group::count / 2; first += 4) {
      const u32 pairs[] = {read_word(in, first), read_word(in, first + 1), read_word(in, first + 2),
                           read_word(in, first + 3)};
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 4; ++i) {
        group.put(out, 2 * (first + i), encoded<q, false>(Coding{}, pairs[i]));
        group.put(out, 2 * (first + i) + 1, encoded<q, true>(Coding{}, pairs[i]));
      }
    }
    move_on<Group::bytes>(out);
  }
}

}  // namespace ringfence::detail::m4
#endif
