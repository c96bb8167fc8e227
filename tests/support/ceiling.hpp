// The choice of a back end at run time, so that one copy of a scheme runs on all of them.
#pragma once

#include <ringfence/symmetric/keccak.hpp>

namespace test {

/// While it lives, the library takes the CPU for one that has no more than `level`, which it must
/// have. At the portable level the CPU has no AES instructions either, and below the highest
/// level that is compiled it has nothing more for Keccak.
class Ceiling {
 public:
  using Level = ringfence::detail::Level;

  explicit Ceiling(Level level) {
    ringfence::detail::known_level = level + 1;
#if RINGFENCE_X86
    const bool portable = level == ringfence::backend::Portable::level;
    ringfence::detail::known_aes_unit = portable ? 1 : 0;  // none, or ask the CPU
#endif
    ringfence::detail::known_keccak_unit = level < ringfence::detail::Sets::best() ? 1 : 0;
  }
  /// The same with that unit for Keccak, whose instructions the CPU must have.
  Ceiling(Level level, ringfence::detail::KeccakUnit unit) : Ceiling(level) {
    ringfence::detail::known_keccak_unit = static_cast<unsigned>(unit) + 1;
  }
  Ceiling(const Ceiling&) = delete;
  Ceiling& operator=(const Ceiling&) = delete;
  ~Ceiling() {
    ringfence::detail::known_level = 0;
    ringfence::detail::known_keccak_unit = 0;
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

/// Calls `run(unit)` as on each kind of CPU that this one can stand for, by its unit for Keccak.
void on_each_keccak(auto run) {
  using namespace ringfence::backend;
  using enum ringfence::detail::KeccakUnit;
  const auto as = [&](Ceiling::Level level, ringfence::detail::KeccakUnit unit) {
    const Ceiling ceiling(level, unit);
    run(unit);
  };
  as((std::min)(ringfence::detail::cpu_level(), Avx2::level), none);
  if (!ringfence::detail::KeccakExtension<Auto>::available()) return;
  if (Neon::available()) {
    as(Neon::level, sha3_pairs);
    as(Neon::level, sha3_always);
  }
  if (Avx2::available()) as(Avx2::level, four_states);  // Skylake-X
  if (Avx512::available()) {
    as(Avx512::level, four_states);  // Zen 4
    as(Avx512::level, eight_states);
  }
}

}  // namespace test
