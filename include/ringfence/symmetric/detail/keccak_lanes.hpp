// What a `HashQueue` knows of a permutation's lanes.
#pragma once

#include "ringfence/symmetric/detail/sponge.hpp"

#define RINGFENCE_VECTOR_KERNELS "ringfence/symmetric/kernels/keccak_blocks.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

template <class Permutation>
inline constexpr size_t max_lanes_of = 1;
template <class Backend>
inline constexpr size_t max_lanes_of<Keccak<Backend>> = Keccak<Backend>::max_lanes;

inline constexpr size_t max_rate = rate_of(shake128_kind);

/// How far apart the output blocks of the lanes lie.
template <class Permutation>
inline constexpr size_t block_pitch = max_lanes_of<Permutation> > 1 ? 192 : max_rate;

template <class Permutation>
struct KeccakLanes {
  /// The most states in one call, which may be more than `lanes()` and then cost more.
  static size_t most() noexcept { return Permutation::lanes(); }
  /// Whether one call on two states costs less than two calls on one.
  static bool has_pairs() noexcept { return false; }
  /// Writes the blocks of the first `count` states or more, all at once, or else returns false.
  static bool split(u8* /*blocks*/, const u64* /*states*/, size_t /*count*/) noexcept {
    return false;
  }
};

template <class Backend>
struct KeccakLanes<Keccak<Backend>> {
  static size_t most() noexcept {
    return dispatch<Backend>([](auto isa) { return isa.keccak_lanes; });
  }
  static bool has_pairs() noexcept { return KeccakExtension<Backend>::available(); }

  static bool split(u8* blocks, const u64* states, size_t count) noexcept {
    constexpr size_t stride = Keccak<Backend>::max_lanes;
    constexpr size_t pitch = block_pitch<Keccak<Backend>>;
    const auto kernel = [&](auto isa) {
      constexpr bool has_kernel = decltype(isa)::keccak_lanes > 1;
      if constexpr (has_kernel) split_states<stride, max_rate, pitch>(isa, blocks, states);
      return has_kernel;
    };
    return count <= 4 ? dispatch<Backend, 32>(kernel) : dispatch<Backend>(kernel);
  }
};

/// Permutes the states from `first` to `last` by the narrowest call that does. `lanes` is what
/// `lanes()` gives.
template <class Permutation, size_t Words>
void permute_between(std::array<u64, Words>& states, size_t first, size_t last, size_t lanes) {
  constexpr size_t stride = Words / 25;
  if (first == last) return Permutation::template permute_some<1>(&states[first], stride);
  if constexpr (stride > 2) {
    if (last - first < 2 && KeccakLanes<Permutation>::has_pairs()) {
      return Permutation::template permute_some<2>(&states[first], stride);
    }
  }
  if constexpr (stride > 4) {
    if (last - first < 4 && (lanes > 4 || last >= 4)) {
      return Permutation::template permute_some<4>(&states[last < 4 ? 0 : last - 3], stride);
    }
    if (last >= lanes) return Permutation::template permute_some<stride>(states.data(), stride);
  }
  Permutation::permute_lanes(states);
}

}  // namespace ringfence::detail
