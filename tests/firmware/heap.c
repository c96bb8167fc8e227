/* Uses the heap, with all that malloc needs, so that only the linker script can object. */
#include <stdlib.h>

void* _sbrk(int size) { return size == 0 ? NULL : (void*)-1; }

int main(void) {
  void* volatile memory = malloc(16);
  return memory != NULL;
}
