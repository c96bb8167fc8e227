// The algorithms of ML-KEM (FIPS 203, sections 6 and 7).
#pragma once

#include "ringfence/compose/hardened.hpp"
#include "ringfence/schemes/ml_kem/keys.hpp"

namespace ringfence::detail::ml_kem {

/// What `BasicKem` needs. It has checked the lengths, and keys were checked when they were loaded.
template <ParameterSet P, class Level, class Memory>
struct Algorithms {
  static_assert(std::same_as<typename Level::Engine::Params, MlKemRing>,
                "ML-KEM needs an engine whose Params is MlKemRing.");
  using Ops = RingOps<typename Level::Engine, Memory>;
  using Protection = typename Level::Protection;
  using Backend = typename Ops::Backend;
  using PublicFormat = ml_kem::PublicFormat<P>;
  using SecretFormat = ml_kem::SecretFormat<P>;
  static constexpr size_t ciphertext_size = P.c_size();

  /// ML-KEM.KeyGen_internal (Algorithm 16).
  static void key_gen_internal(Ops& ops, auto ek, auto dk, auto seed) {
    const auto [d, z] = split<32, 32>(seed);
    const auto [dk_pke, dk_ek, dk_h, dk_z] = split_dk<P>(dk);
    const auto h = ops.hash_when_written(H, ek);
    k_pke::key_gen<P>(ops, ek, dk_pke, d);  // lines 1 and 2
    ops.copy(dk_ek, ek);                    // line 3
    ops.copy(dk_h, h);
    ops.copy(dk_z, z);
  }

  /// ML-KEM.Encaps_internal (Algorithm 17).
  static void encaps_internal(auto& ops, auto shared, auto c, const auto& ek, const auto& m) {
    const auto& key = parts_of<P>(ek);
    const auto h = ops.open(key.h);
    const auto A_hat_transposed = ops.open(key.ek_pke.A_hat_transposed);
    const auto K_r = ops.hash(G, m, h);
    const auto [K, r] = split<32, 32>(K_r);                                               // line 1
    k_pke::encrypt<P>(ops, c, ops.open(key.ek_pke.t_hat), A_hat_transposed, view(m), r);  // line 2
    ops.copy(shared, K);                                                                  // line 3
  }

  /// ML-KEM.Decaps_internal (Algorithm 18). Line 7 starts first, to run beside the other hashes.
  template <class Policy>
  static void decaps_internal(Policy& ops, auto shared, auto c, const auto& dk) {
    const auto& [s_hat, ek_pke, h, z] = parts_of<P>(dk);  // lines 1 to 4
    const auto K_bar = ops.start_hash(J, z, c);           // line 7
    const auto A_hat_transposed = ops.open(ek_pke.A_hat_transposed);

    String<Policy, 32> m_prime;
    k_pke::decrypt<P>(ops, view(m_prime), ops.open(s_hat), c);  // line 5
    const auto K_r = ops.hash(G, m_prime, h);
    const auto [K_prime, r_prime] = split<32, 32>(K_r);  // line 6
    auto c_prime = ops.reencryption_of(c);
    k_pke::encrypt<P>(ops, view(c_prime), ops.open(ek_pke.t_hat), A_hat_transposed,  // line 8
                      view(std::as_const(m_prime)), r_prime);
    ops.select(shared, c, c_prime, K_prime, K_bar);  // lines 9 to 12
  }

  /// ML-KEM.KeyGen (Algorithm 19). The secret key keeps the seed d ‖ z.
  static void key_gen(Ops& ops, auto ek, auto dk, auto seed, auto& random) {
    const auto [d, z] = split<32, 32>(seed);
    ops.draw(d, random);                  // line 1
    ops.draw(z, random);                  // line 2
    if (ops.failed()) return;             // lines 3 to 5
    key_gen_internal(ops, ek, dk, seed);  // line 6
  }

  /// ML-KEM.Encaps (Algorithm 20).
  static void encaps(auto& ops, auto K, auto c, const auto& ek, auto& random) {
    String<Ops, 32> m;
    ops.draw(m, random);                // line 1
    if (ops.failed()) return;           // lines 2 to 4
    encaps_internal(ops, K, c, ek, m);  // line 5
  }

  /// ML-KEM.Decaps (Algorithm 21).
  static void decaps(auto& ops, auto K_prime, auto c, const auto& dk) {
    decaps_internal(ops, K_prime, c, dk);  // line 1
  }

  static void prepare_parts(Ops& ops, auto& parts, auto key) { prepare<P>(ops, parts, key); }

  static void check_key(Ops& ops, auto dk) {
    const auto [dk_pke, ek_pke, h, z] = split_dk<P>(dk);
    k_pke::check_keys<P>(ops, ek_pke, dk_pke);
  }
};

template <int Size, class E, class Memory>
using AlgorithmsFor = Algorithms<parameter_set<Size>(), LevelOf<E>, Memory>;

}  // namespace ringfence::detail::ml_kem
