/* Links the C wrapper's KEM, and a random source for it. */
#include "ringfence_c.h"

bool count_up(void* state, uint8_t* out, size_t size) {
  for (size_t i = 0; i < size; ++i) out[i] = (uint8_t)((uintptr_t)state + i);
  return true;
}

typedef void (*Function)(void);
__attribute__((used, section(".entry_points"))) static const Function kept[] = {
    (Function)count_up, (Function)ringfence_kem_generate, (Function)ringfence_kem_encapsulate,
    (Function)ringfence_kem_decapsulate, (Function)ringfence_kem_validate};

int main(void) { return 0; }
