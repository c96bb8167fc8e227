// The choice of a back end at run time, so that one copy of a scheme runs on all of them.
#pragma once

#include <ringfence/arch/backend.hpp>

namespace test {

/// While it lives, the library takes the CPU for one that has no more than `level`, which it must
/// have. At the portable level the CPU has no AES instructions either.
class Ceiling {
 public:
  using Level = ringfence::detail::Level;

  explicit Ceiling([[maybe_unused]] Level level) {
#if RINGFENCE_X86
    ringfence::detail::known_level = static_cast<int>(level) + 1;
    ringfence::detail::known_aes_unit = level == Level::portable ? 1 : 0;  // none, or ask the CPU
#endif
  }
  Ceiling(const Ceiling&) = delete;
  Ceiling& operator=(const Ceiling&) = delete;
  ~Ceiling() {
#if RINGFENCE_X86
    ringfence::detail::known_level = ringfence::detail::known_aes_unit = 0;
#endif
  }
};

/// Calls `run` under each ceiling that this CPU reaches, from the portable one up.
void on_each_backend(auto run) {
  using enum Ceiling::Level;
  for (const auto level : {portable, avx2, avx512}) {
    if (level > ringfence::detail::cpu_level()) break;
    const Ceiling ceiling(level);
    run();
  }
}

}  // namespace test
