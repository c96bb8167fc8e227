// The choice of a back end at run time, so that one copy of a scheme runs on all of them.
#pragma once

#include <ringfence/arch/backend.hpp>

namespace test {

/// While it lives, the library takes the CPU for one that has no more than `level`, which it must
/// have. At the portable level the CPU has no AES instructions either.
class Ceiling {
 public:
  using Level = ringfence::detail::Level;

  explicit Ceiling(Level level) {
    ringfence::detail::known_level = level + 1;
#if RINGFENCE_X86
    const bool portable = level == ringfence::backend::Portable::level;
    ringfence::detail::known_aes_unit = portable ? 1 : 0;  // none, or ask the CPU
#endif
  }
  Ceiling(const Ceiling&) = delete;
  Ceiling& operator=(const Ceiling&) = delete;
  ~Ceiling() {
    ringfence::detail::known_level = 0;
#if RINGFENCE_X86
    ringfence::detail::known_aes_unit = 0;
#endif
  }
};

/// Calls `run` under each ceiling that this CPU reaches, from the portable one up.
void on_each_backend(auto run) {
  for (Ceiling::Level level = 0; level <= ringfence::detail::cpu_level(); ++level) {
    if (ringfence::detail::Sets::best(level) != level) continue;  // it is not compiled
    const Ceiling ceiling(level);
    run();
  }
}

}  // namespace test
