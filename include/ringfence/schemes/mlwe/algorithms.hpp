// The algorithms of Module-LWE, as docs/encryption.md defines them.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/compose/vocabulary/rows.hpp"
#include "ringfence/schemes/lwe/encodings.hpp"

namespace ringfence::detail::mlwe {

using namespace compose;

template <size_t m, class Ring>
constexpr size_t require_module() {
  static_assert(m >= 1 && m <= 128, "The rank must be from 1 to 128.");
  static_assert(Ring::shape == Shape::negacyclic && Ring::n >= 16 && Ring::n <= 16384,
                "This scheme needs an engine on Negacyclic<N, q>, with N from 16 to 16384.");
  return Ring::n;
}

template <size_t m, u32 p, i32 beta, class Ring>
struct Parameters
    : lwe::Encodings<Ring::q, p, beta, m * Ring::n, m * Ring::n, require_module<m, Ring>()> {};

/// What `pke::CoreOf` needs.
template <size_t m, u32 p, i32 beta, class E>
class Algorithms {
 public:
  using Set = Parameters<m, p, beta, typename E::Params>;
  using Ops = RingOps<E, memory::Fast, parts_for<E, m>>;

  /// T = AS + pE1.
  static void key_gen(Ops& ops, auto pk, auto sk, auto seed) {
    const auto [delta, sigma] = split<32, 32>(seed);
    const auto [pk_delta, T] = parts_of_key(pk);

    const auto S = ops.sample(small<m>(sigma, 0));
    const auto pE1 = ops.sample(p_times_small<m>(sigma, m));
    ops.write(secret_in(sk), ops.decode(S));
    const auto S_hat = ops.ntt(secret_in(sk));
    write_noisy_product(ops, T, expand_a(delta), S_hat, pE1);
    ops.copy(pk_delta, delta);
  }

  /// U = RA + pE2, and V = RT + pE3 + M.
  static void encrypt(Ops& ops, auto ciphertext, auto M, auto pk, auto coins) {
    const auto [delta, T] = parts_of_key(pk);
    const auto [U, V] = parts_of_ciphertext(ciphertext);

    const auto R = ops.sample(small<m>(coins, 0));
    const auto pE2 = ops.sample(p_times_small<m>(coins, m));
    const auto pE3 = ops.sample(p_times_small<1>(coins, 2 * m));
    const auto R_hat = ops.ntt(R);
    write_noisy_product(ops, U, transposed(expand_a(delta)), R_hat, pE2);
    write_noisy_dot(ops, V, T, R_hat, pE3[0], digits_mod_p(M));
  }

  /// M = V - US, centred, mod p.
  static void decrypt(Ops& ops, auto M, auto ciphertext, auto sk) {
    const auto [U, V] = parts_of_ciphertext(ciphertext);

    const auto S_hat = ops.ntt(secret_in(sk));
    const auto U_hat = ops.ntt(U);
    auto difference = ops.decode(V);
    difference -= ops.inverse_ntt(dot(U_hat, S_hat));
    ops.write(digits_mod_p(M), difference);
  }

 private:
  // These two are out of line, so that their vectors take turns on the stack.

  /// out = Ax + e. A may be far too large to hold.
  RINGFENCE_NOINLINE static void write_noisy_product(Ops& ops, auto out, auto A, const auto& x_hat,
                                                     const auto& e) {
    auto A_hat = ops.ntt_by_rows(A);
    for (size_t i = 0; i < m; ++i) {
      auto sum = ops.inverse_ntt(dot(A_hat.row(i), x_hat));
      sum += e[i];
      ops.write(out[i], sum);
    }
  }

  /// out = yᵀx + e + M.
  RINGFENCE_NOINLINE static void write_noisy_dot(Ops& ops, auto out, auto y, const auto& x_hat,
                                                 auto e, auto M) {
    auto sum = ops.inverse_ntt(dot(ops.ntt(y), x_hat));
    sum += e;
    sum += M;
    ops.write(out, sum);
  }

  static auto expand_a(FixedBytes<32> delta) { return CoefficientMatrix<m>{delta}; }

  /// `Count` polynomials on [-β, β], each from SHAKE256(seed ‖ nonce), from this nonce on.
  template <size_t Count>
  static auto small(FixedBytes<32> seed, size_t nonce) {
    return sampled<typename Set::Short>(streams<Count, 2>(seed, nonce));
  }
  template <size_t Count>
  static auto p_times_small(FixedBytes<32> seed, size_t nonce) {
    return sampled<typename Set::Noise>(streams<Count, 2>(seed, nonce));
  }

  /// A coefficient that is written there is centred, and then reduced mod p.
  static auto digits_mod_p(auto M) { return packed<typename Set::MessageDigit>(M); }

  static auto secret_in(auto sk) { return packed_vector<typename Set::SecretEntry, m>(sk); }

  /// δ and T.
  static auto parts_of_key(auto pk) {
    const auto [delta, T] = split<32, Set::t_size>(pk);
    return Several{delta, packed_vector<typename Set::Residue, m>(T)};
  }

  /// U and V.
  static auto parts_of_ciphertext(auto ciphertext) {
    const auto [U, V] = split<Set::u_size, Set::v_size>(ciphertext);
    return Several{packed_vector<typename Set::Residue, m>(U), packed<typename Set::Residue>(V)};
  }
};

}  // namespace ringfence::detail::mlwe
