// The answers of the self-tests, derived from the models. It uses nothing of schemes/.
#pragma once

#include "support/ml_dsa_model.hpp"
#include "support/ml_kem_model.hpp"

namespace test::derived {

using Inputs = std::linear_congruential_engine<std::uint32_t, 1'664'525, 1'013'904'223, 0>;

inline Buffer draw(Inputs& inputs, std::size_t size) {
  Buffer bytes(size);
  for (auto& byte : bytes) byte = static_cast<std::uint8_t>(inputs() >> 24);
  return bytes;
}

/// FNV-1a, which takes a status as one symbol.
struct Digest {
  Digest& operator<<(Status status) {
    value = (value ^ static_cast<std::uint32_t>(status)) * 1'099'511'628'211;
    return *this;
  }
  Digest& operator<<(const Buffer& bytes) {
    for (const std::uint8_t byte : bytes) *this << static_cast<Status>(byte);
    return *this;
  }
  std::uint64_t value = 14'695'981'039'346'656'037U;
};

inline std::uint64_t of_kem(std::size_t k) {
  Inputs inputs(0);
  const ModelKem kem(k, draw(inputs, 64));
  auto [secret, ciphertext] = kem.encapsulate(draw(inputs, 32));
  Digest digest;
  digest << Status::ok << kem.ek << kem.dk << Status::ok << ciphertext << secret;
  ciphertext[0] ^= 1;
  return (digest << Status::ok << secret << Status::ok << kem.rejection(ciphertext)).value;
}

inline std::uint64_t of_verification() {
  return (Digest() << Status::ok << Status::ok << Status::invalid_signature).value;
}

/// What ML-DSA needs beside signing, on the matrix of one ρ.
class Dsa : ModelSigner {
 public:
  struct Signing {
    std::uint32_t seed;
    std::uint64_t digest_of_keys, digest;
  };
  struct Weak {
    std::uint32_t seed;
    Buffer c_tilde, hints;
  };

  /// For the first seed whose first attempt is rejected, and whose second is not.
  static Signing signing(int name) {
    const Set set = set_of(name);
    for (std::uint32_t seed = 0;; ++seed) {
      Inputs inputs(seed);
      const Buffer seeds = h(join(draw(inputs, 32), two_bytes(set.k + 256 * set.l)), 128);
      const auto [pk, sk] = Dsa(name, seeds).keys(seeds);
      const Buffer rnd = draw(inputs, 32);
      const ModelSigner signer(name, sk);
      if (signer.attempt(mu(pk), 0, rnd).accepted()) continue;
      const Attempt second = signer.attempt(mu(pk), 1, rnd);
      if (!second.accepted()) continue;
      Digest digest;
      const std::uint64_t of_keys = (digest << Status::ok << pk << sk).value;
      digest << Status::ok << second.signature << Status::ok << pk << sk;
      return {seed, of_keys, (digest << Status::ok << Status::invalid_signature).value};
    }
  }

  /// For the first seed that gives a valid signature.
  static Weak weak(int name) {
    for (std::uint32_t seed = 0;; ++seed) {
      Inputs inputs(seed);
      const Buffer key = draw(inputs, 32 + 320 * set_of(name).k);
      Weak signature{seed, {}, {}};
      if (Dsa(name, key).complete(signature, key, inputs)) return signature;
    }
  }

 private:
  /// Only the first 32 bytes matter, and the others are more than any secret key has.
  Dsa(int name, rf::Bytes rho) : ModelSigner(name, join(rho.first(32), Buffer(5000))) {}

  static Buffer mu(const Buffer& pk) {
    const std::string context_and_message = "self-testringfence";
    return h(join(h(pk, 64), Buffer{0, 9},
                  Buffer(context_and_message.begin(), context_and_message.end())),
             64);
  }

  Poly row_times(std::size_t i, const std::vector<Poly>& v) const {
    Poly sum;
    for (std::size_t j = 0; j < set_.l; ++j) sum += a_[i * set_.l + j] * v[j];
    return sum;
  }

  /// Algorithm 6 from line 4 on, given ρ ‖ ρ′ ‖ K.
  std::pair<Buffer, Buffer> keys(rf::Bytes seeds) const {
    std::vector<Poly> s(set_.l + set_.k);
    Buffer packed;
    for (std::size_t r = 0; r < s.size(); ++r) {
      const Buffer stream = h(join(seeds.subspan(32, 64), two_bytes(r)), 500);
      for (std::size_t n = 0, next = 0; n < 256; ++next) {
        const auto b = static_cast<int>(field(stream, 4, next));
        if (b < (set_.eta == 2 ? 15 : 9)) s[r][n++] = set_.eta - b % (2 * set_.eta + 1);
      }
      append(packed, bitlen(2 * set_.eta),
             [&](std::size_t n) { return set_.eta - s[r][n].centered(); });
    }
    Buffer pk = join(seeds.first(32));
    for (std::size_t i = 0; i < set_.k; ++i) {
      const Poly t = row_times(i, s) + s[set_.l + i];
      const auto t1 = [&](std::size_t n) { return (t[n].value() + 4095) / 8192; };
      append(pk, 10, t1);
      append(packed, 13, [&](std::size_t n) { return 4096 + 8192 * t1(n) - t[n].value(); });
    }
    return {pk, join(seeds.first(32), seeds.last(32), h(pk, 64), packed)};
  }

  /// Takes z from the inputs, commits to A·z, and has the hints undo c·t1·2^d.
  bool complete(Weak& out, rf::Bytes key, Inputs& inputs) const {
    const std::size_t z_size = 32 * bitlen(2 * set_.gamma1 - 1);
    draw(inputs, set_.lambda / 4);
    std::vector<Poly> z;
    for (std::size_t j = 0; j < set_.l; ++j) {
      z.push_back(bit_unpack(draw(inputs, z_size), set_.gamma1 - 1, set_.gamma1));
      for (const auto x : z[j]) {
        if (std::abs(x.centered()) >= set_.gamma1 - static_cast<int>(set_.tau) * set_.eta)
          return false;
      }
    }
    Buffer pk = join(key.first(32));
    Buffer w1;
    std::vector<Poly> w, t(set_.k);
    for (std::size_t i = 0; i < set_.k; ++i) {
      append(pk, 10, [&](std::size_t n) {
        const std::uint32_t bit = field(key.subspan(32 + 320 * i + n / 4 * 5), 1, 3 - n % 4);
        const std::uint32_t t1 = (bit * 1023) ^ (n % 64 == 0 ? 1 : 0);
        t[i][n] = t1 << 13;
        return t1;
      });
      w.push_back(row_times(i, z));
      append(w1, set_.k == 4 ? 6 : 4, [&](std::size_t n) { return decompose(w[i][n]).first; });
    }
    out.c_tilde = h(join(mu(pk), w1), set_.lambda / 4);
    Buffer counts;
    for (std::size_t i = 0; i < set_.k; ++i) {
      const Poly approximate = w[i] - sample_in_ball(out.c_tilde) * t[i];
      for (std::size_t n = 0; n < 256; ++n) {
        if (decompose(approximate[n]).first == decompose(w[i][n]).first) continue;
        out.hints.push_back(static_cast<std::uint8_t>(n));
      }
      counts.push_back(static_cast<std::uint8_t>(out.hints.size()));
    }
    out.hints.resize(set_.omega);
    out.hints = join(out.hints, counts);
    return counts.back() <= set_.omega;
  }
};

}  // namespace test::derived
