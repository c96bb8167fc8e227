// The algorithms of the Fujisaki–Okamoto transform, as docs/encryption.md defines them.
#pragma once

#include "ringfence/schemes/fo_kem/keys.hpp"

namespace ringfence::detail::fo {

using namespace compose;

inline constexpr HashFunction<sha3_kind<256>, 32> H;
inline constexpr HashFunction<shake256_kind, 32> J;
inline constexpr HashFunction<sha3_kind<512>, 64> G;

template <class Pke>
struct Unit : HashUnit<typename Pke::Keccak, parts> {
  static constexpr bool serves_checked = Pke::checked;
};

/// What `BasicKem` needs.
template <class Scheme>
struct Algorithms {
  using Pke = Inner<Scheme>;
  using Ops = HashingOps<Unit<Pke>>;
  using Backend = typename Pke::Backend;
  using PublicFormat = fo::PublicFormat<typename Scheme::PublicKey>;
  using SecretFormat = fo::SecretFormat<typename Scheme::PublicKey, typename Scheme::SecretKey>;
  static constexpr size_t ciphertext_size = Pke::ciphertext_size;

  static void key_gen_internal(Ops& ops, auto pk, auto sk, auto seed) {
    const auto [d, z] = split<32, 32>(seed);
    const auto [inner_sk, sk_pk, sk_h, sk_z] = SecretFormat::parts_of(sk);
    ops.note(Pke::generate(pk, inner_sk, d));
    if (ops.failed()) return;
    ops.copy(sk_pk, pk);
    ops.copy(sk_h, ops.hash(H, pk));
    ops.copy(sk_z, z);
  }

  static void key_gen(Ops& ops, auto pk, auto sk, auto seed, auto& random) {
    const auto [d, z] = split<32, 32>(seed);
    ops.draw(d, random);
    ops.draw(z, random);
    if (ops.failed()) return;
    key_gen_internal(ops, pk, sk, seed);
  }

  /// (K, r) = G(m ‖ H(pk)), and c is m encrypted with coins from r.
  static void encaps(Ops& ops, auto shared, auto c, auto pk, auto& random) {
    String<Ops, Pke::message_size> m;
    auto messages = Pke::messages(random);
    ops.draw(m, messages);
    if (ops.failed()) return;
    const auto K_r = ops.hash(G, m, ops.hash(H, pk));
    const auto [K, r] = split<32, 32>(K_r);
    ops.note(Pke::encrypt(c, view(m), pk, r));
    ops.copy(shared, K);
  }

  /// K' if encrypting again gives c, and else J(z ‖ c). If the inner scheme refuses a value as out
  /// of range, that is as secret as a mismatch.
  static void decaps(Ops& ops, auto shared, auto c, auto sk) {
    const auto [inner_sk, pk, h, z] = SecretFormat::parts_of(sk);
    const auto K_bar = ops.start_hash(J, z, c);
    String<Ops, Pke::message_size> m_prime;
    const Status decrypted = Pke::decrypt(view(m_prime), c, inner_sk);
    const auto K_r = ops.hash(G, m_prime, h);
    const auto [K_prime, r_prime] = split<32, 32>(K_r);
    auto c_prime = ops.reencryption_of(c);
    const Status encrypted = Pke::encrypt(view(c_prime), view(m_prime), pk, r_prime);

    const u32 sound = status_mask(decrypted, Status::ok) & status_mask(encrypted, Status::ok);
    String<Ops, 32> K;
    select<32>(view(K), sound, K_prime, view(K_bar));
    ops.select(shared, c, c_prime, K, K_bar);
    ops.note(unless_rejection(decrypted));
    ops.note(unless_rejection(encrypted));
  }

  /// Fails unless the inner keys agree on one message.
  RINGFENCE_NOINLINE static void check_key(Ops& ops, auto sk) {
    const auto [inner_sk, pk, h, z] = SecretFormat::parts_of(sk);
    BasicSeededRandom<typename Pke::Keccak> random(h);
    String<Ops, ciphertext_size> c;
    String<Ops, 32> sent;
    String<Ops, 32> received;
    encaps(ops, view(sent), view(c), pk, random);
    if (ops.failed()) return;
    decaps(ops, view(received), view(std::as_const(c)), sk);
    ops.require_of_key(same(sent, received));
  }
};

}  // namespace ringfence::detail::fo
