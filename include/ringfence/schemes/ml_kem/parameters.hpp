// The parameter sets of ML-KEM (FIPS 203, section 8).
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail::ml_kem {

struct ParameterSet {
  size_t k;
  int eta1, eta2, du, dv;

  // Table 3: sizes in bytes.
  constexpr size_t ek_size() const { return 384 * k + 32; }
  constexpr size_t dk_size() const { return 768 * k + 96; }
  constexpr size_t c_size() const {
    return 32 * (static_cast<size_t>(du) * k + static_cast<size_t>(dv));
  }
};

// Table 2. In every set, n is 256 and q is 3329.
inline constexpr ParameterSet ml_kem_512{.k = 2, .eta1 = 3, .eta2 = 2, .du = 10, .dv = 4};
inline constexpr ParameterSet ml_kem_768{.k = 3, .eta1 = 2, .eta2 = 2, .du = 10, .dv = 4};
inline constexpr ParameterSet ml_kem_1024{.k = 4, .eta1 = 2, .eta2 = 2, .du = 11, .dv = 5};

template <int Size>
constexpr ParameterSet parameter_set() {
  static_assert(Size == 512 || Size == 768 || Size == 1024,
                "ML-KEM has three parameter sets: use 512, 768 or 1024.");
  return Size == 512 ? ml_kem_512 : Size == 768 ? ml_kem_768 : ml_kem_1024;
}

}  // namespace ringfence::detail::ml_kem
