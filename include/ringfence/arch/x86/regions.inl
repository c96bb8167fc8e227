// The regions of AVX2 and AVX-512, for `instantiate.inl`.

#if RINGFENCE_X86
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2,popcnt"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma,bmi,bmi2,popcnt")
#endif

namespace ringfence::detail::avx2 {
#include "ringfence/arch/shared_kernels.inl"
#ifdef RINGFENCE_PRIMITIVES
#include "ringfence/arch/x86/avx2.inl"
#include "ringfence/arch/x86/products.inl"
#endif
#ifdef RINGFENCE_AVX2_KERNELS
#include RINGFENCE_AVX2_KERNELS
#endif
}  // namespace ringfence::detail::avx2

#ifdef __clang__
#pragma clang attribute pop
// clang-format off
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2,popcnt,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma,avx512vbmi,avx512vbmi2,avx512vnni"))), apply_to = function)
// clang-format on
#else
#pragma GCC target( \
    "avx512f,avx512dq,avx512bw,avx512vl,avx512ifma,avx512vbmi,avx512vbmi2,avx512vnni")
#endif

namespace ringfence::detail::avx512 {
#include "ringfence/arch/shared_kernels.inl"
#ifdef RINGFENCE_PRIMITIVES
#include "ringfence/arch/x86/avx512.inl"
#include "ringfence/arch/x86/products.inl"
#endif
#ifdef RINGFENCE_AVX512_KERNELS
#include RINGFENCE_AVX512_KERNELS
#endif
}  // namespace ringfence::detail::avx512

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif  // RINGFENCE_X86

#undef RINGFENCE_AVX2_KERNELS
#undef RINGFENCE_AVX512_KERNELS
