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
  static constexpr auto set = ringfence::detail::ml_dsa::parameter_set<Name>();
  using Dsa = ringfence::MlDsa<Name>;
  using Auto = ringfence::backend::Auto;
  using Round = ringfence::detail::Rounding<Ring, Auto, set.gamma2>;
  template <class Coding>
  using Pack = ringfence::detail::Packing<Ring, Auto, Coding>;
  template <std::size_t K>
  using Vector = ringfence::PolyVector<Poly, K>;
  static constexpr std::size_t k = set.k;
  static constexpr std::size_t l = set.l;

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
    s1_ = decode<Offset<set.eta, set.eta>, l>(sk.bytes().subspan(128));
    t1_ = decode<Verbatim<10>, k>(pk.bytes().subspan(32));
  }

  /// Right in everything but perhaps the norm of z: its first coefficient is `target`, and all
  /// others are within the bound.
  Signature with_first_z(std::int32_t target) { return search(1, 1 << 13, target); }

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
    constexpr std::int32_t safe = set.gamma1 - 2 * set.beta - 1;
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
      const auto [c_tilde, sigma_z, sigma_h] = ml_dsa::sig_encode<set>(signature);
      hashes_.run(hash_job(shake256_kind, c_tilde, mu_, w1));
      Poly c;
      Ball<Poly, set.tau> ball{&c};
      hashes_.run(ball.job(c_tilde));

      const Vector<l> z = y + secret_weight * (c * s1_);
      if (z[0][0] != target) continue;
      const Vector<k> seen = a_ * z - factor * (c * t1_);
      HintRows<k> hints;
      ByteArray<k * Round::High::size> hinted;
      for (std::size_t i = 0; i < k; ++i) {
        Round::make_hints(hints[i], w[i], seen[i] - w[i]);
        Round::use_hints(part<Round::High::size>(hinted, i), seen[i], hints[i]);
      }
      if (hinted != w1 || count_hints(hints) > set.omega) continue;
      using PackZ = Pack<Offset<set.gamma1 - 1, set.gamma1>>;
      for (std::size_t j = 0; j < l; ++j) PackZ::encode(part<PackZ::size>(sigma_z.bytes, j), z[j]);
      pack_hints<set.omega, k>(sigma_h.bytes, hints);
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
