// ML-DSA key generation (FIPS 204, section 6.1).
#pragma once

#include "ringfence/schemes/ml_dsa/parameters.hpp"
#include "ringfence/schemes/toolkit.hpp"

namespace ringfence::detail::ml_dsa {

template <class Set, class Transformed>
using Matrix = std::array<std::array<Transformed, Set::l>, Set::k>;

template <class Set, class E>
class KeyGenerator : public Toolkit<E> {
  using Tools = Toolkit<E>;
  using Pk = typename Set::PublicFormat;
  using Sk = typename Set::SecretFormat;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Ticket;
  using typename Tools::Transformed;
  using PackS = typename Tools::template Pack<typename Set::S>;
  using PackT0 = typename Tools::template Pack<typename Set::T0>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;

 public:
  /// ML-DSA.KeyGen_internal (Algorithm 6).
  Status generate(std::span<u8, Pk::size> pk, std::span<u8, Sk::size> sk, Bytes xi) {
    SecretScratch<ByteArray<128>> seeds;  // ρ ‖ ρ' ‖ K
    const ByteArray<2> shape{k, l};
    hashes.run(hash_job(shake256_kind, *seeds, xi, shape));
    copy_bytes(Sk::rho(sk), part<32>(*seeds, 0));
    copy_bytes(Sk::key(sk), part<32>(*seeds, 3));

    const Ticket matrix = hashes.add(matrix_job<MlDsaRing, Backend, 24>(*a_, Sk::rho(sk)));
    hashes.run(rejection_job<MlDsaRing, Backend, Bounded<Set::eta>>(
        *s_, std::span(*seeds).subspan(32, 64)));
    this->adopt(*s_);
    for (size_t i = 0; i < l + k; ++i)
      PackS::encode(part<PackS::size>(Sk::s(sk), i), (*s_)[i].value);
    derive_public(pk, Sk::t0(sk), Sk::tr(sk), Sk::rho(sk), matrix);
    return steps.status();
  }

  /// Computes the public key again, and refuses a secret key whose t0 or tr is not that key's.
  Status recover(std::span<u8, Pk::size> pk, FixedBytes<Sk::size> sk) {
    const Ticket matrix = hashes.add(matrix_job<MlDsaRing, Backend, 24>(*a_, Sk::rho(sk)));
    for (size_t i = 0; i < l + k; ++i) {
      this->template decode<typename Set::S>((*s_)[i], part<PackS::size>(Sk::s(sk), i));
    }
    SecretScratch<ByteArray<Sk::t0_size>> t0;
    ByteArray<64> tr;
    derive_public(pk, *t0, tr, Sk::rho(sk), matrix);
    const u32 flaws = difference(t0->data(), Sk::t0(sk).data(), Sk::t0_size) |
                      difference(tr.data(), Sk::tr(sk).data(), tr.size());
    const bool consistent = declassify(flaws == 0, "a key that was generated always passes");
    return first_failure(steps.status(), consistent ? Status::ok : Status::invalid_key);
  }

 private:
  /// Lines 5 to 9: t = A·s1 + s2, its two parts, and the hash of the public key.
  void derive_public(std::span<u8, Pk::size> pk, MutableBytes t0, MutableBytes tr, Bytes rho,
                     Ticket matrix) {
    SecretScratch<std::array<Transformed, l>> s1;
    SecretScratch<Coefficients> t;
    for (size_t j = 0; j < l; ++j) steps.forward((*s1)[j], (*s_)[j]);
    hashes.finish(matrix);
    this->adopt(*a_);
    for (size_t i = 0; i < k; ++i) {
      steps.dot(*t, (*a_)[i], *s1);
      steps.add(*t, (*s_)[l + i]);
      PackT0::encode(part<PackT0::size>(t0, i), t->value);
      this->template encode<typename Set::T1>(Pk::t1(pk), i, *t);
    }
    this->release(*a_);
    this->release(*s1);
    copy_bytes(Pk::rho(pk), rho);
    hashes.run(hash_job(shake256_kind, tr, pk));
  }

  Scratch<Matrix<Set, Transformed>, false> a_;
  SecretScratch<std::array<Coefficients, l + k>> s_;  ///< s1, then s2
};

}  // namespace ringfence::detail::ml_dsa
