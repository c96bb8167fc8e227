// The back ends that a user can name, and the choice of a kernel at run time.
#pragma once

#include "ringfence/arch/detail/cpu.hpp"

namespace ringfence {

/// A back end is a ceiling. Work that is too small for its vectors, or a CPU that lacks it, gets
/// the next one down, so naming one never ends in an illegal instruction.
namespace backend {

struct Portable {
  static constexpr detail::Level level = detail::Level::portable;
  static constexpr bool available() noexcept { return true; }
  static constexpr const char* name() noexcept { return "Portable"; }
};

/// Thumb-2 with the DSP extension: the Cortex-M4, M7 and M33. The compiler's target decides.
struct CortexM4 {
  static constexpr detail::Level level = detail::Level::cortex_m4;
  static constexpr bool available() noexcept { return RINGFENCE_M4 != 0; }
  static constexpr const char* name() noexcept { return "CortexM4"; }
};

/// AVX2 with FMA, BMI1 and BMI2: Haswell, Zen and later.
struct Avx2 {
  static constexpr detail::Level level = detail::Level::avx2;
  static bool available() noexcept { return detail::cpu_level() >= level; }
  static constexpr const char* name() noexcept { return "Avx2"; }
};

/// AVX-512 F, DQ, BW, VL, VBMI and VNNI: Ice Lake, Zen 4 and later.
struct Avx512 {
  static constexpr detail::Level level = detail::Level::avx512;
  static bool available() noexcept { return detail::cpu_level() >= level; }
  static constexpr const char* name() noexcept { return "Avx512"; }
};

/// The default: the best that this machine has.
struct Auto {
  static constexpr detail::Level level = Avx512::level;
  static constexpr bool available() noexcept { return true; }
  static const char* name() noexcept {
    if (CortexM4::available()) return CortexM4::name();
    if (Avx512::available()) return Avx512::name();
    return Avx2::available() ? Avx2::name() : Portable::name();
  }
};

}  // namespace backend

namespace detail {

// A kernel takes its namespace's `Isa` as its first argument, which is how `dispatch` finds it.
namespace portable {
struct Isa {
  static constexpr size_t vector_bytes = 0;
};
}  // namespace portable
namespace m4 {
struct Isa : portable::Isa {};
}  // namespace m4
namespace avx2 {
struct Isa {
  static constexpr size_t vector_bytes = 32;
};
}  // namespace avx2
namespace avx512 {
struct Isa {
  static constexpr size_t vector_bytes = 64;
};
}  // namespace avx512

/// Calls `kernel` with the `Isa` of the widest vectors that the back end allows, that the CPU has,
/// and that are no wider than `MaxVectorBytes`.
template <class Backend, size_t MaxVectorBytes = 64, class Kernel>
RINGFENCE_INLINE decltype(auto) dispatch(Kernel&& kernel) {
#if RINGFENCE_X86
  if constexpr (Backend::level >= Level::avx2 && MaxVectorBytes >= 32) {
    const Level level = cpu_level();
    if constexpr (Backend::level >= Level::avx512 && MaxVectorBytes >= 64) {
      if (level == Level::avx512) return kernel(avx512::Isa{});
    }
    if (level != Level::portable) return kernel(avx2::Isa{});
  }
#endif
  constexpr bool dsp = RINGFENCE_M4 != 0 && Backend::level >= Level::cortex_m4;
  return kernel(std::conditional_t<dsp, m4::Isa, portable::Isa>{});
}

}  // namespace detail
}  // namespace ringfence
