#include "compiled/nttru.hpp"
#include "support/glitch.hpp"

namespace masked_nttru_test {

using Ring = rf::NttruRing;

template <class Suite, class Engine = rf::NTT<Ring>>
struct Exchange {
  using Plain = compiled::Nttru<Suite>;
  using Masked = compiled::MaskedNttru<Suite, Engine>;

  Exchange() {
    REQUIRE(Plain::generate(pk, plain, random) == Status::ok);
    REQUIRE(sk.load(plain.bytes(), random) == Status::ok);
    REQUIRE(Masked::encapsulate(c, sent, pk, random) == Status::ok);
  }

  /// Decapsulates over an old secret, and checks what is left there.
  Status attempt(rf::Bytes ciphertext, auto&& source) {
    rf::SharedSecret received;
    rf::detail::KeyAccess::secret(received).fill(0xA5);
    const Status status = Masked::decapsulate(received, ciphertext, sk, source);
    REQUIRE((status == Status::ok ? received == sent : test::all_zero(received.bytes())));
    return status;
  }
  Status attempt(rf::Bytes ciphertext) { return attempt(ciphertext, random); }

  rf::Spectrum<Ring> key_share(std::size_t s) {
    return rf::masked::detail::share(rf::detail::KeyAccess::content(sk).f, s);
  }

  test::Seeded random;
  typename Plain::PublicKey pk;
  typename Plain::SecretKey plain;
  typename Masked::SecretKey sk;
  typename Plain::Ciphertext c;
  rf::SharedSecret sent;
};

/// Spoils the bytes of call number `last` and fails, and would work again afterwards.
struct FailsOnce {
  bool fill(rf::MutableBytes out) {
    if (++calls != last) return random.fill(out);
    std::ranges::fill(out.first(out.size() / 2), 0);
    return false;
  }
  std::size_t last;
  std::size_t calls = 0;
  test::Seeded random{7};
};

#define SUITE_TEST(name) TEMPLATE_TEST_CASE(name, "", rf::suite::Sha2Aes, rf::suite::Sha3Shake)

BACKEND_TEST("masked NTTRU: the known answers") {
  NEED_VECTORS();
  const auto check = []<class Suite>(const char* file, Suite) {
    using Kem = compiled::MaskedNttru<Suite>;
    test::Seeded random;
    for (const std::string_view kind : {"accept", "reject"}) {
      for (const auto& record : test::records(file, "kind", std::string(kind))) {
        INFO(file << ", record " << record.text("id"));
        typename Kem::SecretKey sk;
        rf::SharedSecret secret;
        REQUIRE(sk.load(record.bytes("sk"), random) == Status::ok);
        CHECK(Kem::decapsulate(secret, record.bytes("ct"), sk, random) ==
              (kind == "accept" ? Status::ok : Status::invalid_ciphertext));
        CHECK(test::hex(secret.bytes()) == record.text("ss"));
      }
    }
  };
  check("nttru.txt", rf::suite::Sha2Aes{});
  check("nttru-sha3.txt", rf::suite::Sha3Shake{});
}

SUITE_TEST("masked NTTRU: it agrees with the plain scheme, and refreshes the key each time") {
  Exchange<TestType> x;
  for (std::size_t i = 0; i < test::rounds(20, 20000); ++i) {
    REQUIRE(decltype(x)::Plain::encapsulate(x.c, x.sent, x.pk, x.random) == Status::ok);
    const std::array before{x.key_share(0), x.key_share(1)};
    REQUIRE(x.attempt(x.c) == Status::ok);
    REQUIRE_FALSE((x.key_share(0) == before[0] || x.key_share(1) == before[1]));
  }
}

SUITE_TEST("masked NTTRU: every altered byte is rejected, and so is q added to an entry") {
  Exchange<TestType> x;
  for (std::size_t i = 0; i < x.c.size(); ++i) {
    auto altered = x.c;
    altered[i] ^= static_cast<std::uint8_t>(1U << (i / 32 % 8));
    REQUIRE(x.attempt(altered) == Status::invalid_ciphertext);
  }
  // The low 13 bits of each of the first 16 words are an entry.
  std::size_t found = 0;
  while (found < 3) {
    REQUIRE(decltype(x)::Plain::encapsulate(x.c, x.sent, x.pk, x.random) == Status::ok);
    for (std::size_t j = 0; j < 16; ++j) {
      auto altered = x.c;
      const auto word = std::span(altered).subspan(2 * j);
      const std::uint32_t entry = test::field(word, 13, 0) + 7681;
      if (entry >= 8192) continue;
      test::set_field(word, 13, 0, entry);
      REQUIRE(x.attempt(altered) == Status::invalid_ciphertext);
      ++found;
    }
  }
  CHECK(x.attempt(x.c) == Status::ok);
}

SUITE_TEST("masked NTTRU: a source that fails at any call stops the work and spares the key") {
  Exchange<TestType> x;
  FailsOnce counter{0};
  REQUIRE(x.attempt(x.c, counter) == Status::ok);
  REQUIRE(counter.calls > 40);
  for (std::size_t call = 1; call <= counter.calls; ++call) {
    FailsOnce source{call};
    REQUIRE(x.attempt(x.c, source) == Status::random_failure);
    REQUIRE(source.calls == call);
    REQUIRE(x.attempt(x.c) == Status::ok);
  }
}

TEST_CASE("masked NTTRU: without masks the key never reaches the engine") {
  Exchange<rf::suite::Sha3Shake, test::CheckedGlitching<Ring>> x;
  test::Glitch::disarm();
  CHECK(x.attempt(x.c, FailsOnce{1}) == Status::random_failure);
  CHECK(test::Glitch::calls == 0);
}

TEST_CASE("masked NTTRU: a checked engine catches a fault in either share") {
  Exchange<rf::suite::Sha3Shake, test::CheckedGlitching<Ring>> x;
  const std::size_t calls = test::glitch_every_call(
      [&](bool fault) { CHECK(x.attempt(x.c) == (fault ? Status::fault_detected : Status::ok)); });
  CHECK(calls == 10);
  CHECK(x.attempt(x.c) == Status::ok);
}

TEST_CASE("masked NTTRU: keys are generated, moved and refused like the others") {
  using Kem = compiled::MaskedNttru<rf::suite::Sha3Shake>;
  Exchange<rf::suite::Sha3Shake> x;
  CHECK(x.attempt(std::span(x.c).first(1247)) == Status::wrong_length);

  Kem::SecretKey moved = std::move(x.sk);
  Kem::PublicKey pk;
  CHECK(x.attempt(x.c) == Status::key_not_set);
  CHECK(Kem::public_key(pk, x.sk) == Status::key_not_set);
  x.sk = std::move(moved);
  CHECK(x.attempt(x.c) == Status::ok);
  CHECK(Kem::public_key(pk, x.sk) == Status::ok);
  CHECK(pk == x.pk);

  const auto refused = [&](rf::Bytes encoding, auto&& source) {
    REQUIRE(x.sk.load(x.plain.bytes(), x.random) == Status::ok);
    const Status status = x.sk.load(encoding, source);
    CHECK_FALSE(x.sk.is_set());
    CHECK(x.key_share(1) == rf::Spectrum<Ring>{});
    return status;
  };
  CHECK(refused(x.plain.bytes().first(2495), x.random) == Status::wrong_length);
  CHECK(refused(x.plain.bytes(), FailsOnce{2}) == Status::random_failure);
  for (const std::size_t at : {0U, 1248U}) {
    auto encoding = test::join(x.plain.bytes());
    encoding[at] = encoding[at + 1] = 0xFF;
    CHECK(refused(encoding, x.random) == Status::invalid_key);
  }

  CHECK(Kem::generate(x.pk, x.sk, FailsOnce{2}) == Status::random_failure);
  CHECK_FALSE((x.pk.is_set() || x.sk.is_set()));
  REQUIRE(Kem::generate(x.pk, x.sk, x.random) == Status::ok);
  REQUIRE(Kem::encapsulate(x.c, x.sent, x.pk, x.random) == Status::ok);
  CHECK(x.attempt(x.c, rf::SystemRandom{}) == Status::ok);
}

}  // namespace masked_nttru_test
