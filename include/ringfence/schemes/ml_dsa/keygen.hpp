// ML-DSA key generation (FIPS 204, section 6.1).
#pragma once

#include "ringfence/compose/detail/operands.hpp"
#include "ringfence/schemes/ml_dsa/parameters.hpp"

namespace ringfence::detail::ml_dsa {

template <class Set, class E, class Memory>
class KeyGenerator : public OperandToolkit<E, Memory> {
  using Tools = OperandToolkit<E, Memory>;
  using Pk = typename Set::PublicFormat;
  using Sk = typename Set::SecretFormat;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Coefficients;
  using typename Tools::Room;
  using PackS = typename Tools::template Pack<typename Set::S>;
  using PackT0 = typename Tools::template Pack<typename Set::T0>;
  static constexpr size_t k = Set::k;
  static constexpr size_t l = Set::l;
  using Matrix = typename Tools::template UniformMatrix<k, l, 24>;

 public:
  /// ML-DSA.KeyGen_internal (Algorithm 6).
  Status generate(std::span<u8, Pk::size> pk, std::span<u8, Sk::size> sk, Bytes xi) {
    SecretScratch<ByteArray<128>> seeds;  // ρ ‖ ρ' ‖ K
    const ByteArray<2> shape{k, l};
    hashes.run(hash_job(shake256_kind, *seeds, xi, shape));
    copy_bytes(Sk::rho(sk), part<32>(*seeds, 0));
    copy_bytes(Sk::key(sk), part<32>(*seeds, 3));
    Matrix matrix(*this, Sk::rho(sk));
    expand_s(Sk::s(sk), std::span(*seeds).subspan(32, 64));
    derive_public(pk, Sk::t0(sk), Sk::tr(sk), sk, matrix);
    return steps.status();
  }

  /// Computes the public key again, and refuses a secret key whose t0 or tr is not that key's.
  Status recover(std::span<u8, Pk::size> pk, FixedBytes<Sk::size> sk) {
    Matrix matrix(*this, Sk::rho(sk));
    SecretScratch<ByteArray<Sk::t0_size>> t0;
    SecretScratch<ByteArray<64>> tr;
    derive_public(pk, *t0, *tr, sk, matrix);
    const bool consistent = key_parts_agree(Sk::t0(sk), *t0) && key_parts_agree(Sk::tr(sk), *tr);
    return key_status(steps.status(), consistent);
  }

 private:
  /// ExpandS (Algorithm 33), straight into the encoding of s1 and s2.
  RINGFENCE_NOINLINE void expand_s(MutableBytes out, Bytes seed) {
    constexpr size_t batch = Tools::holds ? l + k : 1;
    SecretScratch<std::array<Untracked<typename Tools::Poly>, batch>> s;
    HashJob job =
        rejection_job<MlDsaRing, typename Tools::Backend, Bounded<Set::eta>>(std::span(*s), seed);
    for (size_t first = 0; first < l + k; first += batch) {
      job.nonce = static_cast<u16>(first);
      hashes.run(job);
      for (size_t i = 0; i < batch; ++i)
        PackS::encode(part<PackS::size>(out, first + i), (*s)[i].value);
    }
  }

  /// Lines 5 to 9: t = A·s1 + s2, its two parts, and the hash of the public key.
  RINGFENCE_NOINLINE void derive_public(std::span<u8, Pk::size> pk, MutableBytes t0,
                                        MutableBytes tr, FixedBytes<Sk::size> sk, Matrix& matrix) {
    SecretScratch<typename Tools::template Vector<l>> s1;
    SecretScratch<std::array<Room, 2>> rooms;
    auto& [first, second] = *rooms;
    for (size_t j = 0; j < l; ++j) {
      this->template decode_forward<typename Set::S>((*s1)[j], first.coefficients().value,
                                                     Sk::s(sk), j);
    }
    const auto& a = matrix.rows();
    for (size_t i = 0; i < k; ++i) {
      Coefficients& t = second.coefficients();
      this->template dot<l>(t, a[i], *s1, *rooms);
      Coefficients& s2 = first.coefficients();
      this->template decode<typename Set::S>(s2, part<PackS::size>(Sk::s(sk), l + i));
      steps.add(t, s2);
      PackT0::encode(part<PackT0::size>(t0, i), t.value);
      this->template encode<typename Set::T1>(Pk::t1(pk), i, t);
    }
    this->retire(a);
    this->retire(*s1);
    copy_bytes(Pk::rho(pk), Sk::rho(sk));
    hashes.run(hash_job(shake256_kind, tr, pk));
  }
};

}  // namespace ringfence::detail::ml_dsa
