// The known-answer self-tests, and the stack that each takes.
#include <ringfence/schemes/self_test.hpp>

#include "board.h"

namespace rf = ringfence;

extern "C" std::uint32_t board_bss_end[];

namespace {

constexpr std::uint32_t most_stack = 31 << 10;  // to fit a part with 32 KB

/// Paints the free stack, runs a test, and finds the deepest word that changed.
[[gnu::noinline]] bool passes(const char* name, rf::Status (*test)()) {
  constexpr std::uint32_t paint = 0xC0FF'EE11;
  volatile std::uint32_t* const bottom = board_bss_end;
  const std::uint32_t* here = nullptr;
  asm volatile("mov %0, sp" : "=r"(here));
  for (auto* word = bottom; word < here; ++word) *word = paint;
  const rf::Status status = test();
  auto* deepest = bottom;
  while (*deepest == paint) ++deepest;
  const auto stack = static_cast<std::uint32_t>(4 * (here - deepest));
  board_print(name);
  board_print(": ");
  board_print(to_string(status));
  board_print(", with a stack of ");
  board_print_number(stack);
  board_print(" bytes.\n");
  return status == rf::Status::ok && stack <= most_stack;
}

}  // namespace

extern "C" int power_on() {
  const bool kem =
      passes("Self-test of hardened ML-KEM-768", rf::self_test<rf::hardened::MlKem768>);
  const bool dsa = passes("Self-test of hardened ML-DSA-65", rf::self_test<rf::hardened::MlDsa65>);
  return kem && dsa ? 0 : 1;
}

extern "C" int power_on_loader() {
  const auto test = rf::self_test_verification<rf::hardened::MlDsa65>;
  return passes("Self-test of hardened ML-DSA-65 verification", test) ? 0 : 1;
}
