// The parameter sets of ML-DSA (FIPS 204, section 4).
#pragma once

#include "ringfence/ring/params.hpp"

namespace ringfence::detail::ml_dsa {

// Table 1.
inline constexpr i32 q = MlDsaRing::q;
inline constexpr int d = 13;

struct ParameterSet {
  size_t tau, lambda;
  i32 gamma1, gamma2;
  size_t k, l;
  i32 eta, beta;
  size_t omega;
  // Table 2: sizes in bytes.
  size_t sk_size, pk_size, sigma_size;
};

// clang-format off
inline constexpr ParameterSet
    //        τ   λ    γ1       γ2            k  l  η  β    ω   sk    pk    σ
    ml_dsa_44{39, 128, 1 << 17, (q - 1) / 88, 4, 4, 2, 78,  80, 2560, 1312, 2420},
    ml_dsa_65{49, 192, 1 << 19, (q - 1) / 32, 6, 5, 4, 196, 55, 4032, 1952, 3309},
    ml_dsa_87{60, 256, 1 << 19, (q - 1) / 32, 8, 7, 2, 120, 75, 4896, 2592, 4627};
// clang-format on

template <int Name>
constexpr ParameterSet parameter_set() {
  static_assert(Name == 44 || Name == 65 || Name == 87,
                "ML-DSA has three parameter sets: use 44, 65 or 87.");
  return Name == 44 ? ml_dsa_44 : Name == 65 ? ml_dsa_65 : ml_dsa_87;
}

}  // namespace ringfence::detail::ml_dsa
