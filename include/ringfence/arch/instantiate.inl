// Compiles kernels once for each instruction set, each time in that set's namespace and with its
// extensions enabled. Include everything that the kernels need first, then define any of
//
//   RINGFENCE_PORTABLE_KERNELS, RINGFENCE_AVX2_KERNELS, RINGFENCE_AVX512_KERNELS   for one set
//   RINGFENCE_VECTOR_KERNELS                                                       for the last two
//   RINGFENCE_KERNELS                                                              for all
//
// as a file's name, and include this file. No vector may leave a region by value: outside it, the
// calling convention for vectors differs.

namespace ringfence::detail::portable {
#ifdef RINGFENCE_PORTABLE_KERNELS
#include RINGFENCE_PORTABLE_KERNELS
#endif
#ifdef RINGFENCE_KERNELS
#include RINGFENCE_KERNELS
#endif
}  // namespace ringfence::detail::portable

#if RINGFENCE_X86

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2,popcnt"))), \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma,bmi,bmi2,popcnt")
#endif

namespace ringfence::detail::avx2 {
#ifdef RINGFENCE_VECTOR_KERNELS
#include RINGFENCE_VECTOR_KERNELS
#endif
#ifdef RINGFENCE_AVX2_KERNELS
#include RINGFENCE_AVX2_KERNELS
#endif
#ifdef RINGFENCE_KERNELS
#include RINGFENCE_KERNELS
#endif
}  // namespace ringfence::detail::avx2

#ifdef __clang__
#pragma clang attribute pop
// clang-format off
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2,popcnt,avx512f,avx512dq,avx512bw,avx512vl,avx512vbmi,avx512vnni"))), apply_to = function)
// clang-format on
#else
#pragma GCC target("avx512f,avx512dq,avx512bw,avx512vl,avx512vbmi,avx512vnni")
#endif

namespace ringfence::detail::avx512 {
#ifdef RINGFENCE_VECTOR_KERNELS
#include RINGFENCE_VECTOR_KERNELS
#endif
#ifdef RINGFENCE_AVX512_KERNELS
#include RINGFENCE_AVX512_KERNELS
#endif
#ifdef RINGFENCE_KERNELS
#include RINGFENCE_KERNELS
#endif
}  // namespace ringfence::detail::avx512

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif  // RINGFENCE_X86

#undef RINGFENCE_PORTABLE_KERNELS
#undef RINGFENCE_AVX2_KERNELS
#undef RINGFENCE_AVX512_KERNELS
#undef RINGFENCE_VECTOR_KERNELS
#undef RINGFENCE_KERNELS
