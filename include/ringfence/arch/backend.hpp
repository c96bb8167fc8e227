// The back ends that a user can name.
#pragma once

#include "ringfence/arch/detail/dispatch.hpp"

/// A back end is a ceiling. Work that is too small for its vectors, or a CPU that lacks it, gets
/// the next one down, so naming one never ends in an illegal instruction.
///
/// Each has `static bool available()` and `static const char* name()`.
namespace ringfence::backend {

/// The base of the back end whose ceiling is instruction set `Isa`. Whether a set without vectors
/// is there, the compiler's target decides.
template <class Isa>
struct UpTo {
  static constexpr unsigned level = detail::Sets::level_of<Isa>;
  static constexpr bool available() noexcept {
    if constexpr (Isa::compiled && Isa::vector_bytes != 0) return detail::cpu_level() >= level;
    return Isa::compiled;
  }
  static constexpr const char* name() noexcept { return Isa::name; }
};

struct Portable : UpTo<detail::portable::Isa> {};

/// Thumb-2 with the DSP extension: the Cortex-M4, M7 and M33. The compiler's target decides.
struct CortexM4 : UpTo<detail::m4::Isa> {};

/// The 128-bit vectors of every AArch64 CPU.
struct Neon : UpTo<detail::neon::Isa> {};

/// AVX2 with FMA, BMI1 and BMI2: Haswell, Zen and later.
struct Avx2 : UpTo<detail::avx2::Isa> {};

/// AVX-512 F, DQ, BW, VL, IFMA, VBMI, VBMI2 and VNNI: Ice Lake, Zen 4 and later.
struct Avx512 : UpTo<detail::avx512::Isa> {};

/// The default: the best that this machine has.
struct Auto {
  static constexpr unsigned level = detail::Sets::top;
  static constexpr bool available() noexcept { return true; }
  static const char* name() noexcept {
    return detail::dispatch<Auto>([](auto isa) { return isa.name; });
  }
};

}  // namespace ringfence::backend
