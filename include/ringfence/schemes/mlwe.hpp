// Module-LWE encryption with messages mod p (Rodríguez, Implementing Lattice-Based Cryptography,
// chapter 4). For research; only IND-CPA.
#pragma once

#include "ringfence/schemes/lwe/encodings.hpp"

namespace ringfence {
namespace detail::lwe {

template <size_t M, class Ring>
constexpr size_t require_module() {
  static_assert(M >= 1 && M <= 128, "The rank must be from 1 to 128.");
  static_assert(Ring::shape == Shape::negacyclic && Ring::n >= 16 && Ring::n <= 16384,
                "This scheme needs an engine on Negacyclic<N, q>, with N from 16 to 16384.");
  return Ring::n;
}

template <size_t M, u32 P, i32 Beta, class Ring>
struct ModuleSet
    : Encodings<Ring::q, P, Beta, M * Ring::n, M * Ring::n, require_module<M, Ring>()> {};

template <size_t M, u32 P, i32 Beta, class E>
class ModuleCore : Toolkit<E> {
  using Tools = Toolkit<E>;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Coefficients;
  using typename Tools::Ring;
  using Set = ModuleSet<M, P, Beta, Ring>;
  using Residue = typename Set::Residue;
  using Vector = std::array<typename Tools::Transformed, M>;
  using Coins = ByteArray<encoded_size<typename Set::Short, Ring::n>>;

 public:
  using Backend = typename Tools::Backend;
  using Keccak = typename KeccakOf<E>::Type;

  /// T = AS + pE1.
  Status generate(MutableBytes pk, MutableBytes sk, Bytes seed) {
    auto& [coins, noise, s, sum, term] = *work_;
    noise_ticket_ = hashes.add(stream_job<2>(noise, seed.subspan(32), M));
    hashes.run(stream_job<2>(coins, seed.subspan(32), 0));
    for (size_t i = 0; i < M; ++i) {
      this->template decode<typename Set::Short>(term, coins[i]);
      steps.forward(s[i], term);
      this->template encode<typename Set::SecretEntry>(sk, i, term);
    }
    copy_bytes(pk, seed.first(32));
    noisy_product(pk.subspan(32), seed.first(32), false);
    this->release(s);
    return steps.status();
  }

  /// U = RA + pE2, and V = RT + pE3 + M.
  Status encrypt(MutableBytes c, Bytes message, Bytes pk, Bytes seed) {
    auto& [coins, noise, r, sum, term] = *work_;
    noise_ticket_ = hashes.add(stream_job<2>(noise, seed, M));
    hashes.run(stream_job<2>(coins, seed, 0));
    for (size_t i = 0; i < M; ++i) {
      this->template decode_forward<typename Set::Short>(r[i], term.value, coins[i], 0);
    }
    noisy_product(c, pk.first(32), true);

    dot_with_encoded(pk.subspan(32));
    this->template decode<typename Set::Noise>(term, noise[M]);
    steps.add(sum, term);
    this->template decode<typename Set::MessageDigit>(term, part<Ring::n>(message, 0));
    steps.add(sum, term);
    this->template encode<Residue>(c, M, sum);
    this->release(r);
    return steps.status();
  }

  /// V - US, centred, mod p.
  Status decrypt(MutableBytes message, Bytes c, Bytes sk) {
    auto& [coins, noise, s, sum, term] = *work_;
    for (size_t i = 0; i < M; ++i) {
      this->template decode_forward<typename Set::SecretEntry>(s[i], term.value, sk, i);
    }
    dot_with_encoded(c);
    this->template decode<Residue>(term, part<encoded_size<Residue, Ring::n>>(c, M));
    steps.subtract(term, sum);
    this->template encode<typename Set::MessageDigit>(message, 0, term);
    this->release(s);
    return steps.status();
  }

 private:
  /// Encodes A or its transpose times the small vector, plus p times the noise. Entry (i, j) of A
  /// comes as coefficients from SHAKE128(seed ‖ j ‖ i), and only one row is held at a time.
  void noisy_product(MutableBytes out, Bytes seed, bool transposed) {
    auto& [coins, noise, factor, sum, term] = *work_;
    hashes.finish(noise_ticket_);
    for (size_t i = 0; i < M; ++i) {
      HashJob job = rejection_job<Ring, Backend, Uniform<candidate_bits<Ring::q>>>(
          std::span(row_->raw), seed);
      job.nonce = static_cast<u16>(transposed ? i : 256 * i);
      job.column_step = transposed ? 256 : 1;
      hashes.run(job);
      for (size_t j = 0; j < M; ++j) steps.forward(row_->spectra[j], row_->raw[j].value);
      dot_with_row();
      this->template decode<typename Set::Noise>(term, noise[i]);
      steps.add(sum, term);
      this->template encode<Residue>(out, i, sum);
    }
  }

  /// Sets the sum to the small vector times the one at the start of `in`.
  void dot_with_encoded(Bytes in) {
    for (size_t j = 0; j < M; ++j) {
      this->template decode_forward<Residue>(row_->spectra[j], row_->raw[0].value, in, j);
    }
    dot_with_row();
  }

  void dot_with_row() {
    steps.dot(work_->sum, row_->spectra, work_->factor);
    this->release(row_->spectra);
  }

  struct Work {
    std::array<Coins, M> coins;
    std::array<Coins, M + 1> noise;
    Vector factor;
    Coefficients sum, term;
  };
  struct Row {
    std::array<Untracked<typename Tools::Poly>, M> raw;
    Vector spectra;
  };
  SecretScratch<Work, 2> work_;
  Scratch<Row, 2> row_;
  typename Tools::Ticket noise_ticket_ = 0;
};

using DefaultRing = Negacyclic<256, 7681>;

}  // namespace detail::lwe

/// Rank `M` over the ring of engine `E`, a message of N digits mod `P`, and secrets and noise on
/// [-β, β].
template <std::size_t M, std::uint32_t P, std::int32_t Beta,
          class E = NTT<detail::lwe::DefaultRing>>
class Mlwe : public BasicPke<detail::lwe::ModuleCore<M, P, Beta, E>,
                             detail::lwe::ModuleSet<M, P, Beta, typename E::Params>> {};

using Mlwe768 = Mlwe<3, 3, 2>;

namespace checked {
using Mlwe768 = Mlwe<3, 3, 2, CheckedNTT<NTT<detail::lwe::DefaultRing>>>;
}  // namespace checked

}  // namespace ringfence
