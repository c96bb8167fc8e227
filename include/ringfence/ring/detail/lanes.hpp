// `Lanes<q>`, in each instruction set's namespace: a model of models.hpp, carried out on registers.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/ring/detail/ifma_models.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/ring/kernels/scalar_arithmetic.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/ring/kernels/vector_arithmetic.inl"
#define RINGFENCE_KERNELS "ringfence/ring/kernels/lanes.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Whether transforms and checksums mod q use vectors. Two 64-bit lanes of integers, multiplied in
/// 32-bit parts, take more instructions than two words do.
constexpr bool suits_vectors(u64 q) noexcept { return Sets::widest > 16 || q < doubles_below; }

}  // namespace ringfence::detail
