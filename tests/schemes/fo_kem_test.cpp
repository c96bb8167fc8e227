// The Fujisaki–Okamoto wrapper, on the library's schemes and on a user's own.
#include "compiled/encryption.hpp"
#include "support/glitch.hpp"
#include "support/schemes.hpp"

namespace fo_kem_test {

using namespace test;

template <class Pke>
using FoKem = compiled::Kem<rf::FoKem<Pke>>;

Buffer rejection_key(rf::Bytes sk, rf::Bytes ciphertext) {
  Buffer key(32);
  rf::Shake256::hash(key, join(sk.last(32), ciphertext));
  return key;
}

/// A scheme that shares no code with the library's, hides nothing, and can be made to misbehave.
struct Mock {
  struct PublicKey {
    static constexpr std::size_t size = 4;
    Status load(rf::Bytes in) {
      std::ranges::copy(in, encoding.begin());
      return Status::ok;
    }
    rf::Bytes bytes() const { return encoding; }
    std::array<std::uint8_t, size> encoding{};
  };
  using SecretKey = PublicKey;
  using Message = std::array<std::uint8_t, 16>;
  using Ciphertext = Message;

  static Status generate(PublicKey& pk, SecretKey& /*sk*/, auto& random) {
    return rf::draw(pk.encoding, random);
  }
  static Status encrypt(Ciphertext& c, const Message& m, const PublicKey& /*pk*/,
                        auto& /*random*/) {
    c = m;
    return encrypted;
  }
  static Status decrypt(Message& m, const Ciphertext& c, const SecretKey& /*sk*/) {
    m = c;
    return decrypted;
  }
  static inline Status encrypted = Status::ok;
  static inline Status decrypted = Status::ok;
};

template <class Kem>
struct Exchange : KeyPair<Kem> {
  Exchange() { REQUIRE(Kem::encapsulate(ciphertext, secret, this->pk, Seeded(2)) == Status::ok); }
  Buffer decapsulated(rf::Bytes c) const {
    rf::SharedSecret out;
    REQUIRE(Kem::decapsulate(out, c, this->sk) == Status::ok);
    return join(out.bytes());
  }
  typename Kem::Ciphertext ciphertext;
  rf::SharedSecret secret;
};

template <class Pke>
void require_definition(const char* digest) {
  const Exchange<FoKem<Pke>> sent;
  const Buffer seed = Seeded(1).bytes(64);
  typename Pke::PublicKey pk;
  typename Pke::SecretKey sk;
  REQUIRE(compiled::Pke<Pke>::generate(pk, sk, rf::SeededRandom(std::span(seed).first(32))) ==
          Status::ok);
  const auto h = rf::Sha3_256::hash(pk.bytes());
  CHECK((join(sent.pk.bytes()) == join(pk.bytes())));
  CHECK((join(sent.sk.bytes()) == join(sk.bytes(), pk.bytes(), h, std::span(seed).last(32))));

  typename Pke::Message m;
  Seeded random(2);
  for (auto& digit : m) {
    do {
      digit = static_cast<std::uint8_t>(random() % std::bit_ceil(Pke::message_modulus));
    } while (std::cmp_greater_equal(digit, Pke::message_modulus));
  }
  const auto g = rf::Sha3_512::hash(join(m, h));
  typename Pke::Ciphertext c;
  REQUIRE(compiled::Pke<Pke>::encrypt(c, m, pk, rf::SeededRandom(std::span(g).last(32))) ==
          Status::ok);
  CHECK((c == sent.ciphertext));
  CHECK(join(sent.secret.bytes()) == join(std::span(g).first(32)));
  CHECK(sent.decapsulated(c) == join(sent.secret.bytes()));
  CHECK(hex(rf::Sha3_256::hash(join(sent.sk.bytes(), c, sent.secret.bytes()))) == digest);
}

template <class Pke>
void require_rejection(std::size_t stride) {
  const Exchange<FoKem<Pke>> sent;
  for (std::size_t back = 0; back < sent.ciphertext.size(); back += stride) {
    for (const unsigned flip : {0x01U, 0x80U}) {
      Buffer c = join(sent.ciphertext);
      c[c.size() - 1 - back] ^= static_cast<std::uint8_t>(flip);
      REQUIRE(sent.decapsulated(c) == rejection_key(sent.sk.bytes(), c));
    }
  }
  const Buffer out_of_range(sent.ciphertext.size(), 0xFF);
  CHECK(sent.decapsulated(out_of_range) == rejection_key(sent.sk.bytes(), out_of_range));
}

TEST_CASE("FoKem follows its definition, and known answers pin it") {
  require_definition<rf::Lwe640>(
      "41e10c79c0f558cfc3e4740af4c6dfdad56d0325d736ca5770a958125d40cace");
  require_definition<rf::Mlwe768>(
      "2b417563f969ef9f8b0f3c1e1b34560ca387f19d15eeeb1d7bbca23f5f537323");
  require_definition<rf::MlwrP3>(
      "1e19ae6417ef38b960afaca1f3bc7cf662f218fe08ff882c9ed1a295ef060fe5");
}

TEST_CASE("altering any ciphertext byte under FoKem gives the rejection key") {
  require_rejection<rf::Lwe640>(rounds(401, 1));
  require_rejection<rf::Mlwe768>(1);
  require_rejection<rf::MlwrP3>(1);
}

TEST_CASE("validate sees damage in a FoKem key, but for z") {
  require_validation<FoKem<rf::Lwe640>>(FoKem<rf::Lwe640>::SecretKey::size - 32, 701);
  require_validation<FoKem<rf::Mlwe768>>(FoKem<rf::Mlwe768>::SecretKey::size - 32, 3);
  require_validation<FoKem<rf::MlwrP3>>(FoKem<rf::MlwrP3>::SecretKey::size - 32, 3);
}

TEST_CASE("FoKem takes a user's scheme, hides its refusals and passes on its faults") {
  using Kem = rf::FoKem<Mock>;
  for (Status* verdict : {&Mock::decrypted, &Mock::encrypted}) {
    Exchange<Kem> sent;
    CHECK(sent.decapsulated(sent.ciphertext) == join(sent.secret.bytes()));
    *verdict = Status::out_of_range;  // even though encrypting again gives the same
    CHECK(sent.decapsulated(sent.ciphertext) == rejection_key(sent.sk.bytes(), sent.ciphertext));
    *verdict = Status::fault_detected;
    CHECK(Kem::decapsulate(sent.secret, sent.ciphertext, sent.sk) == Status::fault_detected);
    CHECK(all_zero(sent.secret.bytes()));
    *verdict = Status::ok;
  }
}

/// A core that relies on the initial value of a member, and spoils it.
struct Counting {
  static constexpr std::size_t public_size = 1, secret_size = 1, seed_size = 32;
  static constexpr std::size_t ciphertext_size = 16, message_size = 16;

  Status generate(rf::MutableBytes pk, rf::MutableBytes sk, rf::Bytes /*seed*/) {
    pk[0] = sk[0] = next++;
    return Status::ok;
  }
  Status encrypt(rf::MutableBytes c, rf::Bytes /*m*/, rf::Bytes /*pk*/, rf::Bytes /*coins*/) {
    std::ranges::fill(c, next++);
    return Status::ok;
  }
  Status decrypt(rf::MutableBytes m, rf::Bytes c, rf::Bytes sk) { return encrypt(m, c, sk, {}); }

  std::uint8_t next = 77;
};

TEST_CASE("each call of a BasicPke constructs a core of its own") {
  using Pke = rf::BasicPke<Counting>;
  const KeyPair<Pke> keys;
  Pke::Message m{};
  Pke::Ciphertext c{};
  REQUIRE(Pke::encrypt(c, m, keys.pk, Seeded()) == Status::ok);
  REQUIRE(Pke::decrypt(m, c, keys.sk) == Status::ok);
  CHECK(join(keys.pk.bytes(), keys.sk.bytes(), c, m) == Buffer(34, 77));
}

TEST_CASE("FoKem refuses wrong lengths, unusable keys and broken random sources") {
  using Kem = FoKem<rf::Mlwe768>;
  STATIC_REQUIRE(std::same_as<Kem::SecretKey, rf::FoKem<rf::checked::Mlwe768>::SecretKey>);
  const Exchange<Kem> good;
  const auto refused = [](Status expected, auto call) {
    Exchange<Kem> x;
    CHECK(call(x) == expected);
    CHECK(all_zero(x.secret.bytes()));
  };
  Buffer longer(sizeof(Kem::Ciphertext) + 1, 1);
  refused(Status::wrong_length, [&](auto& x) { return Kem::decapsulate(x.secret, longer, x.sk); });
  refused(Status::wrong_length,
          [&](auto& x) { return Kem::encapsulate(longer, x.secret, x.pk, Seeded()); });
  CHECK(all_zero(longer));
  refused(Status::key_not_set,
          [](auto& x) { return Kem::decapsulate(x.secret, x.ciphertext, {}); });
  refused(Status::key_not_set,
          [](auto& x) { return Kem::encapsulate(x.ciphertext, x.secret, {}, Seeded()); });
  for (const Buffer& bytes : {Buffer(100), Buffer(100000, 0xFF)}) {  // it runs dry, or is stuck
    refused(Status::random_failure,
            [&](auto& x) { return Kem::encapsulate(x.ciphertext, x.secret, x.pk, Replay(bytes)); });
  }

  Kem::PublicKey pk;
  Kem::SecretKey sk;
  CHECK(Kem::public_key(pk, sk) == Status::key_not_set);
  CHECK(Kem::from_seed(pk, sk, Buffer(63)) == Status::wrong_length);
  CHECK(pk.load(Buffer(pk.size, 0xFF)) == Status::invalid_key);
  for (const std::size_t at : {std::size_t{0}, rf::Mlwe768::SecretKey::size, sk.size - 33}) {
    Buffer bytes = join(good.sk.bytes());
    bytes[at] = at == 0 ? 0xFF : static_cast<std::uint8_t>(~bytes[at]);
    CHECK(sk.load(bytes) == Status::invalid_key);
  }
  REQUIRE(sk.load(good.sk.bytes()) == Status::ok);
  REQUIRE(Kem::public_key(pk, sk) == Status::ok);
  CHECK((pk == good.pk));
}

TEST_CASE("a glitch under a checked FoKem is a fault, not a rejection") {
  using Kem = FoKem<GlitchingMlwr>;
  Glitch::disarm();
  const Exchange<Kem> sent;
  glitch_every_call([&](bool fault) {
    rf::SharedSecret secret;
    REQUIRE(Kem::decapsulate(secret, sent.ciphertext, sent.sk) ==
            (fault ? Status::fault_detected : Status::ok));
    REQUIRE((fault ? all_zero(secret.bytes()) : secret == sent.secret));
  });
}

}  // namespace fo_kem_test
