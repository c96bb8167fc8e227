// The parameter sets and encodings of ML-DSA (FIPS 204, sections 4 and 7.2).
#pragma once

#include "ringfence/encode/detail/pack.hpp"

namespace ringfence::detail::ml_dsa {

template <int Name>
struct Parameters {
  static_assert(Name == 44 || Name == 65 || Name == 87,
                "ML-DSA has three parameter sets: use 44, 65 or 87.");
  static constexpr size_t k = Name / 10;
  static constexpr size_t l = Name % 10;
  static constexpr int d = 13;
  static constexpr i32 eta = Name == 65 ? 4 : 2;
  static constexpr size_t tau = Name == 44 ? 39 : Name == 65 ? 49 : 60;
  static constexpr i32 beta = tau * eta;
  static constexpr i32 gamma1 = 1 << (Name == 44 ? 17 : 19);
  static constexpr i32 gamma2 = (MlDsaRing::q - 1) / (Name == 44 ? 88 : 32);
  static constexpr size_t omega = Name == 44 ? 80 : Name == 65 ? 55 : 75;
  static constexpr size_t commitment_size = 8 * k;  // λ/4

  using S = Offset<eta, eta>;
  using T0 = LowerPart<d>;
  using T1 = UpperPart<10, d>;
  using Z = Offset<gamma1 - 1, gamma1>;
  using W1 = HighBits<MlDsaRing::q, gamma2>;

  /// pk = ρ ‖ t1. Every string of its length is a key.
  struct PublicFormat {
    static constexpr size_t size = 32 + k * encoded_size<T1>;
    static auto rho(auto pk) { return pk.template first<32>(); }
    static auto t1(auto pk) { return pk.template subspan<32>(); }
    template <class Backend>
    static bool valid(FixedBytes<size> /*pk*/) {
      return true;
    }
  };

  /// sk = ρ ‖ K ‖ tr ‖ s1 ‖ s2 ‖ t0. Its seed is ξ.
  struct SecretFormat {
    static constexpr size_t s_size = (l + k) * encoded_size<S>;
    static constexpr size_t t0_size = k * encoded_size<T0>;
    static constexpr size_t size = 128 + s_size + t0_size;
    static constexpr size_t seed_size = 32;
    static auto rho(auto sk) { return sk.template first<32>(); }
    static auto key(auto sk) { return sk.template subspan<32, 32>(); }
    static auto tr(auto sk) { return sk.template subspan<64, 64>(); }
    static auto s(auto sk) { return sk.template subspan<128, s_size>(); }
    static auto t0(auto sk) { return sk.template last<t0_size>(); }

    /// Whether all of s1 and s2 are in [-η, η].
    template <class Backend>
    static bool valid(FixedBytes<size> sk) {
      return valid_fields<Backend, S, 256, MlDsaRing::q>(s(sk));
    }
  };

  /// σ = c̃ ‖ z ‖ h.
  struct SignatureFormat {
    static constexpr size_t size = commitment_size + l * encoded_size<Z> + omega + k;
    static auto commitment(auto sigma) { return sigma.template first<commitment_size>(); }
    static auto z(auto sigma) {
      return sigma.template subspan<commitment_size, l * encoded_size<Z>>();
    }
    static auto hints(auto sigma) { return sigma.template last<omega + k>(); }
  };
};

}  // namespace ringfence::detail::ml_dsa
