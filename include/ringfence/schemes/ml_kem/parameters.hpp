// The parameter sets and encodings of ML-KEM (FIPS 203, sections 7 and 8).
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/sample/detail/expand.hpp"
#include "ringfence/symmetric/sha3.hpp"

namespace ringfence::detail::ml_kem {

template <int Size>
struct Parameters {
  static_assert(Size == 512 || Size == 768 || Size == 1024,
                "ML-KEM has three parameter sets: use 512, 768 or 1024.");
  static constexpr size_t k = Size / 256;
  static constexpr int eta1 = Size == 512 ? 3 : 2;
  using Noise1 = Binomial<eta1>;
  using Noise2 = Binomial<2>;
  using U = Compressed<Size == 1024 ? 11 : 10>;
  using V = Compressed<Size == 1024 ? 5 : 4>;
  using Message = Compressed<1>;
  using Key = Verbatim<12>;

  static constexpr size_t vector_size = k * encoded_size<Key>;
  static constexpr size_t u_size = k * encoded_size<U>;
  static constexpr size_t ciphertext_size = u_size + encoded_size<V>;

  /// ek = t ‖ ρ.
  struct PublicFormat {
    static constexpr size_t size = vector_size + 32;
    static auto t(auto ek) { return ek.template first<vector_size>(); }
    static auto rho(auto ek) { return ek.template last<32>(); }

    /// The modulus check of section 7.2.
    template <class Backend>
    static bool valid(FixedBytes<size> ek) {
      return valid_fields<Backend, Key, 256, MlKemRing::q>(t(ek));
    }
  };

  /// dk = s ‖ ek ‖ H(ek) ‖ z. Its seed is d ‖ z.
  struct SecretFormat {
    static constexpr size_t size = vector_size + PublicFormat::size + 64;
    static constexpr size_t seed_size = 64;
    static auto s(auto dk) { return dk.template first<vector_size>(); }
    static auto ek(auto dk) { return dk.template subspan<vector_size, PublicFormat::size>(); }
    static auto h(auto dk) { return dk.template subspan<size - 64, 32>(); }
    static auto z(auto dk) { return dk.template last<32>(); }

    /// The hash check of section 7.3, and the modulus check on both vectors.
    template <class Backend>
    static bool valid(FixedBytes<size> dk) {
      SecretScratch<ByteArray<32>> hash;
      Sponge<sha3_kind<256>, Keccak<Backend>>{}.absorb(ek(dk)).squeeze(*hash);
      return valid_fields<Backend, Key, 256, MlKemRing::q>(s(dk)) &&
             PublicFormat::template valid<Backend>(ek(dk)) && key_parts_agree(h(dk), *hash);
    }
  };
};

}  // namespace ringfence::detail::ml_kem
