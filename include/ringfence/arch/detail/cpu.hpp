// Which instruction sets the CPU and the operating system support.
#pragma once

#include "ringfence/core/detail/sets.hpp"

#if RINGFENCE_X86
#include <cpuid.h>
#elif RINGFENCE_NEON && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace ringfence::detail {

/// One more than the CPU's level, or 0 until it is asked for. Threads that race store the same
/// value. Tests store a lower one, so that one program runs on every set.
inline unsigned known_level = 0;

/// The words of CPUID and XGETBV that the choices below depend on.
struct CpuReport {
  u32 leaf1_ecx = 0;
  u32 leaf7_ebx = 0;
  u32 leaf7_ecx = 0;
  u32 saved_state = 0;  ///< XCR0: the registers that the operating system preserves
  u32 leaf0_ebx = 0;    ///< the first four letters of the vendor's name
  u32 leaf1_eax = 0;    ///< family and model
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
                      has_bits<1, 6, 11>(cpu.leaf7_ecx) &&            // VBMI, VBMI2, VNNI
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

/// What a CPU has for Keccak beside its level, and on how many states at once that pays.
enum class KeccakUnit {
  none,
  four_states,   ///< AVX-512's ternary logic and rotations, on vectors of up to 256 bits
  eight_states,  ///< the same, and on those of 512 bits
  sha3_pairs,    ///< Arm's SHA-3 instructions, for two states
  sha3_always,   ///< the same, and for a single state
};
inline unsigned known_keccak_unit = 0;  ///< as `known_level`

/// Whether AVX-512 runs in two halves of 256 bits, as on Zen 4 and on the Zen 5 of most laptops.
/// CPUID has a bit for this, but hypervisors hide it.
constexpr bool halves_wide_vectors(const CpuReport& cpu) noexcept {
  constexpr u32 amd = 0x6874'7541;  // "Auth"
  const u32 family = (cpu.leaf1_eax >> 8 & 0xF) + (cpu.leaf1_eax >> 20 & 0xFF);
  const u32 series = cpu.leaf1_eax >> 16 & 0xF;  // the upper digit of the model
  return cpu.leaf0_ebx == amd &&
         (family == 0x19 || (family == 0x1A && (series == 2 || series == 6)));
}

/// Where eight states cost twice as much as four, their idle lanes are a pure loss. Below the level
/// of AVX-512, as on Skylake-X, vectors of 512 bits would also lower the clock.
constexpr KeccakUnit keccak_unit_of(const CpuReport& cpu) noexcept {
  const bool ternary = level_of(cpu) >= Sets::level_of<avx2::Isa> &&
                       has_bits<16, 31>(cpu.leaf7_ebx) &&   // F, VL
                       has_bits<5, 6, 7>(cpu.saved_state);  // masks, ZMM
  if (!ternary) return KeccakUnit::none;
  const bool wide = level_of(cpu) == Sets::level_of<avx512::Isa> && !halves_wide_vectors(cpu);
  return wide ? KeccakUnit::eight_states : KeccakUnit::four_states;
}

/// What decides that on AArch64.
struct ArmReport {
  static constexpr u32 sha3 = 1U << 17;
  static constexpr u32 apple = 0x61U << 24;

  u32 features = 0;  ///< Linux's AT_HWCAP
  u32 identity = 0;  ///< MIDR_EL1
};

/// Apple's cores run the SHA-3 instructions on every vector unit. Most of Arm's run them on one, so
/// that a single state is faster in general registers. The Neoverse V1 and V2 have three more
/// units, which make plain Neon faster for two states as well.
constexpr KeccakUnit arm_keccak_unit_of(const ArmReport& cpu) noexcept {
  const u32 core = cpu.identity & 0xFF00'FFF0;  // the maker and the part
  const bool neoverse_v = core == 0x4100'D400 || core == 0x4100'D4F0;
  if ((cpu.features & ArmReport::sha3) == 0 || neoverse_v) return KeccakUnit::none;
  return (core & 0xFF00'0000) == ArmReport::apple ? KeccakUnit::sha3_always
                                                  : KeccakUnit::sha3_pairs;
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
  __get_cpuid(0, &a, &cpu.leaf0_ebx, &b, &d);
  __get_cpuid(1, &cpu.leaf1_eax, &b, &cpu.leaf1_ecx, &d);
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

RINGFENCE_INLINE KeccakUnit keccak_unit() noexcept {
  const unsigned known = __atomic_load_n(&known_keccak_unit, __ATOMIC_RELAXED);
  return known != 0 ? static_cast<KeccakUnit>(known - 1)
                    : ask_cpu(known_keccak_unit, keccak_unit_of);
}
#else
/// Elsewhere, every CPU that the compiler targets has all the compiled sets.
RINGFENCE_INLINE Level cpu_level() noexcept {
  constexpr Level best = Sets::best();
  const unsigned known = has_vectors ? __atomic_load_n(&known_level, __ATOMIC_RELAXED) : 0;
  return known != 0 ? known - 1 : best;
}
#endif

#if RINGFENCE_NEON
[[gnu::cold]] RINGFENCE_NOINLINE inline KeccakUnit ask_for_keccak_unit() noexcept {
  ArmReport cpu;
#if defined(__linux__)
  cpu.features = static_cast<u32>(getauxval(AT_HWCAP));
  if (has_bits<11>(cpu.features)) {  // the kernel answers for this register
    u64 identity = 0;
    asm volatile("mrs %0, midr_el1" : "=r"(identity));
    cpu.identity = static_cast<u32>(identity);
  }
#elif defined(__APPLE__)
  cpu.identity = ArmReport::apple;
#endif
// Every Mac with an Arm core has them, but iPhones before the A13 do not.
#if defined(__ARM_FEATURE_SHA3) || defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
  cpu.features |= ArmReport::sha3;
#endif
  const KeccakUnit unit = arm_keccak_unit_of(cpu);
  __atomic_store_n(&known_keccak_unit, static_cast<unsigned>(unit) + 1, __ATOMIC_RELAXED);
  return unit;
}

RINGFENCE_INLINE KeccakUnit keccak_unit() noexcept {
  const unsigned known = __atomic_load_n(&known_keccak_unit, __ATOMIC_RELAXED);
  return known != 0 ? static_cast<KeccakUnit>(known - 1) : ask_for_keccak_unit();
}
#endif

}  // namespace ringfence::detail
