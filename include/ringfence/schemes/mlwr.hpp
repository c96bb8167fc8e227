// Module-LWR encryption (Pandit and Mishra, Efficient Implementation of Post Quantum MLWR-based PKE
// Scheme using NTT), corrected as docs/papers.md says. For research; only IND-CPA.
#pragma once

#include "ringfence/compose/pke.hpp"

namespace ringfence {
namespace detail::mlwr {

template <size_t K, i32 Eta, class Ring, u32 P, u32 T>
struct Parameters {
  static constexpr size_t n = Ring::n;
  static constexpr u64 q = Ring::q;
  static_assert(K >= 1 && K <= 15, "The rank k must be from 1 to 15.");
  static_assert(Eta >= 1 && Eta <= 7, "Eta must be from 1 to 7, to be drawn from four bits.");
  static_assert(Ring::shape == Shape::negacyclic && n >= 16 && n <= 4096,
                "Module-LWR needs an engine on Negacyclic<N, q>, with N from 16 to 4096.");
  static_assert(q > 256 && q < (1U << 24) && sizeof(LaneWord<q>) == sizeof(Zq<q>),
                "The matrix is sampled as spectra, which needs q between 2^8 and 2^14, or between "
                "2^16 and 2^24.");
  static_assert(P >= 2 && 2 * u64{P} <= q && P <= max_levels,
                "Rounding to p is the only noise, so p must be at most q/2; and from 2 to 8192.");
  static_assert(T >= 4 && 2 * u64{T} <= q && T <= max_levels,
                "c needs from 4 to 8192 levels, and at most q/2: take 16.");

  using SecretEntry = Offset<Eta, Eta>;
  static constexpr size_t u_size = K * encoded_size<Rounded<P>, n>;

  /// pk = δ ‖ b. sk = s. A ciphertext is u ‖ c. The keys' seed is δ ‖ σ.
  static constexpr size_t public_size = 32 + u_size;
  static constexpr size_t secret_size = K * encoded_size<SecretEntry, n>;
  static constexpr size_t ciphertext_size = u_size + encoded_size<Rounded<T>, n>;
  static constexpr size_t seed_size = 32 + 64;
  static constexpr size_t message_size = n / 8;

  template <class Backend>
  static bool valid_public(Bytes pk) {
    return valid_fields<Backend, Rounded<P>, n, q>(pk.subspan(32));
  }
  template <class Backend>
  static bool valid_secret(Bytes sk) {
    return valid_fields<Backend, SecretEntry, n, q>(sk);
  }
  template <class Backend>
  static bool valid_ciphertext(Bytes c) {
    return valid_fields<Backend, Rounded<P>, n, q>(c.first(u_size)) &&
           valid_fields<Backend, Rounded<T>, n, q>(c.subspan(u_size));
  }
};

/// Encoding as `Rounded<t>` is Round_t, and decoding is Lift_t.
template <size_t K, i32 Eta, class E, u32 P, u32 T>
class Core : Toolkit<E> {
  using Tools = Toolkit<E>;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Coefficients;
  using typename Tools::Ring;
  using Set = Parameters<K, Eta, Ring, P, T>;
  using Vector = std::array<typename Tools::Transformed, K>;
  using Matrix = std::array<Vector, K>;

 public:
  using Backend = typename Tools::Backend;
  using Keccak = typename KeccakOf<E>::Type;

  /// b = Round_p(As).
  Status generate(MutableBytes pk, MutableBytes sk, Bytes seed) {
    auto& [s, sum, term] = *work_;
    Scratch<Matrix, 2> a;
    SecretScratch<std::array<Coefficients, K>, 4> secret;
    const auto matrix = expand(*a, seed.first(32), false);
    hashes.run(rejection_job<Ring, Backend, Bounded<Eta>>(std::span(*secret), seed.subspan(32)));
    this->adopt(*secret);
    for (size_t i = 0; i < K; ++i) {
      steps.forward(s[i], (*secret)[i]);
      this->template encode<typename Set::SecretEntry>(sk, i, (*secret)[i]);
    }
    copy_bytes(pk, seed.first(32));
    rounded_product(pk.subspan(32), *a, matrix);
    this->release(s);
    return steps.status();
  }

  /// u = Round_p(Aᵀa), and c = Round_t(Lift_p(b)ᵀa + μ⌊q/2⌋).
  Status encrypt(MutableBytes ciphertext, Bytes message, Bytes pk, Bytes seed) {
    auto& [a, sum, term] = *work_;
    Scratch<Matrix, 2> transposed;
    SecretScratch<std::array<ByteArray<encoded_size<Small<Eta>, Ring::n>>, K>> coins;
    const auto matrix = expand(*transposed, pk.first(32), true);
    hashes.run(stream_job<2>(*coins, seed, 0));
    for (size_t i = 0; i < K; ++i) {
      this->template decode_forward<Small<Eta>>(a[i], term.value, (*coins)[i], 0);
    }
    rounded_product(ciphertext, *transposed, matrix);

    dot_with_lifted((*transposed)[0], pk.subspan(32));
    this->template decode<HalfBit>(term, part<Set::message_size>(message, 0));
    steps.add(sum, term);
    this->template encode<Rounded<T>>(ciphertext.subspan(Set::u_size), 0, sum);
    this->release(a);
    return steps.status();
  }

  /// Whether Lift_t(c) - sᵀLift_p(u) is nearer to q/2 than to 0.
  Status decrypt(MutableBytes message, Bytes ciphertext, Bytes sk) {
    auto& [s, mask, d] = *work_;
    Scratch<Vector, 2> u;
    for (size_t i = 0; i < K; ++i) {
      this->template decode_forward<typename Set::SecretEntry>(s[i], d.value, sk, i);
    }
    dot_with_lifted(*u, ciphertext);
    this->template decode<Rounded<T>>(d, ciphertext.last<Set::ciphertext_size - Set::u_size>());
    steps.subtract(d, mask);
    this->template encode<HalfBit>(message, 0, d);
    this->release(s);
    return steps.status();
  }

 private:
  /// Queues the expansion of A, whose entry (i, j) comes as a spectrum from SHAKE128(δ ‖ j ‖ i).
  auto expand(Matrix& a, Bytes delta, bool transposed) {
    return hashes.add(matrix_job<Ring, Backend, candidate_bits<Ring::q>>(a, delta, transposed));
  }

  /// Encodes Round_p of the matrix times the small vector.
  void rounded_product(MutableBytes out, Matrix& a, typename Tools::Ticket expansion) {
    hashes.finish(expansion);
    this->adopt(a);
    for (size_t i = 0; i < K; ++i) {
      steps.dot(work_->sum, a[i], work_->factor);
      this->template encode<Rounded<P>>(out, i, work_->sum);
    }
    this->release(a);
  }

  /// Sets the sum to the small vector times Lift_p of the one at the start of `in`.
  void dot_with_lifted(Vector& room, Bytes in) {
    for (size_t i = 0; i < K; ++i) {
      this->template decode_forward<Rounded<P>>(room[i], work_->term.value, in, i);
    }
    steps.dot(work_->sum, room, work_->factor);
    this->release(room);
  }

  struct Work {
    Vector factor;
    Coefficients sum, term;
  };
  SecretScratch<Work, 4> work_;
};

}  // namespace detail::mlwr

/// Rank `K` over the ring of engine `E`, with secrets on [-η, η] and a message of N bits. b and u
/// are rounded to `P` levels, and c to `T`.
template <std::size_t K, std::int32_t Eta, class E = NTT<MlDsaRing>, std::uint32_t P = 4159,
          std::uint32_t T = 16>
class Mlwr : public BasicPke<detail::mlwr::Core<K, Eta, E, P, T>,
                             detail::mlwr::Parameters<K, Eta, typename E::Params, P, T>> {};

using MlwrP1 = Mlwr<2, 4>;  ///< weaker than ML-KEM-512
using MlwrP2 = Mlwr<3, 2>;
using MlwrP3 = Mlwr<4, 4>;
using MlwrP4 = Mlwr<5, 4>;

namespace checked {
using MlwrP1 = Mlwr<2, 4, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP2 = Mlwr<3, 2, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP3 = Mlwr<4, 4, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP4 = Mlwr<5, 4, CheckedNTT<NTT<MlDsaRing>>>;
}  // namespace checked

}  // namespace ringfence
