// What `instantiate.inl` was asked to compile for each set with vectors. A region starts with it.

#ifdef RINGFENCE_VECTOR_KERNELS
#include RINGFENCE_VECTOR_KERNELS
#endif
#ifdef RINGFENCE_KERNELS
#include RINGFENCE_KERNELS
#endif
