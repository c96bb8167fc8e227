// ML-DSA's signing as FIPS 204 prints it, with every test of an attempt kept in view. Of the
// library it takes only SHAKE and the ring's arithmetic.
#pragma once

#include <optional>

#include <ringfence/ntt/product.hpp>
#include <ringfence/symmetric/sha3.hpp>

#include "support/data.hpp"

namespace test {

/// Why Algorithm 7 rejects an attempt.
enum Reason : std::size_t { z_too_large, r0_too_large, ct0_too_large, too_many_hints };

class ModelSigner {
 public:
  using Poly = rf::MlDsaRing::Poly;
  using Ntt = rf::NTT<rf::MlDsaRing>;

  /// Table 1.
  struct Set {
    std::size_t k, l, tau, lambda, omega;
    int eta, gamma1, gamma2;
  };
  static constexpr int q = 8380417;
  static constexpr Set set_of(int name) {
    return name == 44   ? Set{4, 4, 39, 128, 80, 2, 1 << 17, (q - 1) / 88}
           : name == 65 ? Set{6, 5, 49, 192, 55, 4, 1 << 19, (q - 1) / 32}
                        : Set{8, 7, 60, 256, 75, 2, 1 << 19, (q - 1) / 32};
  }

  struct Attempt {
    bool accepted() const { return std::ranges::max(excess) < 0; }

    /// For each `Reason`, how far past the least value that is rejected.
    std::array<int, 4> excess;
    Poly c;
    Buffer signature;  ///< if it is accepted
  };

  /// Lines 1 to 5.
  ModelSigner(int name, rf::Bytes sk) : set_(set_of(name)), key_(join(sk.subspan(32, 32))) {
    const rf::Bytes s = sk.subspan(128);
    const rf::Bytes t0 = sk.last(416 * set_.k);
    for (std::size_t i = 0; i < set_.l + set_.k; ++i) {
      s_.push_back(bit_unpack(s.subspan(32 * bitlen(2 * set_.eta) * i), set_.eta, set_.eta));
    }
    for (std::size_t i = 0; i < set_.k; ++i) {
      t0_.push_back(bit_unpack(t0.subspan(416 * i), 4095, 4096));
      for (std::size_t j = 0; j < set_.l; ++j) a_.push_back(rej_ntt_poly(sk.first(32), i, j));
    }
  }

  /// The deterministic signature of the representative `mu`.
  Buffer sign(rf::Bytes mu) const {
    for (std::size_t number = 0;; ++number) {
      if (const Attempt tried = attempt(mu, number); tried.accepted()) return tried.signature;
    }
  }

  /// A signature with z = 0, no hints, and the c̃ of this encoded `w1`.
  Buffer commit_to(rf::Bytes mu, rf::Bytes w1) const {
    Buffer signature = h(join(mu, w1), set_.lambda / 4);
    for (std::size_t j = 0; j < set_.l; ++j) {
      append(signature, bitlen(2 * set_.gamma1 - 1), [&](std::size_t) { return set_.gamma1; });
    }
    return join(signature, Buffer(set_.omega + set_.k));
  }
  std::size_t w1_size() const { return 32 * set_.k * bitlen((q - 1) / (2 * set_.gamma2) - 1); }

  /// If set, challenges come from this and not from c̃, as a faulty verifier's might.
  std::optional<Buffer> challenge_seed;

  /// Line 7, and one pass through lines 11 to 33.
  Attempt attempt(rf::Bytes mu, std::size_t number, const Buffer& rnd = Buffer(32)) const {
    const auto& [k, l, tau, lambda, omega, eta, gamma1, gamma2] = set_;
    const Buffer seed = h(join(key_, rnd, mu), 64);
    std::vector<Poly> y(l);
    std::vector<Poly> w(k);
    Buffer w1;
    for (std::size_t j = 0; j < l; ++j) {
      y[j] = bit_unpack(h(join(seed, two_bytes(number * l + j)), 640), gamma1 - 1, gamma1);
    }
    for (std::size_t i = 0; i < k; ++i) {
      for (std::size_t j = 0; j < l; ++j) w[i] += a_[i * l + j] * y[j];
      append(w1, bitlen((q - 1) / (2 * gamma2) - 1),
             [&](std::size_t n) { return decompose(w[i][n]).first; });
    }
    Buffer signature = h(join(mu, w1), lambda / 4);
    const Poly c = sample_in_ball(challenge_seed.value_or(signature));

    std::array<int, 4> most{};
    const auto include = [&](Reason reason, int x) { most[reason] = std::max(most[reason], x); };
    for (std::size_t j = 0; j < l; ++j) {
      const Poly z = y[j] + c * s_[j];
      for (const auto x : z) include(z_too_large, std::abs(x.centered()));
      append(signature, bitlen(2 * set_.gamma1 - 1),
             [&](std::size_t n) { return set_.gamma1 - z[n].centered(); });
    }
    Buffer positions;
    Buffer counts;
    for (std::size_t i = 0; i < k; ++i) {
      const Poly r = w[i] - c * s_[l + i];
      const Poly ct0 = c * t0_[i];
      for (std::size_t n = 0; n < 256; ++n) {
        include(r0_too_large, std::abs(decompose(r[n]).second));
        include(ct0_too_large, std::abs(ct0[n].centered()));
        const bool hint = decompose(r[n] + ct0[n]).first != decompose(r[n]).first;
        if (hint) positions.push_back(static_cast<std::uint8_t>(n));
      }
      counts.push_back(static_cast<std::uint8_t>(positions.size()));
    }
    const int beta = static_cast<int>(tau) * eta;
    const int extra_hints = static_cast<int>(positions.size()) - static_cast<int>(omega);
    positions.resize(omega);
    return {{most[z_too_large] - (gamma1 - beta), most[r0_too_large] - (gamma2 - beta),
             most[ct0_too_large] - gamma2, extra_hints - 1},
            c,
            join(signature, positions, counts)};
  }

 protected:
  static std::size_t bitlen(int x) { return std::bit_width(static_cast<std::size_t>(x)); }
  static Buffer two_bytes(std::size_t x) {
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(x >> 8)};
  }
  static Buffer h(rf::Bytes input, std::size_t size) {
    Buffer out(size);
    rf::Shake256::hash(out, input);
    return out;
  }

  /// Adds 256 fields to `bytes`.
  static void append(Buffer& bytes, std::size_t bits, auto value) {
    bytes.resize(bytes.size() + 32 * bits);
    for (std::size_t n = 0; n < 256; ++n) {
      set_field(std::span(bytes).last(32 * bits), bits, n, static_cast<std::uint32_t>(value(n)));
    }
  }

  /// Algorithm 19.
  static Poly bit_unpack(rf::Bytes bytes, int a, int b) {
    Poly f;
    for (std::size_t n = 0; n < 256; ++n) f[n] = b - std::int64_t{field(bytes, bitlen(a + b), n)};
    return f;
  }

  /// Algorithm 29.
  Poly sample_in_ball(rf::Bytes seed) const {
    const Buffer stream = h(seed, 1000);
    Poly c;
    for (std::size_t i = 256 - set_.tau, next = 8; i < 256; ++i) {
      while (stream.at(next) > i) ++next;
      c[i] = c[stream[next]];
      c[stream[next++]] = field(stream, 1, i + set_.tau - 256) == 0 ? 1 : -1;
    }
    return c;
  }

  /// Algorithm 30, as a polynomial.
  static Poly rej_ntt_poly(rf::Bytes rho, std::size_t row, std::size_t column) {
    Buffer stream(1000);
    rf::Shake128::hash(stream, join(rho, two_bytes(256 * row + column)));
    Ntt::Spectrum a_hat;
    for (std::size_t n = 0, next = 0; n < 256; ++next) {
      const std::uint32_t x = field(stream, 24, next) % (1 << 23);
      if (x < q) a_hat.set(n++, x);
    }
    Poly a;
    Ntt::inverse(a, a_hat);
    return a;
  }

  /// Algorithm 36.
  std::pair<int, int> decompose(Poly::Coefficient residue) const {
    const auto r = static_cast<int>(residue.value());
    int r0 = r % (2 * set_.gamma2);
    if (r0 > set_.gamma2) r0 -= 2 * set_.gamma2;
    if (r - r0 == q - 1) return {0, r0 - 1};
    return {(r - r0) / (2 * set_.gamma2), r0};
  }

  Set set_;
  Buffer key_;
  std::vector<Poly> a_, s_, t0_;
};

}  // namespace test
