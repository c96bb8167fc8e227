// The Keccak permutation, on one state or on several at once.
#pragma once

#include "ringfence/arch/primitives.hpp"

namespace ringfence::detail {

/// The round constants, from the shift register of FIPS 202, Algorithm 5.
inline constexpr std::array<u64, 24> keccak_constants = [] {
  std::array<u64, 24> constants{};
  u32 state = 1;
  for (u64& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= u64{state & 1} << ((1 << j) - 1);
      state = ((state << 1) ^ ((state >> 7) * 0x71)) & 0xFF;
    }
  }
  return constants;
}();

/// The rotations of ρ (FIPS 202, Algorithm 2).
inline constexpr std::array<int, 25> keccak_offsets = [] {
  std::array<int, 25> offsets{};
  size_t x = 1;
  size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/keccak.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {

/// `Count` states, interleaved: word x + 5y of state s is entry Count·(x + 5y) + s.
template <std::size_t Count = 1>
using KeccakStates = std::array<std::uint64_t, 25 * Count>;

/// Keccak-f[1600]. An engine's own `Keccak` needs only `static void permute(KeccakStates<1>&)`.
template <class Backend = backend::Auto>
struct Keccak {
  /// The most states that one call can permute side by side, on any machine and on this one.
  static constexpr std::size_t max_lanes = RINGFENCE_X86 == 0                        ? 1
                                           : Backend::level == detail::Level::avx512 ? 8
                                           : Backend::level == detail::Level::avx2   ? 4
                                                                                     : 1;
  static std::size_t lanes() noexcept {
    return detail::dispatch<Backend>(
        [](auto isa) { return std::max<std::size_t>(1, isa.vector_bytes / 8); });
  }

  /// Permutes one, four or eight states.
  template <std::size_t Words>
    requires(Words == 25 || Words == 100 || Words == 200)
  static void permute(std::array<std::uint64_t, Words>& states) noexcept {
    permute_some<Words / 25>(states.data(), Words / 25);
  }

  /// Permutes `Count` neighbours among `stride` interleaved states.
  template <std::size_t Count>
  static void permute_some(std::uint64_t* first, std::size_t stride) noexcept {
    // A single state is fastest in general registers, with the BMI that comes with AVX2.
    detail::dispatch<Backend, (Count == 8 ? 64 : 32)>(
        [&](auto isa) { permute_states<Count>(isa, first, stride); });
  }
};

}  // namespace ringfence
