// The instruction sets, their traits, and what follows from the traits of those that are compiled.
//
// This is data alone, and on the lowest floor since wiping depends on it. Detection, dispatch and
// each set's primitives are in arch/.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail {

#ifdef __OPTIMIZE__
inline constexpr bool optimising = true;
#else
inline constexpr bool optimising = false;
#endif

/// What every set states, in the `Isa` of the namespace that holds its kernels.
template <class Isa>
concept HasTraits = requires {
  Isa::name;
  Isa::compiled;      // whether this build has its kernels
  Isa::vector_bytes;  // 0 if it has no vectors
  Isa::registers;     // how many vectors it holds, or else words
  Isa::keccak_lanes;  // how many states it permutes side by side
  Isa::table_slack;   // how many bytes `spread` may read past the entries that it needs
  Isa::frame_bytes;   // how deep below its caller one of its kernels may spill registers
  Isa::has_ifma;      // whether its vectors multiply 52-bit limbs, and 64-bit lanes as well
};

/// What a set with vectors states as well.
template <class Isa>
concept HasVectorTraits = requires {
  Isa::shuffle_bytes;  // within how many bytes a shuffle is cheap
  Isa::has_min_64;     // whether one instruction takes the smaller of two 64-bit lanes
};

namespace portable {
struct Isa {
  static constexpr const char* name = "Portable";
  static constexpr bool compiled = true;
  static constexpr size_t vector_bytes = 0;
  static constexpr size_t registers = 14;  // as on a 32-bit Arm
  static constexpr size_t keccak_lanes = 1;
  static constexpr size_t table_slack = 0;
  static constexpr size_t frame_bytes =
      hosted ? (optimising ? 1536 : 8192) : (optimising ? 544 : 1024);
  static constexpr bool has_ifma = false;
};
}  // namespace portable

namespace m4 {
/// It inherits the portable kernels where it has none of its own, and their traits.
struct Isa : portable::Isa {
  static constexpr const char* name = "CortexM4";
  static constexpr bool compiled = RINGFENCE_M4 != 0;
};
}  // namespace m4

namespace neon {
struct Isa {
  static constexpr const char* name = "Neon";
  static constexpr bool compiled = RINGFENCE_NEON != 0;
  static constexpr size_t vector_bytes = 16;
  static constexpr size_t registers = 32;
  static constexpr size_t keccak_lanes = 2;
  static constexpr size_t table_slack = 0;
  static constexpr size_t frame_bytes = optimising ? 3072 : 8192;
  static constexpr size_t shuffle_bytes = 16;
  static constexpr bool has_min_64 = false;
  static constexpr bool has_ifma = false;
};
}  // namespace neon

namespace avx2 {
struct Isa {
  static constexpr const char* name = "Avx2";
  static constexpr bool compiled = RINGFENCE_X86 != 0;
  static constexpr size_t vector_bytes = 32;
  static constexpr size_t registers = 16;
  static constexpr size_t keccak_lanes = 4;
  static constexpr size_t table_slack = 12;
  static constexpr size_t frame_bytes = optimising ? 3072 : 8192;
  static constexpr size_t shuffle_bytes = 16;
  static constexpr bool has_min_64 = false;
  static constexpr bool has_ifma = false;
};
}  // namespace avx2

namespace avx512 {
struct Isa {
  static constexpr const char* name = "Avx512";
  static constexpr bool compiled = RINGFENCE_X86 != 0;
  static constexpr size_t vector_bytes = 64;
  static constexpr size_t registers = 32;
  static constexpr size_t keccak_lanes = 8;
  static constexpr size_t table_slack = 4;
  /// By g++ at -O1, Keccak alone spills 3 KB, and the hash queue's frames lie above that.
  static constexpr size_t frame_bytes = optimising ? 3584 : 12288;
  static constexpr size_t shuffle_bytes = 64;
  static constexpr bool has_min_64 = true;
  static constexpr bool has_ifma = true;
};
}  // namespace avx512

template <class Isa>
constexpr bool check_traits() noexcept {
  static_assert(HasTraits<Isa>,
                "An instruction set must state its name, compiled, vector_bytes, registers, "
                "keccak_lanes, table_slack, frame_bytes and has_ifma.");
  constexpr size_t bytes = Isa::vector_bytes;
  if constexpr (bytes != 0) {
    static_assert(HasVectorTraits<Isa>,
                  "A set with vectors must state its shuffle_bytes and has_min_64.");
    static_assert(!std::derived_from<Isa, portable::Isa>,
                  "A set with vectors must state its own traits, and not inherit portable ones.");
    static_assert((bytes == 16 || bytes == 32 || bytes == 64) && Isa::registers >= 16,
                  "The kernels need 16 or more vectors, of 16, 32 or 64 bytes.");
    static_assert(Isa::shuffle_bytes == bytes || (bytes == 32 && Isa::shuffle_bytes == 16),
                  "A set's shuffle_bytes must be a whole vector, or 16 of 32.");
  }
  static_assert(Isa::keccak_lanes == 1 || 8 * Isa::keccak_lanes == bytes,
                "A set's keccak_lanes must be 1, or the number of 64-bit lanes in its vectors.");
  return true;
}

/// A set's place in the list. A CPU that has one set has all compiled sets of lower levels.
using Level = unsigned;

template <class... Isa>
struct SetList {
  static_assert((check_traits<Isa>() && ...));

  static constexpr Level top = sizeof...(Isa) - 1;
  template <Level level>
  using At = std::tuple_element_t<level, std::tuple<Isa...>>;
  template <class Wanted>
  static constexpr Level level_of = [] {
    static_assert((std::same_as<Isa, Wanted> || ...), "This set is not in the list of `Sets`.");
    Level level = 0;
    (void)((std::same_as<Isa, Wanted> || (++level, false)) || ...);
    return level;
  }();

  /// The highest compiled set up to `ceiling` whose vectors are no wider than `bytes`.
  static constexpr Level best(Level ceiling = top, size_t bytes = ~size_t{0}) noexcept {
    constexpr bool compiled[] = {Isa::compiled...};
    constexpr size_t widths[] = {Isa::vector_bytes...};
    while (!compiled[ceiling] || widths[ceiling] > bytes) --ceiling;
    return ceiling;
  }

  /// Over the compiled sets: the most of each trait, and the fewest bytes of a vector, or 0.
  static constexpr size_t widest = (std::max)({(Isa::compiled ? Isa::vector_bytes : 0)...});
  static constexpr size_t table_slack = (std::max)({(Isa::compiled ? Isa::table_slack : 0)...});
  static constexpr size_t frame_bytes = (std::max)({(Isa::compiled ? Isa::frame_bytes : 0)...});
  template <Level ceiling>
  static constexpr size_t keccak_lanes =
      (std::max)({(Isa::compiled && level_of<Isa> <= ceiling ? Isa::keccak_lanes : 0)...});
  static constexpr size_t narrowest =
      (std::min)({(Isa::compiled && Isa::vector_bytes != 0 ? Isa::vector_bytes : widest)...});
};

/// All sets, from the least capable up.
using Sets = SetList<portable::Isa, m4::Isa, neon::Isa, avx2::Isa, avx512::Isa>;

inline constexpr bool has_vectors = Sets::widest != 0;

}  // namespace ringfence::detail
