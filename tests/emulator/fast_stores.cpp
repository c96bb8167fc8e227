// Unicorn 2.0 treats every store as one that may overwrite code, which is most of an emulated
// call's time. It finds the function that fills its TLB by name, so the one here takes its place,
// and marks the pages of SRAM as holding no code. `Machine::patch` reports changed code itself.
// With any other release, whose function may differ, this file is empty.
#include <dlfcn.h>
#include <unicorn/unicorn.h>

#include <cstdint>

#if UC_API_MAJOR == 2 && UC_API_MINOR == 0 && defined(__linux__)
extern "C" {

void tlb_set_dirty_arm(void* cpu, std::uint32_t address);

void tlb_set_page_with_attrs_arm(void* cpu, std::uint32_t address, std::uint64_t physical,
                                 std::uint32_t attributes, int rights, int mmu,
                                 std::uint32_t size) {
  static const auto original = reinterpret_cast<decltype(&tlb_set_page_with_attrs_arm)>(
      dlsym(RTLD_NEXT, "tlb_set_page_with_attrs_arm"));
  original(cpu, address, physical, attributes, rights, mmu, size);
  if (address >> 29 == 1) tlb_set_dirty_arm(cpu, address);
}
}
#endif
