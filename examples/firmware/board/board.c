/* Start-up code for an STM32F4 on its reset clock, and the functions of board.h. */
#include "board.h"

#define REGISTER(address) (*(volatile uint32_t*)(address))
#define CPACR REGISTER(0xE000ED88)
#define DEMCR REGISTER(0xE000EDFC)
#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_CYCCNT REGISTER(0xE0001004)

typedef void (*Handler)(void);

extern uint32_t board_data[], board_data_end[], board_data_image[];
extern uint32_t board_bss[], board_bss_end[], board_stack_top[];
extern Handler board_constructors[], board_constructors_end[];
int main(void);

/* Not inlined, so that the fault campaign can stand in for the debugger. */
__attribute__((noinline)) int32_t board_call_host(uint32_t operation, const void* arguments) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
  return (int32_t)r0;
}

void board_print(const char* text) { board_call_host(0x04, text); }

void board_print_number(uint32_t number) {
  char digits[11] = {0};
  char* first = digits + 10;
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number != 0);
  board_print(first);
}

void board_exit(int code) {
  const uint32_t arguments[] = {0x20026, (uint32_t)code};
  for (;;) board_call_host(0x20, arguments);
}

void board_report(const char* label) {
  const uint32_t cycles = DWT_CYCCNT;
  board_print(label);
  if (cycles != 0) {
    board_print(" (");
    board_print_number(cycles);
    board_print(" cycles)");
  }
  board_print("\n");
  DWT_CYCCNT = 0;
}

/* A static secret key registers its destructor, which firmware that never exits never runs. */
int atexit(Handler destructor) {
  (void)destructor;
  return 0;
}

void board_reset(void) {
#ifdef __ARM_FP
  CPACR |= UINT32_C(0xF) << 20; /* until the FPU is on, even a move through it faults */
  __asm__ volatile("dsb\n isb" ::: "memory");
#endif
  DEMCR |= UINT32_C(1) << 24;
  DWT_CTRL |= 1;
  const uint32_t* image = board_data_image;
  for (uint32_t* word = board_data; word < board_data_end; ++word) *word = *image++;
  for (uint32_t* word = board_bss; word < board_bss_end; ++word) *word = 0;
  for (Handler* next = board_constructors; next < board_constructors_end; ++next) (*next)();
  DWT_CYCCNT = 0;
  board_exit(main());
}

static void on_fault(void) {
  board_print("The processor faulted.\n");
  board_exit(99);
}

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  Handler handlers[6];
} vectors = {board_stack_top, {board_reset, on_fault, on_fault, on_fault, on_fault, on_fault}};
