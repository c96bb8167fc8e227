// Compiles kernels once for each instruction set, each time in that set's namespace and with its
// extensions enabled. Include everything that the kernels need first, then define any of
//
//   RINGFENCE_PORTABLE_KERNELS, RINGFENCE_NEON_KERNELS,   for one set
//   RINGFENCE_AVX2_KERNELS, RINGFENCE_AVX512_KERNELS
//   RINGFENCE_VECTOR_KERNELS                              for each set with vectors
//   RINGFENCE_KERNELS                                     for all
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

#include "ringfence/arch/arm/regions.inl"
#include "ringfence/arch/x86/regions.inl"

#undef RINGFENCE_PRIMITIVES
#undef RINGFENCE_PORTABLE_KERNELS
#undef RINGFENCE_VECTOR_KERNELS
#undef RINGFENCE_KERNELS
