// `Lanes<q>`, in each instruction set's namespace: a model of models.hpp, carried out on registers.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/ntt/detail/models.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/ntt/kernels/scalar_arithmetic.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/ntt/kernels/vector_arithmetic.inl"
#define RINGFENCE_KERNELS "ringfence/ntt/kernels/lanes.inl"
#include "ringfence/arch/instantiate.inl"
