// ML-KEM as FIPS 203 prints it. Of the library it takes only the hashes and the ring's arithmetic.
#pragma once

#include <ringfence/ntt/product.hpp>
#include <ringfence/symmetric/sha3.hpp>

#include "support/data.hpp"

namespace test {

class ModelKem {
 public:
  /// Algorithms 13 and 16, for the seed d ‖ z.
  ModelKem(std::size_t k, rf::Bytes seed) : k_(k), eta1_(k == 2 ? 3 : 2), z_(join(seed.last(32))) {
    const Buffer both = join(rf::Sha3_512::hash(join(seed.first(32), byte(k))));
    const rf::Bytes rho = std::span(both).first(32);
    const rf::Bytes sigma = std::span(both).last(32);
    for (std::size_t i = 0; i < k; ++i) {
      t_.push_back(noise(sigma, k + i, eta1_));
      for (std::size_t j = 0; j < k; ++j) {
        a_.push_back(sample_ntt(join(rho, byte(j), byte(i))));
        t_[i] += a_.back() * noise(sigma, j, eta1_);
      }
      ek = join(ek, encode_ntt(t_[i]));
      dk = join(dk, encode_ntt(noise(sigma, i, eta1_)));
    }
    ek = join(ek, rho);
    dk = join(dk, ek, rf::Sha3_256::hash(ek), z_);
  }

  /// Algorithms 14 and 17: the secret and the ciphertext.
  std::pair<Buffer, Buffer> encapsulate(rf::Bytes m) const {
    const Buffer both = join(rf::Sha3_512::hash(join(m, rf::Sha3_256::hash(ek))));
    const rf::Bytes r = std::span(both).last(32);
    Buffer c;
    Poly v = noise(r, 2 * k_, 2);
    for (std::size_t i = 0; i < k_; ++i) {
      Poly u = noise(r, k_ + i, 2);
      for (std::size_t j = 0; j < k_; ++j) u += a_[j * k_ + i] * noise(r, j, eta1_);
      c = join(c, compress(u, k_ == 4 ? 11 : 10));
      v += t_[i] * noise(r, i, eta1_);
    }
    for (std::size_t n = 0; n < 256; ++n) v[n] += field(m, 1, n) * (q + 1) / 2;
    return {join(std::span(both).first(32)), join(c, compress(v, k_ == 4 ? 5 : 4))};
  }

  /// Line 7 of Algorithm 18.
  Buffer rejection(rf::Bytes c) const {
    Buffer secret(32);
    rf::Shake256::hash(secret, join(z_, c));
    return secret;
  }

  Buffer ek;
  Buffer dk;

 private:
  using Poly = rf::MlKemRing::Poly;
  using Ntt = rf::NTT<rf::MlKemRing>;
  static constexpr std::uint32_t q = 3329;

  static Buffer byte(std::size_t x) { return {static_cast<std::uint8_t>(x)}; }

  /// Algorithm 7, as a polynomial.
  static Poly sample_ntt(const Buffer& seed) {
    Buffer stream(1000);
    rf::Shake128::hash(stream, seed);
    Ntt::Spectrum values;
    for (std::size_t n = 0, next = 0; n < 256; ++next) {
      if (field(stream, 12, next) < q) values.set(n++, field(stream, 12, next));
    }
    Poly f;
    Ntt::inverse(f, values);
    return f;
  }

  /// Algorithm 8, on the output of the PRF.
  static Poly noise(rf::Bytes seed, std::size_t nonce, std::size_t eta) {
    Buffer stream(64 * eta);
    rf::Shake256::hash(stream, join(seed, byte(nonce)));
    Poly f;
    for (std::size_t n = 0; n < 256; ++n) {
      f[n] =
          std::popcount(field(stream, eta, 2 * n)) - std::popcount(field(stream, eta, 2 * n + 1));
    }
    return f;
  }

  static Buffer encode_ntt(const Poly& f) {
    Ntt::Spectrum values;
    Ntt::forward(values, f);
    Buffer out(384);
    for (std::size_t n = 0; n < 256; ++n) set_field(out, 12, n, values[n].value());
    return out;
  }

  static Buffer compress(const Poly& f, std::size_t bits) {
    Buffer out(32 * bits);
    for (std::size_t n = 0; n < 256; ++n) {
      set_field(out, bits, n, ((std::uint32_t{f[n].value()} << bits) + q / 2) / q);
    }
    return out;
  }

  std::size_t k_;
  std::size_t eta1_;
  Buffer z_;
  std::vector<Poly> a_, t_;
};

}  // namespace test
