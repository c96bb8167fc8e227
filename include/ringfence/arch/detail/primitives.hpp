// The vocabulary that kernels are written in, for every instruction set.
//
// In each set's namespace, `Vec<T>` is a register of `lanes<T>` values with the usual operators.
// In the portable one it is a single `T`, so that the same kernel serves there too.
#pragma once

#include "ringfence/arch/backend.hpp"
#include "ringfence/core/bytes.hpp"
#include "ringfence/core/detail/constant_time.hpp"

#if RINGFENCE_X86
#include <immintrin.h>
#endif

#define RINGFENCE_PORTABLE_KERNELS "ringfence/arch/scalar.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/arch/vector.inl"
#define RINGFENCE_AVX2_KERNELS "ringfence/arch/avx2.inl"
#define RINGFENCE_AVX512_KERNELS "ringfence/arch/avx512.inl"
#include "ringfence/arch/instantiate.inl"
