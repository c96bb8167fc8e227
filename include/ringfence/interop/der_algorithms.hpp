// The parameter sets that have an object identifier.
#pragma once

#include "ringfence/core/bytes.hpp"

namespace ringfence::der {

enum class Family : std::uint8_t { ml_kem, ml_dsa };

struct Algorithm {
  std::string_view name;
  Family family;
  std::uint8_t last_arc;
  std::size_t public_size;
  std::size_t expanded_size;

  constexpr std::size_t seed_size() const noexcept { return family == Family::ml_kem ? 64 : 32; }

  /// 2.16.840.1.101.3.4.4.x for ML-KEM and 2.16.840.1.101.3.4.3.x for ML-DSA, without its header.
  constexpr std::array<std::uint8_t, 9> oid() const noexcept {
    const std::uint8_t group = family == Family::ml_kem ? 4 : 3;
    return {0x60, 0x86, 0x48, 1, 0x65, 3, 4, group, last_arc};
  }

  friend constexpr bool operator==(const Algorithm&, const Algorithm&) = default;
};

inline constexpr std::array<Algorithm, 6> algorithms{{
    {"ML-KEM-512", Family::ml_kem, 1, 800, 1632},
    {"ML-KEM-768", Family::ml_kem, 2, 1184, 2400},
    {"ML-KEM-1024", Family::ml_kem, 3, 1568, 3168},
    {"ML-DSA-44", Family::ml_dsa, 17, 1312, 2560},
    {"ML-DSA-65", Family::ml_dsa, 18, 1952, 4032},
    {"ML-DSA-87", Family::ml_dsa, 19, 2592, 4896},
}};

/// The parameter sets that a caller would take.
using Algorithms = std::span<const Algorithm>;
inline constexpr Algorithms ml_kem_algorithms = Algorithms(algorithms).first(3);
inline constexpr Algorithms ml_dsa_algorithms = Algorithms(algorithms).last(3);

}  // namespace ringfence::der
