// Plain LWE encryption with messages mod p (Rodríguez, Implementing Lattice-Based Cryptography,
// chapter 4). For research; only IND-CPA.
#pragma once

#include "ringfence/ring/detail/matrix.hpp"
#include "ringfence/schemes/lwe/encodings.hpp"

namespace ringfence {
namespace detail::lwe {

template <size_t M, size_t K, size_t L>
constexpr size_t require_dimensions() {
  static_assert(M >= 16 && M <= 4096 && M % 16 == 0,
                "m must be a multiple of 16, up to 4096, such as 640.");
  static_assert(K >= 1 && L >= 1 && K <= 128 && L <= 128 && K * L % 16 == 0,
                "k and l must be at most 128, with a product that is a multiple of 16.");
  return K * L;
}

template <size_t M, size_t K, size_t L, u64 Q, u32 P, i32 Beta>
struct PlainSet : Encodings<Q, P, Beta, M * L, K * M, require_dimensions<M, K, L>()> {};

/// A is m×m, S is m×l and R is k×m, all stored by rows. A is never held whole.
template <size_t M, size_t K, size_t L, u64 Q, u32 P, i32 Beta, class BackendTag>
class PlainCore {
  using Set = PlainSet<M, K, L, Q, P, Beta>;
  using Residue = typename Set::Residue;
  using Sum = MatrixSum<Q, M, Beta>;
  static constexpr size_t band = 8;
  static constexpr size_t most = (std::max)(M * (std::max)(K, L), K* L);

 public:
  using Backend = BackendTag;

  /// T = AS + pE1.
  Status generate(MutableBytes pk, MutableBytes sk, Bytes seed) {
    const Bytes sigma = seed.subspan(32);
    copy_bytes(pk, seed.first(32));
    sample<typename Set::Short, L, M>(sigma, 0);
    Pack<typename Set::SecretEntry, M * L>::encode_residues(sk.template first<Set::secret_size>(),
                                                            work_->residues.data());
    start_product(M * L);
    for (size_t i = 0; i < M; i += band) {
      add_matrix_product<Backend, band, M, L>(&work_->sums[i * L], rows_of_a(pk, i), M,
                                              work_->factor.data());
    }
    add_noise<L, M>(sigma, L);
    write<M * L>(pk.subspan(32));
    return Status::ok;
  }

  /// U = RA + pE2, and V = RT + pE3 + M.
  Status encrypt(MutableBytes c, Bytes message, Bytes pk, Bytes coins) {
    sample<typename Set::Short, K, M>(coins, 0);
    start_product(K * M);
    for (size_t i = 0; i < M; i += band) {
      add_matrix_product<Backend, K, band, M>(work_->sums.data(), &work_->factor[i], M,
                                              rows_of_a(pk, i));
    }
    add_noise<K, M>(coins, K);
    write<K * M>(c);

    work_->sums.fill(0);
    add_matrix_product<Backend, K, M, L>(work_->sums.data(), work_->factor.data(), M,
                                         read<Residue, M * L>(pk.subspan(32)));
    add_noise<1, K * L>(coins, 2 * K);
    for (size_t i = 0; i < K * L; ++i) work_->residues[i] += message[i];
    write<K * L>(c.subspan(Set::u_size));
    return Status::ok;
  }

  /// V - US, centred, mod p.
  Status decrypt(MutableBytes message, Bytes c, Bytes sk) {
    read<typename Set::SecretEntry, M * L>(sk);
    start_product(M * L);
    add_matrix_product<Backend, K, M, L>(work_->sums.data(), read<Residue, K * M>(c), M,
                                         work_->factor.data());
    Zq<Q>* v = read<Residue, K * L>(c.subspan(Set::u_size));
    for (size_t i = 0; i < K * L; ++i) v[i] -= work_->sums[i];
    Pack<typename Set::MessageDigit, K * L>::encode_residues(message.template first<K * L>(), v);
    return Status::ok;
  }

 private:
  template <class Coding, size_t Count>
  using Pack = Packing<ResidueRun<Count, Q>, Backend, Coding>;

  template <class Coding, size_t Count>
  Zq<Q>* read(Bytes in) {
    Pack<Coding, Count>::decode_residues(work_->residues.data(),
                                         part<Pack<Coding, Count>::size>(in, 0));
    return work_->residues.data();
  }

  template <size_t Count>
  void write(MutableBytes out) {
    Pack<Residue, Count>::encode_residues(part<Pack<Residue, Count>::size>(out, 0),
                                          work_->residues.data());
  }

  /// `Runs` runs of `Length` small residues, each from SHAKE256(seed ‖ nonce).
  template <class Coding, size_t Runs, size_t Length>
  void sample(Bytes seed, size_t first_nonce) {
    hashes_.run({.kind = shake256_kind,
                 .input = {seed},
                 .out = work_->coins.data(),
                 .size = 2 * Length,
                 .stride = 2 * Length,
                 .count = Runs,
                 .nonce_size = 2,
                 .nonce = static_cast<u16>(first_nonce)});
    read<Coding, Runs * Length>(work_->coins);
  }

  /// Takes the residues as the small operand, and clears the sums.
  void start_product(size_t count) {
    Work& work = *work_;
    for (size_t i = 0; i < count; ++i)
      work.factor[i] = static_cast<i16>(work.residues[i].centered());
    work.sums.fill(0);
  }

  /// Sets the residues to the sums, plus p times fresh noise.
  template <size_t Runs, size_t Length>
  void add_noise(Bytes seed, size_t first_nonce) {
    sample<typename Set::Noise, Runs, Length>(seed, first_nonce);
    Work& work = *work_;
    for (size_t i = 0; i < Runs * Length; ++i) work.residues[i] += work.sums[i];
  }

  /// A band of rows from `first` on. Row i comes from SHAKE128(seed ‖ i).
  const Zq<Q>* rows_of_a(Bytes pk, size_t first) {
    hashes_.run({.kind = shake128_kind,
                 .input = {pk.first(32)},
                 .out = work_->a.data(),
                 .size = M,
                 .stride = M * sizeof(Zq<Q>),
                 .consumer = sample_block<ResidueRun<M, Q>, Backend, Uniform<candidate_bits<Q>>>,
                 .count = band,
                 .nonce_size = 2,
                 .nonce = static_cast<u16>(first)});
    return work_->a.data();
  }

  struct Work {
    std::array<Sum, most> sums;
    std::array<Zq<Q>, most> residues;
    std::array<i16, most> factor;
    std::array<Zq<Q>, band * M> a;
    ByteArray<2 * most> coins;
  };
  SecretScratch<Work> work_;
  HashQueue<Keccak<Backend>> hashes_;
};

}  // namespace detail::lwe

/// Dimension `M`, a message of `K`×`L` digits mod `P`, and secrets and noise on [-β, β]. `Q` need
/// not be prime.
template <std::size_t M, std::size_t K, std::size_t L, std::uint64_t Q, std::uint32_t P,
          std::int32_t Beta, class Backend = backend::Auto>
using Lwe = BasicPke<detail::lwe::PlainCore<M, K, L, Q, P, Beta, Backend>,
                     detail::lwe::PlainSet<M, K, L, Q, P, Beta>>;

using Lwe640 = Lwe<640, 16, 16, 7681, 3, 2>;

}  // namespace ringfence
