// The bare encryption schemes: their formats, their secrecy, their failures and their bad input.
#include <cmath>

#include "support/glitch.hpp"
#include "support/lattice_model.hpp"

namespace encryption_test {

using namespace test;
using namespace test::model;

/// The values that one symbol of a message takes: a digit, or for Module-LWR a bit.
std::int64_t alphabet(const AnyPke& pke) {
  return std::holds_alternative<LweSet>(pke.set) ? pke.modulus : 2;
}
Integers symbols(const AnyPke& pke, const Buffer& message) {
  return unpacked(message, std::holds_alternative<LweSet>(pke.set) ? 256 : 2);
}

/// Counts right guesses.
struct Score {
  void add(const Integers& guess, const Integers& truth) {
    for (std::size_t i = 0; i < truth.size(); ++i) right += guess.at(i) == truth[i] ? 1 : 0;
    total += static_cast<double>(truth.size());
  }
  bool is_chance(std::int64_t values) const {
    const double p = 1 / static_cast<double>(values);
    return total > 0 && std::abs(right - p * total) < 4.5 * std::sqrt(total * p * (1 - p));
  }
  double right = 0, total = 0;
};

/// Decryption of the ciphertext's last part, as if it had no mask.
Integers threshold(const LweSet& set, rf::Bytes c) {
  return each(unpacked(c.last(count(set.k * set.l * set.n) * bits_for(set.q) / 8), set.q),
              [&](std::int64_t v) { return mod(centred(v, set.q), set.p); });
}
Integers threshold(const MlwrSet& set, rf::Bytes c) {
  return rescaled(unpacked(c.last(count(set.n) * bits_for(set.t) / 8), set.t), set.t, 2);
}

/// How many values the fields of a public key, and of a secret key, may take.
std::pair<std::int64_t, std::int64_t> ranges(const LweSet& set) {
  return {set.q, 2 * set.beta + 1};
}
std::pair<std::int64_t, std::int64_t> ranges(const MlwrSet& set) {
  return {set.p, 2 * set.eta + 1};
}
auto ranges_of(const AnyPke& pke) {
  return std::visit([](const auto& set) { return ranges(set); }, pke.set);
}

BACKEND_TEST("encryption agrees with its definition, on every engine") {
  for (const auto* list : {&named_schemes(), &scheme_variants(), &noisy_schemes()}) {
    for (const AnyPke& pke : *list) {
      INFO(pke.name);
      Seeded random;
      const Buffer seed = random.bytes(pke.seed_size);
      const Buffer coins = random.bytes(32);
      const Buffer message = pke.message(random);
      Keys keys;
      REQUIRE(pke.generate(keys, seed) == Status::ok);
      const Buffer ciphertext = pke.encrypted(message, keys.pk, coins);
      std::visit(
          [&](const auto& set) {
            CHECK((pke.sizes == set.sizes()));
            CHECK((keys == generate(set, seed)));
            CHECK((ciphertext == encrypt(set, message, keys.pk, coins)));
          },
          pke.set);
      for (std::size_t i = 0; list != &noisy_schemes() && i < rounds(5, 2000); ++i) {
        const Buffer sent = pke.message(random);
        keys = pke.keys(i);
        REQUIRE(pke.decrypted(pke.encrypted(sent, keys.pk, random.bytes(32)), keys.sk) == sent);
      }
    }
  }
}

TEST_CASE("known answers pin the formats of the encryption schemes") {
  const std::map<std::string, std::string> digests{
      {"Lwe640", "15a3cd8f27ee6105ee136a6c7eb4db866c6c1fa6692900a3b3d9385194b3acd4"},
      {"Mlwe768", "9378644b335029ae2a74df0b64f885342ddc2e5fc9ef9087f77ef2cdf5f08f08"},
      {"MlwrP1", "9a17ea74c2eccf572defe376246c90cc326c7d74d5bd23207e125dc0806f5210"},
      {"MlwrP2", "db604e6748d69c2e6f125bba61a97202a0da923bd66bec2876a9c864c760906a"},
      {"MlwrP3", "4d1ad5b317e57afcb7949554bdbb0ffe9ae5d4e2eeb7427dfe3a523db2483324"},
      {"MlwrP4", "10eddb0a3207ac47dd4967228c8fb78296e73d724cd4b908caee9781cc932680"}};
  for (const AnyPke& pke : named_schemes()) {
    rf::Sha3_256 digest;
    Seeded random;
    for (std::uint64_t i = 0; i < 5; ++i) {
      const Keys keys = pke.keys(i);
      const Buffer message = pke.message(random);
      digest.absorb(join(keys.pk, keys.sk, pke.encrypted(message, keys.pk, random.bytes(32))));
    }
    CHECK(hex(digest.digest()) == digests.at(pke.name));
  }
}

TEST_CASE("a wrong key, or a threshold, recovers only what chance gives") {
  for (const AnyPke& pke : named_schemes()) {
    INFO(pke.name);
    Seeded random;
    Score right;
    Score wrong;
    Score keyless;
    for (std::size_t i = 0; i < rounds(20, 200); ++i) {
      const Keys keys = pke.keys(i);
      const Buffer message = pke.message(random);
      const Buffer c = pke.encrypted(message, keys.pk, random.bytes(32));
      const Integers truth = symbols(pke, message);
      right.add(symbols(pke, pke.decrypted(c, keys.sk)), truth);
      wrong.add(symbols(pke, pke.decrypted(c, pke.keys(i + 1000).sk)), truth);
      keyless.add(std::visit([&](const auto& set) { return threshold(set, c); }, pke.set), truth);
    }
    CHECK((right.right == right.total && !right.is_chance(alphabet(pke))));
    CHECK(wrong.is_chance(alphabet(pke)));
    CHECK(keyless.is_chance(alphabet(pke)));
  }
}

TEST_CASE("two encryptions differ, and the secret does not follow from the public seed") {
  for (const AnyPke& pke : named_schemes()) {
    INFO(pke.name);
    Seeded random;
    Buffer seed = random.bytes(pke.seed_size);
    Keys keys;
    REQUIRE(pke.generate(keys, seed) == Status::ok);
    const Buffer message = pke.message(random);
    Score same;
    same.add(unpacked(pke.encrypted(message, keys.pk, random.bytes(32)), 256),
             unpacked(pke.encrypted(message, keys.pk, random.bytes(32)), 256));
    CHECK(same.right < same.total / 20);

    const std::int64_t values = ranges_of(pke).second;
    for (const std::size_t changed : {std::size_t{32}, pke.seed_size - 1}) {
      Keys other;
      seed[changed] ^= 1;
      REQUIRE(pke.generate(other, seed) == Status::ok);
      CHECK(std::equal(keys.pk.begin(), keys.pk.begin() + 32, other.pk.begin()));
      Score agreement;
      agreement.add(unpacked(other.sk, values), unpacked(keys.sk, values));
      CHECK(agreement.is_chance(values));
    }
  }
}

TEST_CASE("Module-LWR as printed shows its message, and with scales fixed needs a transpose") {
  const MlwrSet set = rf::estimate::mlwr_p3;
  Seeded random;
  const Integers matrix_a = matrix(set, random.bytes(32));
  const Integers s = small(random.bytes(32), 0, set.k, set.n, set.eta);
  const Integers a = small(random.bytes(32), 0, set.k, set.n, set.eta);
  const Integers bits = unpacked(random.bytes(32), 2);
  const Integers b = rescaled(product(matrix_a, s, set.k, set.n), set.q, set.p);
  const Integers printed = plus(product(a, b, set.k, set.n), set.q / 2, bits);
  CHECK(rescaled(printed, set.q, 2) == bits);

  const Integers c = plus(product(a, rescaled(b, set.p, set.q), set.k, set.n), set.q / 2, bits);
  const auto score = [&](const Integers& u) {
    const Integers lifted = rescaled(rescaled(u, set.q, set.p), set.p, set.q);
    Score result;
    result.add(rescaled(plus(c, -1, product(s, lifted, set.k, set.n)), set.q, 2), bits);
    return result;
  };
  CHECK(score(product(matrix_a, a, set.k, set.n)).is_chance(2));
  CHECK(score(product(a, matrix_a, set.k, set.n)).right == 256);
}

TEST_CASE("with noisy parameters, the measured failure rate is the estimated one") {
  for (const AnyPke& pke : noisy_schemes()) {
    Seeded random;
    Score score;
    const std::size_t messages = rounds(1, 10) * (pke.name == "LWE" ? 12000 : 3000);
    for (std::size_t i = 0; i < messages; ++i) {
      const Keys keys = pke.keys(i);
      const Buffer message = pke.message(random);
      const Buffer c = pke.encrypted(message, keys.pk, random.bytes(32));
      score.add(symbols(pke, pke.decrypted(c, keys.sk)), symbols(pke, message));
    }
    // The union bound is the expected number of wrong symbols in a message.
    const double estimated = std::exp2(std::visit(
        [](const auto& set) { return set.log2_failure(rf::estimate::Method::exact); }, pke.set));
    const double measured = (score.total - score.right) / static_cast<double>(messages);
    INFO(pke.name << ": measured " << measured << ", estimated " << estimated);
    CHECK(estimated < 1);
    CHECK(std::abs(measured / estimated - 1) < 0.15);
  }
}

TEST_CASE("bad input to an encryption scheme gives a Status and wiped outputs") {
  for (const AnyPke& pke : named_schemes()) {
    INFO(pke.name);
    Seeded random;
    const Keys keys = pke.keys(1);
    const Buffer coins = random.bytes(32);
    const Buffer message = pke.message(random);
    const Buffer ciphertext = pke.encrypted(message, keys.pk, coins);
    const auto encrypting = [&](Buffer out, const Buffer& in, const Buffer& pk, const Buffer& r) {
      const Status status = pke.encrypt(out, in, pk, r);
      CHECK(all_zero(out) == (status != Status::ok));
      return status;
    };
    const auto decrypting = [&](Buffer out, const Buffer& in, const Buffer& sk) {
      const Status status = pke.decrypt(out, in, sk);
      CHECK(all_zero(out) == (status != Status::ok));
      return status;
    };

    for (const std::int64_t extra : {-1, 1}) {
      const auto resized = [&](Buffer bytes) {
        bytes.resize(count(std::ssize(bytes) + extra));
        return bytes;
      };
      CHECK(pke.load_public(resized(keys.pk)) == Status::wrong_length);
      CHECK(pke.load_secret(resized(keys.sk)) == Status::wrong_length);
      CHECK(encrypting(resized(ciphertext), message, keys.pk, coins) == Status::wrong_length);
      CHECK(encrypting(ciphertext, resized(message), keys.pk, coins) == Status::wrong_length);
      CHECK(decrypting(resized(message), ciphertext, keys.sk) == Status::wrong_length);
      CHECK(decrypting(message, resized(ciphertext), keys.sk) == Status::wrong_length);
    }
    CHECK(encrypting(ciphertext, message, {}, coins) == Status::key_not_set);
    CHECK(decrypting(message, ciphertext, {}) == Status::key_not_set);
    CHECK(encrypting(ciphertext, message, keys.pk, Buffer(31)) == Status::random_failure);
    Keys overwritten = keys;
    CHECK(pke.generate(overwritten, Buffer(pke.seed_size - 1, 1)) == Status::random_failure);
    CHECK((all_zero(overwritten.pk) && all_zero(overwritten.sk)));

    // The largest valid field passes and the next fails, from the last place back to the first.
    const auto probe = [](Buffer bytes, std::size_t from, std::size_t size, std::int64_t values,
                          Status refusal, const auto& call) {
      const std::size_t fields = 8 * size / bits_for(values);
      for (const std::size_t i : {fields - 1, fields / 2 + 5, std::size_t{0}}) {
        const auto limit = static_cast<std::uint32_t>(values);
        set_field(std::span(bytes).subspan(from), bits_for(values), i, limit);
        CHECK(call(bytes) == refusal);
        set_field(std::span(bytes).subspan(from), bits_for(values), i, limit - 1);
        CHECK(call(bytes) == Status::ok);
      }
    };
    const auto [residues, secrets] = ranges_of(pke);
    probe(keys.pk, 32, keys.pk.size() - 32, residues, Status::invalid_key, pke.load_public);
    probe(keys.sk, 0, keys.sk.size(), secrets, Status::invalid_key, pke.load_secret);
    probe(ciphertext, 0, ciphertext.size() - (pke.modulus == 256 ? 128 : 0), residues,
          Status::out_of_range, [&](const Buffer& c) { return decrypting(message, c, keys.sk); });
    for (std::size_t i = 0; pke.modulus < 256 && i < message.size(); i += 51) {
      Buffer bad = message;
      bad[i] = static_cast<std::uint8_t>(i % 2 == 0 ? pke.modulus : 255);
      CHECK(encrypting(ciphertext, bad, keys.pk, coins) == Status::out_of_range);
    }
  }
}

TEST_CASE("a glitch in any engine call of a checked encryption scheme is caught") {
  for (const AnyPke& pke : glitching_schemes()) {
    INFO(pke.name);
    Glitch::disarm();
    Seeded random;
    const Keys keys = pke.keys(1);
    const Buffer coins = random.bytes(32);
    const Buffer message = pke.message(random);
    const Buffer ciphertext = pke.encrypted(message, keys.pk, coins);
    const auto expect = [](bool fault, Status status, const Buffer& out, const Buffer& good) {
      REQUIRE(status == (fault ? Status::fault_detected : Status::ok));
      REQUIRE((out == (fault ? Buffer(good.size()) : good)));
    };
    glitch_every_call([&](bool fault) {
      Keys made;
      const Status status = pke.generate(made, Seeded(1).bytes(pke.seed_size));
      expect(fault, status, join(made.pk, made.sk), join(keys.pk, keys.sk));
    });
    glitch_every_call([&](bool fault) {
      Buffer out(ciphertext.size(), 1);
      expect(fault, pke.encrypt(out, message, keys.pk, coins), out, ciphertext);
    });
    glitch_every_call([&](bool fault) {
      Buffer out(message.size(), 1);
      expect(fault, pke.decrypt(out, ciphertext, keys.sk), out, message);
    });
  }
}

}  // namespace encryption_test
