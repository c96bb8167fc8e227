// Keccak on one, two and four states by AVX-512VL, which has ternary logic, rotations and 32
// registers for vectors of 128 and 256 bits. The region enables nothing that Skylake-X lacks.
#pragma once

#include "ringfence/symmetric/detail/keccak_extension.hpp"

#if RINGFENCE_X86
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,avx512f,avx512vl"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,avx512f,avx512vl")
#endif

namespace ringfence::detail::avx512vl {

struct Isa {
  static constexpr size_t vector_bytes = 32;
  static constexpr size_t registers = 32;
};

using Two [[gnu::vector_size(16)]] = u64;
using Four [[gnu::vector_size(32)]] = u64;

// `arch/x86/avx512.inl` says what each does.

template <class V>
RINGFENCE_INLINE V in_order(V x) {
#if !RINGFENCE_HAS_FEATURE(memory_sanitizer)
  asm volatile("" : "+v"(x));
#endif
  return x;
}

template <int Count, class V>
RINGFENCE_INLINE V rotate_left(V x) {
  if constexpr (Count == 0) {
    return x;
  } else if constexpr (sizeof x == 16) {
    return reinterpret_cast<V>(_mm_maskz_rol_epi64(0xFF, reinterpret_cast<__m128i>(x), Count));
  } else {
    return reinterpret_cast<V>(_mm256_maskz_rol_epi64(0xFF, reinterpret_cast<__m256i>(x), Count));
  }
}

template <int Table, class V>
RINGFENCE_INLINE V by_table(V a, V b, V c) {
  if constexpr (sizeof a == 16) {
    return reinterpret_cast<V>(_mm_ternarylogic_epi64(reinterpret_cast<__m128i>(a),
                                                      reinterpret_cast<__m128i>(b),
                                                      reinterpret_cast<__m128i>(c), Table));
  } else {
    return reinterpret_cast<V>(_mm256_ternarylogic_epi64(reinterpret_cast<__m256i>(a),
                                                         reinterpret_cast<__m256i>(b),
                                                         reinterpret_cast<__m256i>(c), Table));
  }
}

template <class V>
RINGFENCE_INLINE V xor3(V a, V b, V c) {
  return by_table<0x96>(a, b, c);
}
template <class V>
RINGFENCE_INLINE V xor_and_not(V a, V b, V c) {
  return by_table<0xD2>(a, b, c);
}

#include "ringfence/symmetric/kernels/keccak_rounds.inl"

template <size_t Count>
void permute_states(Isa /*isa*/, u64* words, size_t stride) {
  if constexpr (Count >= 4) {
    KeccakRounds<Four>::permute(words, stride);
    if constexpr (Count > 4) permute_states<Count - 4>(Isa{}, words + 4, stride);
  } else {
    KeccakRounds<Two>::permute_pair(words, stride, Count > 1);
    if constexpr (Count > 2) permute_states<Count - 2>(Isa{}, words + 2, stride);
  }
}

}  // namespace ringfence::detail::avx512vl

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace ringfence::detail {

template <class Backend>
  requires(Backend::level >= backend::Avx512::level)
struct KeccakExtension<Backend> {
  static constexpr size_t width = 4;
  static bool available() noexcept { return keccak_unit() != KeccakUnit::none; }
  static bool limits_lanes() noexcept { return keccak_unit() == KeccakUnit::four_states; }

  template <size_t Count>
  RINGFENCE_INLINE static bool permute(u64* words, size_t stride) noexcept {
    if (!available() || (Count % 8 == 0 && backend::Avx512::available())) return false;
    permute_states<Count>(avx512vl::Isa{}, words, stride);
    return true;
  }
};

}  // namespace ringfence::detail
#endif
