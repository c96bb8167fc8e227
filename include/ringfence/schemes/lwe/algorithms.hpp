// The algorithms of plain LWE, as docs/encryption.md defines them.
#pragma once

#include "ringfence/compose/policies/matrices.hpp"
#include "ringfence/schemes/lwe/encodings.hpp"

namespace ringfence::detail::lwe {

using namespace compose;

template <size_t m, size_t k, size_t l>
constexpr size_t require_dimensions() {
  static_assert(m >= 16 && m <= 4096 && m % 16 == 0,
                "m must be a multiple of 16, up to 4096, such as 640.");
  static_assert(k >= 1 && l >= 1 && k <= 128 && l <= 128 && k * l % 16 == 0,
                "k and l must be at most 128, with a product that is a multiple of 16.");
  return k * l;
}

template <size_t m, size_t k, size_t l, u64 q, u32 p, i32 beta>
struct Parameters : Encodings<q, p, beta, m * l, k * m, require_dimensions<m, k, l>()> {};

/// What `pke::CoreOf` needs. A is m×m, S and T are m×l, R and U are k×m, and V and M are k×l.
template <size_t m, size_t k, size_t l, u64 q, u32 p, i32 beta, class Backend>
class Algorithms {
  static constexpr size_t largest = (std::max)({m * l, k* m, k* l});

 public:
  using Set = Parameters<m, k, l, q, p, beta>;
  using Ops = MatrixOps<q, beta, Backend, parts_for_matrices<q, beta, m, largest>>;

  /// T = AS + pE1.
  static void key_gen(Ops& ops, auto pk, auto sk, auto seed) {
    const auto [delta, sigma] = split<32, 32>(seed);
    const auto [pk_delta, T] = parts_of_key(pk);

    ops.write(secret_in(sk), ops.residues(small<m, l>(streams<l, 2>(sigma, 0))));
    const auto S = ops.integers(secret_in(sk));
    const auto pE1 = p_times_small<m, l>(streams<l, 2>(sigma, l));
    write_product_plus(ops, T, expand_a(delta), S, pE1);
    ops.copy(pk_delta, delta);
  }

  /// U = RA + pE2, and V = RT + pE3 + M.
  static void encrypt(Ops& ops, auto ciphertext, auto M, auto pk, auto coins) {
    const auto [delta, T] = parts_of_key(pk);
    const auto [U, V] = parts_of_ciphertext(ciphertext);

    const auto R = ops.integers(small<k, m>(streams<k, 2>(coins, 0)));
    const auto pE2 = p_times_small<k, m>(streams<k, 2>(coins, k));
    const auto pE3 = p_times_small<k, l>(streams<1, 2>(coins, 2 * k));
    write_product_plus(ops, U, R, expand_a(delta), pE2);
    write_product_plus(ops, V, R, T, pE3, digits_mod_p(M));
  }

  /// M = V - US, centred, mod p.
  static void decrypt(Ops& ops, auto M, auto ciphertext, auto sk) {
    const auto [U, V] = parts_of_ciphertext(ciphertext);

    const auto S = ops.integers(secret_in(sk));
    const auto US = ops.multiply(matrix_product(U, S));
    auto difference = ops.residues(V);
    difference -= US;
    ops.write(digits_mod_p(M), difference);
  }

 private:
  /// out = ab + terms.
  RINGFENCE_NOINLINE static void write_product_plus(Ops& ops, auto out, const auto& a,
                                                    const auto& b, const auto&... terms) {
    auto sum = ops.multiply(matrix_product(a, b));
    ((sum += terms), ...);
    ops.write(out, sum);
  }

  static auto expand_a(FixedBytes<32> delta) { return UniformRows<m>{{}, delta}; }

  /// A matrix on [-β, β], from streams of SHAKE256.
  template <size_t Rows, size_t Columns>
  static auto small(auto source) {
    return sampled_matrix<typename Set::Short, Rows, Columns>(source);
  }
  template <size_t Rows, size_t Columns>
  static auto p_times_small(auto source) {
    return sampled_matrix<typename Set::Noise, Rows, Columns>(source);
  }

  /// An entry that is written there is centred, and then reduced mod p.
  static auto digits_mod_p(auto M) { return packed_matrix<typename Set::MessageDigit, k, l>(M); }

  static auto secret_in(auto sk) { return packed_matrix<typename Set::SecretEntry, m, l>(sk); }

  /// δ and T.
  static auto parts_of_key(auto pk) {
    const auto [delta, T] = split<32, Set::t_size>(pk);
    return Several{delta, packed_matrix<typename Set::Residue, m, l>(T)};
  }

  /// U and V.
  static auto parts_of_ciphertext(auto ciphertext) {
    const auto [U, V] = split<Set::u_size, Set::v_size>(ciphertext);
    return Several{packed_matrix<typename Set::Residue, k, m>(U),
                   packed_matrix<typename Set::Residue, k, l>(V)};
  }
};

}  // namespace ringfence::detail::lwe
