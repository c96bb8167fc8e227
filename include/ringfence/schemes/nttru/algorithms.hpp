// The algorithms of NTTRU. Decapsulation and its parts take any policy, and so are masked too.
#pragma once

#include "ringfence/schemes/nttru/keys.hpp"

namespace ringfence::detail::nttru {

namespace pke {

/// Encrypt: ct = Pack13(NTT(r)∘ĥ + NTT(m)). It is the last use of m.
RINGFENCE_NOINLINE void encrypt(auto& ops, auto&& ct, FixedBytes<spectrum_size> pk, auto& m,
                                auto r) {
  const auto h_hat = ops.open(encryption_key(pk));
  auto c_hat = ops.multiply(product(h_hat, ntt_of(r)));
  c_hat += ntt_of(std::move(m));
  ops.write(pack13(ct), c_hat);
}

/// Decrypt: m = INTT(ĉ∘f̂), centred mod q and then reduced mod 3.
RINGFENCE_NOINLINE auto decrypt(auto& ops, auto& f, FixedBytes<spectrum_size> ct) {
  const auto& f_hat = ops.open(f);
  const auto c_hat = ops.decode_ciphertext(unpack13(ct));
  return ops.centred_mod_3(ops.inverse_ntt(product(c_hat, f_hat)));
}

}  // namespace pke

/// What `BasicKem` needs. It has checked the lengths, and keys were checked when they were loaded.
template <class Suite, class E>
struct Algorithms {
  static_assert(std::same_as<typename E::Params, Ring>,
                "NTTRU needs an engine whose Params is NttruRing.");
  using Ops = NtruOps<E>;
  using Backend = typename Ops::Backend;
  using PublicFormat = nttru::PublicFormat<Suite>;
  using SecretFormat = nttru::SecretFormat<Suite>;
  static constexpr size_t ciphertext_size = spectrum_size;

  static constexpr typename Symmetric<Suite>::H H{};
  template <size_t Size>
  static constexpr typename Symmetric<Suite>::template Stream<Size> stream{};

  /// KeyGen, for one seed. False if f has no inverse.
  RINGFENCE_NOINLINE static bool try_key_gen(Ops& ops, auto pk, auto sk, FixedBytes<seed_size> s) {
    const auto z = ops.hash(stream<2 * noise_size>, s);
    const auto [z_f, z_g] = split<noise_size, noise_size>(z);
    const auto f_hat = ops.ntt(one_plus(times<3>(sample(z_f))));
    const auto g_hat = ops.ntt(times<3 * key_scale>(sample(z_g)));
    const auto h_hat = ops.divide(g_hat, f_hat);
    if (!h_hat.exists()) return false;

    const auto [sk_f, sk_pk] = split_sk(sk);
    ops.write(pack13(pk), h_hat);
    ops.write(pack13(sk_f), f_hat);
    ops.copy(sk_pk, pk);
    return true;
  }

  static void key_gen_internal(Ops& ops, auto pk, auto sk, auto s) {
    ops.require(try_key_gen(ops, pk, sk, s), Status::not_invertible);
  }

  /// KeyGen. One seed in 2^30 gives no key, so a source that gives five in a row has failed.
  static void key_gen(Ops& ops, auto pk, auto sk, auto s, auto& random) {
    for (int attempt = 0; attempt < 5; ++attempt) {
      ops.draw(s, random);
      if (ops.failed() || try_key_gen(ops, pk, sk, s)) return;
    }
    ops.note(Status::random_failure);
  }

  /// Encaps. K and r are derived from m alone.
  static void encaps(Ops& ops, auto shared, auto ct, auto pk, auto& random) {
    String<Ops, seed_size> s;
    ops.draw(s, random);
    if (ops.failed()) return;
    auto m = ops.decode(sample(ops.hash(stream<noise_size>, s)));
    const auto d = ops.hash(H, ops.encode(pack2(m)));
    const auto [K, coins] = split<32, 32>(d);
    pke::encrypt(ops, ct, pk, m, sample(ops.hash(stream<noise_size>, coins)));
    ops.copy(shared, K);
  }

  /// Decaps.
  static void decaps(auto& ops, auto shared, auto ct, auto&& sk) {
    auto&& [f, pk] = parts_of(sk);
    auto m = pke::decrypt(ops, f, ct);
    const auto d = ops.hash(H, ops.encode(pack2(m)));
    const auto [K, coins] = split<32, 32>(d);
    auto again = ops.reencryption_of(ct);
    pke::encrypt(ops, again, pk, m, sample(ops.hash(stream<noise_size>, coins)));
    ops.accept_or_reject(shared, again, K);
  }

  /// Fails unless KeyGen can have made this key: f - 1 and g = f·h must be three times a ternary.
  static void check_key(Ops& ops, auto sk) {
    const auto [f, pk] = parts_of(sk);
    const auto f_hat = ops.open(f);
    const auto h_hat = ops.open(encryption_key(pk));
    ops.require_of_key(tripled_plus<1>(ops.inverse_ntt(f_hat)));
    ops.require_of_key(tripled_plus<0>(ops.inverse_ntt(product(f_hat, h_hat))));
  }
};

}  // namespace ringfence::detail::nttru
