// The algorithms of Module-LWR, as docs/encryption.md defines them.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/schemes/mlwr/parameters.hpp"

namespace ringfence::detail::mlwr {

using namespace compose;

/// Round_t: the nearest multiple of q/t.
template <u32 t>
auto round_to(const auto& x) {
  return coded<Rounded<t>>(x);
}

/// Lift_t: a field y stands for the residue nearest to qy/t.
template <u32 t>
auto lift(auto y) {
  return read_as<Rounded<t>>(y);
}

/// What `pke::CoreOf` needs. `BasicPke` has checked all input, and wipes the output after a
/// failure.
template <size_t k, i32 eta, class E, u32 p, u32 t>
class Algorithms {
 public:
  using Set = Parameters<k, eta, typename E::Params, p, t>;
  using Ops = RingOps<E, memory::Fast, parts_for<E, k>>;

  /// b = Round_p(As).
  static void key_gen(Ops& ops, auto pk, auto sk, auto seed) {
    const auto [delta, sigma] = split<32, 64>(seed);
    const auto [pk_delta, b] = parts_of_key(pk);
    const auto s = secret_in(sk);

    const auto A_hat = ops.cache(expand_a(delta));
    ops.write(s, expand_s(sigma));
    const auto s_hat = ops.ntt(s);
    ops.write(b, round_to<p>(ops.inverse_ntt(matrix_product(A_hat, s_hat))));
    ops.copy(pk_delta, delta);
  }

  /// u = Round_p(Aᵀa), and c = Round_t(Lift_p(b)ᵀa + μ⌊q/2⌋).
  static void encrypt(Ops& ops, auto ciphertext, auto mu, auto pk, auto coins) {
    const auto [delta, b] = parts_of_key(pk);
    const auto [u, c] = parts_of_ciphertext(ciphertext);

    const auto A_hat_transposed = ops.cache(transposed(expand_a(delta)));
    const auto a = ops.sample(small_vector(coins));
    const auto a_hat = ops.ntt(a);
    ops.write(u, round_to<p>(ops.inverse_ntt(matrix_product(A_hat_transposed, a_hat))));

    auto sum = ops.inverse_ntt(dot(ops.ntt(lift<p>(b)), a_hat));
    sum += halves_of_q(mu);
    ops.write(c, round_to<t>(sum));
  }

  /// d = Lift_t(c) - sᵀLift_p(u). A bit of μ is 1 where d is nearer to q/2 than to 0.
  static void decrypt(Ops& ops, auto mu, auto ciphertext, auto sk) {
    const auto [u, c] = parts_of_ciphertext(ciphertext);

    const auto s_hat = ops.ntt(secret_in(sk));
    const auto u_hat = ops.ntt(lift<p>(u));
    auto d = ops.decode(lift<t>(c));
    d -= ops.inverse_ntt(dot(u_hat, s_hat));
    ops.write(halves_of_q(mu), d);
  }

 private:
  // The rest only describes values and where they lie. The policy computes, reads and writes them.

  /// Entry (i, j) of A comes as a spectrum from SHAKE128(δ ‖ j ‖ i).
  static auto expand_a(FixedBytes<32> delta) {
    return UniformMatrix<k, k, candidate_bits<Set::q>>{delta};
  }

  /// Entry i of s comes by rejection from SHAKE256(σ ‖ i).
  static auto expand_s(FixedBytes<64> sigma) { return BoundedVector<eta, k>{sigma}; }

  /// Entry i of a comes from SHAKE256(coins ‖ i). There is no rejection, whose time would reveal
  /// the message of `FoKem`.
  static auto small_vector(FixedBytes<32> coins) {
    return sampled<Small<eta>>(streams<k, 2>(coins, 0));
  }

  /// μ⌊q/2⌋. A coefficient that is written there becomes the bit of the nearer value.
  static auto halves_of_q(auto mu) { return packed<HalfBit>(mu); }

  static auto secret_in(auto sk) { return packed_vector<typename Set::SecretEntry, k>(sk); }

  /// δ and b. `Exact<p>` is a plain field for a number below p.
  static auto parts_of_key(auto pk) {
    const auto [delta, b] = split<32, Set::b_size>(pk);
    return Several{delta, packed_vector<Exact<p>, k>(b)};
  }

  /// u and c.
  static auto parts_of_ciphertext(auto ciphertext) {
    const auto [u, c] = split<Set::u_size, Set::c_size>(ciphertext);
    return Several{packed_vector<Exact<p>, k>(u), packed<Exact<t>>(c)};
  }
};

}  // namespace ringfence::detail::mlwr
