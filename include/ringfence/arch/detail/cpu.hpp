// Which instruction sets the CPU and the operating system support.
#pragma once

#include "ringfence/core/detail/sets.hpp"

#if RINGFENCE_X86
#include <cpuid.h>
#endif

namespace ringfence::detail {

/// One more than the CPU's level, or 0 until it is asked for. Threads that race store the same
/// value. Tests store a lower one, so that one program runs on every set.
inline unsigned known_level = 0;

/// The words of CPUID and XGETBV that decide the level.
struct CpuReport {
  u32 leaf1_ecx = 0;
  u32 leaf7_ebx = 0;
  u32 leaf7_ecx = 0;
  u32 saved_state = 0;  ///< XCR0: the registers that the operating system preserves
};

template <int... positions>
constexpr bool has_bits(u32 word) noexcept {
  constexpr u32 mask = ((u32{1} << positions) | ...);
  return (word & mask) == mask;
}

/// Asks for exactly the extensions that the regions of `x86/regions.inl` enable.
constexpr Level level_of(const CpuReport& cpu) noexcept {
  const bool avx2 = has_bits<12, 23, 27, 28>(cpu.leaf1_ecx) &&        // FMA, POPCNT, OSXSAVE, AVX
                    has_bits<3, 5, 8>(cpu.leaf7_ebx) &&               // BMI1, AVX2, BMI2
                    has_bits<1, 2>(cpu.saved_state);                  // XMM, YMM
  const bool avx512 = has_bits<16, 17, 21, 30, 31>(cpu.leaf7_ebx) &&  // F, DQ, IFMA, BW, VL
                      has_bits<1, 11>(cpu.leaf7_ecx) &&               // VBMI, VNNI
                      has_bits<5, 6, 7>(cpu.saved_state);             // masks, ZMM
  constexpr Level below = Sets::best(Sets::level_of<avx2::Isa> - 1);
  return !avx2 ? below : avx512 ? Sets::level_of<avx512::Isa> : Sets::level_of<avx2::Isa>;
}

/// Whether the CPU has AES instructions, and whether they take the widest vectors of its level.
enum class AesUnit { none, narrow, wide };

constexpr AesUnit aes_unit_of(const CpuReport& cpu) noexcept {
  if (!has_bits<9, 25>(cpu.leaf1_ecx)) return AesUnit::none;  // SSSE3, AES
  const bool vaes = has_bits<9>(cpu.leaf7_ecx) && level_of(cpu) >= Sets::level_of<avx2::Isa>;
  return vaes ? AesUnit::wide : AesUnit::narrow;
}

#if RINGFENCE_X86
inline unsigned known_aes_unit = 0;  ///< as `known_level`

template <class Answer>
[[gnu::cold]] RINGFENCE_NOINLINE Answer ask_cpu(unsigned& known,
                                                Answer (*decide)(const CpuReport&)) noexcept {
  CpuReport cpu;
  u32 a = 0;
  u32 b = 0;
  u32 d = 0;
  __get_cpuid(1, &a, &b, &cpu.leaf1_ecx, &d);
  __get_cpuid_count(7, 0, &a, &cpu.leaf7_ebx, &cpu.leaf7_ecx, &d);
  if (has_bits<27>(cpu.leaf1_ecx)) asm volatile("xgetbv" : "=a"(cpu.saved_state), "=d"(d) : "c"(0));
  const Answer answer = decide(cpu);
  __atomic_store_n(&known, static_cast<unsigned>(answer) + 1, __ATOMIC_RELAXED);
  return answer;
}

RINGFENCE_INLINE Level cpu_level() noexcept {
  const unsigned known = __atomic_load_n(&known_level, __ATOMIC_RELAXED);
  return known != 0 ? known - 1 : ask_cpu(known_level, level_of);
}

RINGFENCE_INLINE AesUnit aes_unit() noexcept {
  const unsigned known = __atomic_load_n(&known_aes_unit, __ATOMIC_RELAXED);
  return known != 0 ? static_cast<AesUnit>(known - 1) : ask_cpu(known_aes_unit, aes_unit_of);
}
#else
/// Elsewhere, every CPU that the compiler targets has all the compiled sets.
RINGFENCE_INLINE Level cpu_level() noexcept {
  constexpr Level best = Sets::best();
  const unsigned known = has_vectors ? __atomic_load_n(&known_level, __ATOMIC_RELAXED) : 0;
  return known != 0 ? known - 1 : best;
}
#endif

}  // namespace ringfence::detail
