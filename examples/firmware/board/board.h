/* Output, exit and a cycle counter, for C and C++. The first two use semihosting, so on a board
 * they need a debugger. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A semihosting call, with its block of arguments. */
int32_t board_call_host(uint32_t operation, const void* arguments);

void board_print(const char* text);
void board_print_number(uint32_t number);
__attribute__((noreturn)) void board_exit(int code);

/* Prints `label`, and the DWT cycles since the last call if the counter runs. QEMU's does not. */
void board_report(const char* label);

#ifdef __cplusplus
}
#endif
