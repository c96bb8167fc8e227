// AES-256-CTR by AES-NI, and by VAES on two or four blocks to a register. A CPU may have these at
// any level, so they have targets of their own.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/core/wipe.hpp"
#include "ringfence/symmetric/aes/counter.hpp"

#if RINGFENCE_X86
#define RINGFENCE_AES_CALL RINGFENCE_AES_TARGET RINGFENCE_INLINE static V

namespace ringfence::detail::aes {

/// The indices that reverse the bytes of the two halves of a block.
inline constexpr i64 reverse_first = 0x0001'0203'0405'0607;
inline constexpr i64 reverse_second = 0x0809'0A0B'0C0D'0E0F;

namespace sse {
#define RINGFENCE_AES_TARGET [[gnu::target("aes,ssse3")]]
struct Blocks {
  using V = __m128i;
  /// How many registers are encrypted at once.
  static constexpr size_t batch = 8;

  /// The same 16 bytes in each block, or the same word in each column.
  RINGFENCE_AES_CALL repeat(const u8* from) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  }
  RINGFENCE_AES_CALL each_word(u32 x) { return _mm_set1_epi32(static_cast<int>(x)); }
  /// The counter blocks from `first` + `offset` on.
  RINGFENCE_AES_CALL counters(Counter first, size_t offset) {
    const V both = _mm_set_epi64x(static_cast<i64>(first.low), static_cast<i64>(first.high));
    return pick(_mm_add_epi64(both, V{0, static_cast<i64>(offset)}),
                V{reverse_first, reverse_second});
  }
  /// Within each block: the bytes at `indices`, and all bytes `Count` places later.
  RINGFENCE_AES_CALL pick(V x, V indices) { return _mm_shuffle_epi8(x, indices); }
  template <int Count>
  RINGFENCE_AES_CALL move_up(V x) {
    return _mm_slli_si128(x, Count);
  }
  /// A round of FIPS 197, which ends by adding its key.
  RINGFENCE_AES_CALL one_round(V x, V key) { return _mm_aesenc_si128(x, key); }
  RINGFENCE_AES_CALL last_round(V x, V key) { return _mm_aesenclast_si128(x, key); }
};
#include "ringfence/symmetric/aes/kernels/instructions.inl"
}  // namespace sse

namespace vaes256 {
#define RINGFENCE_AES_TARGET [[gnu::target("aes,vaes,avx2")]]
struct Blocks {
  using V = __m256i;
  static constexpr size_t batch = 6;

  RINGFENCE_AES_CALL spread(__m128i x) { return _mm256_broadcastsi128_si256(x); }
  RINGFENCE_AES_CALL repeat(const u8* from) { return spread(sse::Blocks::repeat(from)); }
  RINGFENCE_AES_CALL each_word(u32 x) { return _mm256_set1_epi32(static_cast<int>(x)); }
  RINGFENCE_AES_CALL counters(Counter first, size_t offset) {
    const V both =
        spread(_mm_set_epi64x(static_cast<i64>(first.low), static_cast<i64>(first.high)));
    const auto i = static_cast<i64>(offset);
    return pick(_mm256_add_epi64(both, V{0, i, 0, i + 1}),
                spread(__m128i{reverse_first, reverse_second}));
  }
  RINGFENCE_AES_CALL pick(V x, V indices) { return _mm256_shuffle_epi8(x, indices); }
  template <int Count>
  RINGFENCE_AES_CALL move_up(V x) {
    return _mm256_bslli_epi128(x, Count);
  }
  RINGFENCE_AES_CALL one_round(V x, V key) { return _mm256_aesenc_epi128(x, key); }
  RINGFENCE_AES_CALL last_round(V x, V key) { return _mm256_aesenclast_epi128(x, key); }
};
#include "ringfence/symmetric/aes/kernels/instructions.inl"
}  // namespace vaes256

namespace vaes512 {
#define RINGFENCE_AES_TARGET [[gnu::target("aes,vaes,avx512f,avx512bw")]]
struct Blocks {
  using V = __m512i;
  static constexpr size_t batch = 6;

  RINGFENCE_AES_CALL spread(__m128i x) { return _mm512_maskz_broadcast_i32x4(0xFFFF, x); }
  RINGFENCE_AES_CALL repeat(const u8* from) { return spread(sse::Blocks::repeat(from)); }
  RINGFENCE_AES_CALL each_word(u32 x) { return _mm512_set1_epi32(static_cast<int>(x)); }
  RINGFENCE_AES_CALL counters(Counter first, size_t offset) {
    const V both =
        spread(_mm_set_epi64x(static_cast<i64>(first.low), static_cast<i64>(first.high)));
    const auto i = static_cast<i64>(offset);
    return pick(_mm512_add_epi64(both, V{0, i, 0, i + 1, 0, i + 2, 0, i + 3}),
                spread(__m128i{reverse_first, reverse_second}));
  }
  RINGFENCE_AES_CALL pick(V x, V indices) { return _mm512_shuffle_epi8(x, indices); }
  template <int Count>
  RINGFENCE_AES_CALL move_up(V x) {
    return _mm512_bslli_epi128(x, Count);
  }
  RINGFENCE_AES_CALL one_round(V x, V key) { return _mm512_aesenc_epi128(x, key); }
  RINGFENCE_AES_CALL last_round(V x, V key) { return _mm512_aesenclast_epi128(x, key); }
};
#include "ringfence/symmetric/aes/kernels/instructions.inl"
}  // namespace vaes512

}  // namespace ringfence::detail::aes

#undef RINGFENCE_AES_CALL
#endif
