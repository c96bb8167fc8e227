/* A test of a status that one skipped instruction does not get past. This header is C and C++.
 *
 * `if (verify(...) == ok) jump();` compiles to one branch, and skipping that boots anything. */
#pragma once

#include <stdint.h>

#include "ringfence/core/version.h"

#define RINGFENCE_OK UINT32_C(0x5AC3A53C)

/* Returns only if `status` is RINGFENCE_OK. Otherwise it calls `refuse`, and traps if that returns.
 * It is always inlined, since a call could be skipped, and it compares twice. Give it the call
 * itself as its argument: a status that is kept for later is moved, and a move can be skipped. */
__attribute__((always_inline)) static inline void ringfence_require_ok(uint32_t status,
                                                                       void (*refuse)(void)) {
#ifdef __arm__
  register uint32_t result __asm__("r0") = status; /* where the call left it */
#else
  uint32_t result = status;
#endif
  uint32_t first = RINGFENCE_OK;
  __asm__ volatile("" : "+r"(result), "+r"(first));
  if (__builtin_expect(result == first, 1)) {
    uint32_t second = ~RINGFENCE_OK;
    __asm__ volatile("" : "+r"(result), "+r"(second));
    if (__builtin_expect(result == ~second, 1)) return;
  }
  /* Were `refuse` known never to return, the trap would go, and a skipped call would run on. */
  __asm__ volatile("" : "+r"(refuse));
  refuse();
  __builtin_trap();
}
