// ML-DSA key generation (FIPS 204, sections 5.1 and 6.1).
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/schemes/ml_dsa/auxiliary.hpp"

namespace ringfence::detail::ml_dsa {

template <ParameterSet P>
struct PublicFormat {
  static constexpr bool hardened = true;
  static constexpr size_t size = P.pk_size;

  /// Every string of this length is a key.
  template <class Backend>
  static bool valid(FixedBytes<size> /*pk*/) {
    return true;
  }
};

template <ParameterSet P>
struct SecretFormat {
  static constexpr bool hardened = true;
  static constexpr size_t size = P.sk_size;
  static constexpr size_t seed_size = 32;  ///< ξ

  /// Whether all of s1 and s2 are in [-η, η].
  template <class Backend>
  static bool valid(FixedBytes<size> sk) {
    const auto [rho, K, tr, s1, s2, t0] = sk_decode<P>(sk);
    const auto in_range = valid_fields<Backend, BitPack<P.eta, P.eta>, 256, q>;
    return in_range(s1.bytes) && in_range(s2.bytes);
  }
};

template <ParameterSet P, class Policy>
struct KeyGeneration {
  using Ops = Policy;
  using Backend = typename Ops::Backend;
  using PublicFormat = ml_dsa::PublicFormat<P>;

  /// ML-DSA.KeyGen (Algorithm 1). The secret key keeps ξ.
  static void key_gen(Ops& ops, auto pk, auto sk, auto xi, auto& random) {
    ops.draw(xi, random);               // line 1
    if (ops.failed()) return;           // lines 2 to 4
    key_gen_internal(ops, pk, sk, xi);  // line 5
  }

  /// ML-DSA.KeyGen_internal (Algorithm 6). Each part of a key is written as soon as it is known.
  RINGFENCE_NOINLINE static void key_gen_internal(Ops& ops, auto pk, auto sk, FixedBytes<32> xi) {
    const auto [pk_rho, pk_t1] = pk_encode<P>(pk);                       // line 8
    const auto [sk_rho, sk_K, sk_tr, s1, s2, sk_t0] = sk_encode<P>(sk);  // line 10
    const auto tr = ops.hash_when_written(H<64>, pk);                    // line 9

    const auto seeds = ops.hash(H<128>, xi, ByteArray<2>{P.k, P.l});
    const auto [rho, rho_prime, K] = split<32, 64, 32>(seeds);  // line 1
    const auto A_hat = ops.cache(expand_a<P>(rho));             // line 3
    ops.write(joined(s1, s2), expand_s<P>(rho_prime));          // line 4
    const auto s1_hat = ops.ntt(s1);
    ops.begin_output(pk_rho, rho);
    for (size_t i = 0; i < P.k; ++i) {
      auto t = ops.inverse_ntt(dot(A_hat[i], s1_hat));  // line 5
      t += s2[i];
      const auto [t1, t0] = power2round(t);  // line 6
      ops.write(pk_t1[i], t1);
      ops.write(sk_t0[i], t0);
    }
    ops.copy(sk_rho, rho);
    ops.copy(sk_K, K);
    ops.copy(sk_tr, tr);
  }

  /// The public key of `sk`, by the same lines. It fails if t0 or tr is not that key's.
  static void recover(Ops& ops, std::span<u8, P.pk_size> pk, FixedBytes<P.sk_size> sk) {
    const auto [rho, K, tr, s1, s2, t0] = sk_decode<P>(sk);
    const auto [pk_rho, pk_t1] = pk_encode<P>(pk);
    const auto A_hat = ops.cache(expand_a<P>(rho));
    const auto s1_hat = ops.ntt(s1);
    for (size_t i = 0; i < P.k; ++i) {
      auto t = ops.inverse_ntt(dot(A_hat[i], s1_hat));
      t += s2[i];
      const auto [high, low] = power2round(t);
      ops.write(pk_t1[i], high);
      ops.require_of_key(same(t0[i].bytes, ops.encode(low)));
    }
    ops.copy(pk_rho, rho);
    ops.require_of_key(same(tr, ops.hash(H<64>, pk)));
  }

  static void check_key(Ops& ops, FixedBytes<P.sk_size> sk) {
    String<Ops, P.pk_size> pk;
    recover(ops, view(pk), sk);
  }

  static void prepare_parts(Ops& ops, auto& parts, auto key) { prepare<P>(ops, parts, key); }
};

}  // namespace ringfence::detail::ml_dsa
