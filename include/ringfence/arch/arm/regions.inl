// The region of Neon, for `instantiate.inl`. Every AArch64 target has it, so it needs no pragma.

#if RINGFENCE_NEON
#include <arm_neon.h>

namespace ringfence::detail::neon {
#include "ringfence/arch/shared_kernels.inl"
#ifdef RINGFENCE_PRIMITIVES
#include "ringfence/arch/arm/neon.inl"
#include "ringfence/arch/arm/products.inl"
#endif
#ifdef RINGFENCE_NEON_KERNELS
#include RINGFENCE_NEON_KERNELS
#endif
}  // namespace ringfence::detail::neon

#endif  // RINGFENCE_NEON

#undef RINGFENCE_NEON_KERNELS
