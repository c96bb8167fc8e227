// MemorySanitizer does not know these instructions. It would report a secret operand, and then take
// the result for public. Each takes the same time for all data, so here the secrecy is carried
// across instead. Masks and addresses are still checked.
#pragma once

#include <sanitizer/msan_interface.h>

/// Whether a variable held any secret. It then holds none.
#define TAKE_SECRECY(x) \
  (__msan_test_shadow(&(x), sizeof(x)) >= 0 ? (__msan_unpoison(&(x), sizeof(x)), true) : false)

/// `call`, in which `x_` stands for `data`.
#define CARRY_SECRECY(data, call)                         \
  __extension__({                                         \
    auto x_ = (data);                                     \
    const bool secret_ = TAKE_SECRECY(x_);                \
    auto result_ = (call);                                \
    if (secret_) __msan_poison(&result_, sizeof result_); \
    result_;                                              \
  })

#define __builtin_ia32_roundpd256(x, ...) \
  CARRY_SECRECY(x, __builtin_ia32_roundpd256(x_, __VA_ARGS__))
#define __builtin_ia32_rndscalepd_mask(x, ...) \
  CARRY_SECRECY(x, __builtin_ia32_rndscalepd_mask(x_, __VA_ARGS__))
#define __builtin_ia32_cvttpd2qq512_mask(x, ...) \
  CARRY_SECRECY(x, __builtin_ia32_cvttpd2qq512_mask(x_, __VA_ARGS__))
#define __builtin_ia32_pmovdw512_mask(x, ...) \
  CARRY_SECRECY(x, __builtin_ia32_pmovdw512_mask(x_, __VA_ARGS__))
#define __builtin_ia32_compresssi512_mask(x, same, mask) \
  CARRY_SECRECY(x, __builtin_ia32_compresssi512_mask(x_, x_, mask))
#define __builtin_ia32_compresshi512_mask(x, same, mask) \
  CARRY_SECRECY(x, __builtin_ia32_compresshi512_mask(x_, x_, mask))
#define __builtin_ia32_pmovdw512mem_mask(to, x, mask)           \
  __extension__({                                               \
    auto x_ = (x);                                              \
    const bool secret_ = TAKE_SECRECY(x_);                      \
    __builtin_ia32_pmovdw512mem_mask(to, x_, mask);             \
    (secret_ ? __msan_poison : __msan_unpoison)(                \
        to, 2 * static_cast<size_t>(__builtin_popcount(mask))); \
  })

// Ternary logic, by its truth table.
#define BY_ROW(table, row, a, b, c)                                    \
  ((((row) & 4) != 0 ? (a) : ~(a)) & (((row) & 2) != 0 ? (b) : ~(b)) & \
   (((row) & 1) != 0 ? (c) : ~(c)) & -(((table) >> (row)) & 1LL))
#define BY_TWO_ROWS(table, row, ...) \
  (BY_ROW(table, row, __VA_ARGS__) | BY_ROW(table, (row) + 1, __VA_ARGS__))
#define __builtin_ia32_pternlogq512_mask(a, b, c, table, mask)       \
  (BY_TWO_ROWS(table, 0, a, b, c) | BY_TWO_ROWS(table, 2, a, b, c) | \
   BY_TWO_ROWS(table, 4, a, b, c) | BY_TWO_ROWS(table, 6, a, b, c))
#define __builtin_ia32_pternlogq256_mask __builtin_ia32_pternlogq512_mask
#define __builtin_ia32_pternlogq128_mask __builtin_ia32_pternlogq512_mask
