// The back ends that a user can name.
#pragma once

#include "ringfence/arch/detail/dispatch.hpp"

/// A back end is a ceiling. Work that is too small for its vectors, or a CPU that lacks it, gets
/// the next one down, so naming one never ends in an illegal instruction.
///
/// Each has `static bool available()` and `static const char* name()`.
namespace ringfence::backend {

struct Portable : detail::UpTo<detail::portable::Isa> {};

/// Thumb-2 with the DSP extension: the Cortex-M4, M7 and M33. The compiler's target decides.
struct CortexM4 : detail::UpTo<detail::m4::Isa> {};

/// AVX2 with FMA, BMI1 and BMI2: Haswell, Zen and later.
struct Avx2 : detail::UpTo<detail::avx2::Isa> {};

/// AVX-512 F, DQ, BW, VL, VBMI and VNNI: Ice Lake, Zen 4 and later.
struct Avx512 : detail::UpTo<detail::avx512::Isa> {};

/// The default: the best that this machine has.
struct Auto {
  static constexpr detail::Level level = detail::Sets::top;
  static constexpr bool available() noexcept { return true; }
  static const char* name() noexcept {
    return detail::dispatch<Auto>([](auto isa) { return isa.name; });
  }
};

}  // namespace ringfence::backend
