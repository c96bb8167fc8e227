// The C interface, <ringfence/ringfence.h>. Compile this file as C++20.
//
// RINGFENCE_C_LEVEL is plain, checked or hardened, which is the default. To compile sooner, define
// some of RINGFENCE_C_ML_KEM_768, RINGFENCE_C_ML_DSA_65 and so on: the others are then left out.
#include "ringfence/ringfence.h"

#include "ringfence/c/detail/key_files.hpp"
#include "ringfence/c/detail/ml_dsa.hpp"
#include "ringfence/c/detail/ml_kem.hpp"

#ifndef RINGFENCE_C_LEVEL
#define RINGFENCE_C_LEVEL hardened
#endif

namespace c = ringfence::detail::c;
using c::code;
using c::in;

const char* ringfence_status_name(uint32_t status) {
  return to_string(static_cast<ringfence::Status>(status));
}
const char* ringfence_version() { return RINGFENCE_VERSION_STRING; }
const char* ringfence_level() { return name_of(c::Level::RINGFENCE_C_LEVEL); }

#if !defined(RINGFENCE_C_ML_KEM_512) && !defined(RINGFENCE_C_ML_KEM_768) && \
    !defined(RINGFENCE_C_ML_KEM_1024) && !defined(RINGFENCE_C_ML_DSA_44) && \
    !defined(RINGFENCE_C_ML_DSA_65) && !defined(RINGFENCE_C_ML_DSA_87)
#define ALL_SETS
#endif

// Each file of exports/ defines the functions of one `SET`.
#define JOIN(family, set, name) JOIN_EXPANDED(family, set, name)
#define JOIN_EXPANDED(family, set, name) family##set##_##name

#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_KEM_512)
#define SET 512
#include "ringfence/c/exports/ml_kem.inl"
#endif
#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_KEM_768)
#define SET 768
#include "ringfence/c/exports/ml_kem.inl"
#endif
#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_KEM_1024)
#define SET 1024
#include "ringfence/c/exports/ml_kem.inl"
#endif
#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_DSA_44)
#define SET 44
#include "ringfence/c/exports/ml_dsa.inl"
#endif
#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_DSA_65)
#define SET 65
#include "ringfence/c/exports/ml_dsa.inl"
#endif
#if defined(ALL_SETS) || defined(RINGFENCE_C_ML_DSA_87)
#define SET 87
#include "ringfence/c/exports/ml_dsa.inl"
#endif
