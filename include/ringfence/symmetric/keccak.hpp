// The Keccak permutation, on one state or on several at once.
#pragma once

#include "ringfence/arch/detail/primitives.hpp"
#include "ringfence/symmetric/detail/keccak_constants.hpp"
#include "ringfence/symmetric/detail/tag.hpp"
#include "ringfence/symmetric/kernels/keccak_arm64.hpp"
#include "ringfence/symmetric/kernels/keccak_m4.hpp"
#include "ringfence/symmetric/kernels/keccak_x86.hpp"

#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/keccak_rounds.inl"
#include "ringfence/arch/instantiate.inl"
#define RINGFENCE_KERNELS "ringfence/symmetric/kernels/keccak.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {

/// `Count` states, interleaved: word x + 5y of state s is entry Count·(x + 5y) + s.
template <std::size_t Count = 1>
using KeccakStates = std::array<std::uint64_t, 25 * Count>;

/// Keccak-f[1600]. An engine's own `Keccak` needs only `static void permute(KeccakStates<1>&)`.
template <class Backend = backend::Auto>
struct Keccak {
  /// The most states that it pays to permute side by side, on any machine and on this one.
  static constexpr std::size_t max_lanes = detail::Sets::keccak_lanes<Backend::level>;
  static std::size_t lanes() noexcept {
    if constexpr (Extension::width != 0) {
      if (Extension::limits_lanes()) return Extension::width;
    }
    return detail::dispatch<Backend>([](auto isa) { return isa.keccak_lanes; });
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
    if constexpr (Extension::width != 0) {
      if (Extension::template permute<Count>(first, stride)) return;
    }
    // A single state stays in general registers, with the extensions that come with any vectors.
    detail::dispatch<Backend, (std::max)(8 * Count, detail::Sets::narrowest)>(
        [&](auto isa) { permute_states<Count>(isa, first, stride); });
  }

  /// Permutes the first `lanes()` of `max_lanes` interleaved states.
  static void permute_lanes(KeccakStates<max_lanes>& states) noexcept {
    if constexpr (Extension::width != 0) {
      if (lanes() == Extension::width)
        return permute_some<Extension::width>(states.data(), max_lanes);
    }
    detail::dispatch<Backend>([&](auto isa) {
      constexpr std::size_t count = decltype(isa)::keccak_lanes;
      permute_states<count>(isa, states.data(), max_lanes);
    });
  }

 private:
  using Extension = detail::KeccakExtension<Backend>;
};

namespace detail {

/// A permutation with the form in which it likes its words. Sponges keep their state in that form.
template <class Permutation>
struct NativeKeccak {
  static constexpr u64 enter(u64 word) noexcept { return word; }
  static constexpr u64 leave(u64 word) noexcept { return word; }
  static void permute(KeccakStates<1>& state) noexcept { Permutation::permute(state); }
};

#if RINGFENCE_M4
template <class Backend>
  requires(Backend::level >= backend::CortexM4::level)
struct NativeKeccak<Keccak<Backend>> {
  RINGFENCE_NOINLINE static u64 enter(u64 word) noexcept { return interleave(word); }
  RINGFENCE_NOINLINE static u64 leave(u64 word) noexcept { return deinterleave(word); }
  /// The same for a run of adjacent words and their bytes.
  static void absorb(u64* to, const u8* in, size_t count) noexcept {
    m4::absorb_lanes(to, in, count);
  }
  static void squeeze(u8* out, const u64* from, size_t count) noexcept {
    m4::squeeze_lanes(out, from, count);
  }
  static void permute(KeccakStates<1>& state) noexcept { m4::KeccakRounds::permute(state.data()); }
};
#endif

}  // namespace detail
}  // namespace ringfence
