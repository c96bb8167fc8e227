// What the library needs to know about the platform and the compiler.
#pragma once

#include "ringfence/core/detail/standard.hpp"
#include "ringfence/core/version.h"

/// 1 where an operating system provides a heap and random bytes, 0 on bare metal.
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define RINGFENCE_HOSTED 1
#else
#define RINGFENCE_HOSTED 0
#endif

/// 1 where the x86-64 back ends are compiled. Defining RINGFENCE_PORTABLE_ONLY, in every file of
/// a program, leaves them and <immintrin.h> out. g++ for Windows, Cygwin's too, misaligns vectors
/// on the stack.
#if defined(__x86_64__) && RINGFENCE_HOSTED && !defined(RINGFENCE_PORTABLE_ONLY) && \
    (defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define RINGFENCE_X86 1
#else
#define RINGFENCE_X86 0
#endif

/// 1 where the Neon back end is compiled: little-endian AArch64, under an operating system.
#if defined(__aarch64__) && defined(__AARCH64EL__) && defined(__ARM_NEON) && RINGFENCE_HOSTED && \
    !defined(RINGFENCE_PORTABLE_ONLY)
#define RINGFENCE_NEON 1
#else
#define RINGFENCE_NEON 0
#endif

/// 1 where the Cortex-M4 back end is compiled: Thumb-2 with the DSP extension.
#if defined(__thumb2__) && defined(__ARM_FEATURE_DSP) && defined(__ARM_ARCH_PROFILE) && \
    __ARM_ARCH_PROFILE == 'M' && defined(__ARMEL__) && !defined(RINGFENCE_PORTABLE_ONLY)
#define RINGFENCE_M4 1
#else
#define RINGFENCE_M4 0
#endif

// A linker keeps one copy of each inline function. So that it never gives a file for older CPUs the
// copy from one built with -mavx2, each kind of build has symbols of its own. Every later
// `namespace ringfence` extends the one declared here.
#if defined(__AVX512F__)
#define RINGFENCE_BUILD ringfence_built_for_avx512
#elif defined(__AVX2__)
#define RINGFENCE_BUILD ringfence_built_for_avx2
#elif defined(__AVX__)
#define RINGFENCE_BUILD ringfence_built_for_avx
#endif
#ifdef RINGFENCE_BUILD
inline namespace RINGFENCE_BUILD {
namespace ringfence {}
}  // namespace RINGFENCE_BUILD
#undef RINGFENCE_BUILD
#endif

#ifdef __has_feature
#define RINGFENCE_HAS_FEATURE(name) __has_feature(name)
#else
#define RINGFENCE_HAS_FEATURE(name) 0
#endif

// Kernels keep their vectors in registers only if their helpers are inlined and their short loops
// unrolled. A debug build gives each inlined temporary a stack slot, so there nothing is forced.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && \
    !RINGFENCE_HAS_FEATURE(address_sanitizer)
#define RINGFENCE_INLINE [[gnu::always_inline]] inline
#define RINGFENCE_UNROLL _Pragma("GCC unroll 32")
#else
#define RINGFENCE_INLINE inline
#define RINGFENCE_UNROLL
#endif
#if defined(__OPTIMIZE__) && RINGFENCE_HOSTED
#define RINGFENCE_UNROLL_BY_4 _Pragma("GCC unroll 4")
#else
#define RINGFENCE_UNROLL_BY_4
#endif
/// For a loop over vectors that does too little in each turn if they have only 16 bytes.
#if RINGFENCE_NEON
#define RINGFENCE_UNROLL_IF_NARROW RINGFENCE_UNROLL_BY_4
#else
#define RINGFENCE_UNROLL_IF_NARROW
#endif
#define RINGFENCE_KEEP_LOOP _Pragma("GCC unroll 1")
#define RINGFENCE_NOINLINE [[gnu::noinline]]
/// For a function that leads to a verdict. Each return passes through the stack, where one flipped
/// bit can resume earlier code, so firmware makes no call between its last sum and its end.
#if RINGFENCE_HOSTED
#define RINGFENCE_VERDICT RINGFENCE_NOINLINE
#else
#define RINGFENCE_VERDICT [[gnu::noinline, gnu::flatten]]
#endif
/// A kernel's entry point. It is compiled once, not into each caller beside its vector twins.
#define RINGFENCE_KERNEL RINGFENCE_NOINLINE

namespace ringfence::detail {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using std::size_t;

inline constexpr bool hosted = RINGFENCE_HOSTED != 0;

}  // namespace ringfence::detail
