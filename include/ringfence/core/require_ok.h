/* A test of a status that one skipped instruction does not get past. This header is C and C++.
 *
 * `if (verify(...) == ok) jump();` compiles to one branch, and skipping that boots anything. */
#pragma once

#include <stdint.h>

#define RINGFENCE_OK UINT32_C(0x5AC3A53C)

/* Returns only if `status` is RINGFENCE_OK. Otherwise it calls `refuse`, and traps if that returns.
 * It is always inlined, since a call could be skipped, and it compares twice. */
__attribute__((always_inline)) static inline void ringfence_require_ok(uint32_t status,
                                                                       void (*refuse)(void)) {
  uint32_t first = RINGFENCE_OK;
  __asm__ volatile("" : "+r"(status), "+r"(first));
  if (__builtin_expect(status == first, 1)) {
    uint32_t second = ~RINGFENCE_OK;
    __asm__ volatile("" : "+r"(status), "+r"(second));
    if (__builtin_expect(status == ~second, 1)) return;
  }
  refuse();
  __builtin_trap();
}
