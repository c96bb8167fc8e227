// Signatures that are almost valid, made from FIPS 204's formulas and not by the library's signer.
#pragma once

#include <random>

#include <ringfence/ntt/product.hpp>
#include <ringfence/schemes/ml_dsa.hpp>

namespace test {

template <int Name>
class Forger {
  using Ring = ringfence::MlDsaRing;
  using Poly = Ring::Poly;
  using Set = ringfence::detail::ml_dsa::Parameters<Name>;
  using Dsa = ringfence::MlDsa<Name>;
  using Sigma = typename Set::SignatureFormat;
  using Sk = typename Set::SecretFormat;
  using Auto = ringfence::backend::Auto;
  using Round = ringfence::detail::Rounding<Ring, Auto, Set::gamma2>;
  template <class Coding>
  using Pack = ringfence::detail::Packing<Ring, Auto, Coding>;
  template <std::size_t K>
  using Vector = ringfence::PolyVector<Poly, K>;
  static constexpr std::size_t k = Set::k;
  static constexpr std::size_t l = Set::l;

 public:
  using Signature = typename Dsa::Signature;

  /// For signatures on the representative `mu`.
  Forger(const typename Dsa::PublicKey& pk, const typename Dsa::SecretKey& sk, ringfence::Bytes mu)
      : mu_(mu) {
    using namespace ringfence::detail;
    std::array<std::array<Untracked<ringfence::Spectrum<Ring>>, l>, k> a_hat;
    hashes_.run(matrix_job<Ring, Auto, 24>(a_hat, pk.bytes().first(32)));
    for (std::size_t i = 0; i < k * l; ++i) {
      ringfence::NTT<Ring>::inverse(a_[i / l][i % l], a_hat[i / l][i % l].value);
    }
    s1_ = decode<typename Set::S, l>(Sk::s(sk.bytes()));
    t1_ = decode<Verbatim<10>, k>(pk.bytes().subspan(32));
  }

  /// Right in everything but perhaps the norm of z: its first coefficient is `target`, and all
  /// others are within the bound.
  Signature with_first_z(std::int32_t target) { return search(1, 1 << Set::d, target); }

  /// Made with no secret, for a verifier that multiplies c·t1 by `factor` in place of 2^d.
  Signature for_factor(int factor) { return search(0, factor, 0); }

 private:
  template <class Coding, std::size_t K>
  static Vector<K> decode(ringfence::Bytes bytes) {
    Vector<K> v;
    for (std::size_t i = 0; i < K; ++i) {
      Pack<Coding>::decode(v[i], ringfence::detail::part<Pack<Coding>::size>(bytes, i));
    }
    return v;
  }

  Signature search(int secret_weight, int factor, std::int32_t target) {
    using namespace ringfence::detail;
    constexpr std::int32_t safe = Set::gamma1 - 2 * Set::beta - 1;
    for (;;) {
      Vector<l> y;
      for (Poly& f : y) {
        for (auto& c : f) c = static_cast<std::int32_t>(generator_() % (2 * safe)) - safe;
      }
      y[0][0] = target;
      const Vector<k> w = a_ * y;
      ByteArray<k * Round::High::size> w1;
      for (std::size_t i = 0; i < k; ++i) Round::High::encode(part<Round::High::size>(w1, i), w[i]);
      Signature signature{};
      const std::span sigma(signature);
      hashes_.run(hash_job(shake256_kind, Sigma::commitment(sigma), mu_, w1));
      Ball<Poly, Set::tau> c;
      hashes_.run(c.job(&c, Sigma::commitment(sigma)));

      const Vector<l> z = y + secret_weight * (c.value * s1_);
      if (z[0][0] != target) continue;
      const Vector<k> seen = a_ * z - factor * (c.value * t1_);
      HintRows<k> hints;
      ByteArray<k * Round::High::size> hinted;
      for (std::size_t i = 0; i < k; ++i) {
        Round::make_hints(hints[i], w[i], seen[i] - w[i]);
        Round::use_hints(part<Round::High::size>(hinted, i), seen[i], hints[i]);
      }
      if (hinted != w1 || count_hints(hints) > Set::omega) continue;
      using PackZ = Pack<typename Set::Z>;
      for (std::size_t j = 0; j < l; ++j)
        PackZ::encode(part<PackZ::size>(Sigma::z(sigma), j), z[j]);
      pack_hints<Set::omega, k>(Sigma::hints(sigma), hints);
      return signature;
    }
  }

  ringfence::Bytes mu_;
  ringfence::PolyMatrix<Poly, k, l> a_;
  Vector<l> s1_;
  Vector<k> t1_;
  ringfence::detail::HashQueue<ringfence::Keccak<>> hashes_;
  std::mt19937_64 generator_{1};
};

}  // namespace test
