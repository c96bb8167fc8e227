// The hybrids of ML-KEM and X25519, and HPKE.
#include <ringfence/hybrid.hpp>

#include "expect.hpp"

namespace {

namespace hpke = rf::hpke;
using Buffer = std::vector<std::uint8_t>;

template <class Kem, class Plain>
constexpr bool shares_keys =
    !std::same_as<Kem, Plain> && std::same_as<typename Kem::PublicKey, typename Plain::PublicKey> &&
    std::same_as<typename Kem::SecretKey, typename Plain::SecretKey> &&
    std::same_as<typename Kem::Ciphertext, typename Plain::Ciphertext>;

static_assert(shares_keys<rf::checked::XWing, rf::XWing>);
static_assert(shares_keys<rf::hardened::XWing, rf::XWing>);
static_assert(shares_keys<rf::checked::X25519MlKem768, rf::X25519MlKem768>);
static_assert(shares_keys<rf::hardened::X25519MlKem768, rf::X25519MlKem768>);
static_assert(!std::same_as<rf::XWing::PublicKey, rf::X25519MlKem768::PublicKey>);

static_assert(std::same_as<rf::XWing, rf::BasicXWing<rf::MlKem768>>);
static_assert(std::same_as<rf::checked::XWing, rf::BasicXWing<rf::checked::MlKem768>>);
static_assert(std::same_as<rf::hardened::XWing, rf::BasicXWing<rf::hardened::MlKem768>>);
static_assert(std::same_as<rf::X25519MlKem768, rf::BasicX25519MlKem768<rf::MlKem768>>);
static_assert(
    std::same_as<rf::checked::X25519MlKem768, rf::BasicX25519MlKem768<rf::checked::MlKem768>>);
static_assert(
    std::same_as<rf::hardened::X25519MlKem768, rf::BasicX25519MlKem768<rf::hardened::MlKem768>>);

static_assert(rf::XWing::PublicKey::size == 1216 && rf::XWing::SecretKey::size == 32);
static_assert(rf::XWing::SecretKey::seed_size == 32 && rf::X25519MlKem768::SecretKey::size == 96);
static_assert(std::same_as<rf::XWing::SharedSecret, rf::SharedSecret>);
static_assert(std::same_as<rf::X25519MlKem768::SharedSecret, rf::TlsSharedSecret>);
static_assert(rf::TlsSharedSecret::size == 64);

static_assert(hpke::tag_size == 16 && hpke::Suite<rf::XWing>::overhead == 1136);
static_assert(hpke::Suite<rf::checked::MlKem768, hpke::Aead::aes_128_gcm>::enc_size == 1088);
static_assert(hpke::Suite<rf::hardened::MlKem1024>::enc_size == 1568);
static_assert(
    std::same_as<hpke::Suite<rf::XWing>, hpke::Suite<rf::XWing, hpke::Aead::chacha20_poly1305>>);
static_assert(hpke::Context::max_export_size == 8160);
static_assert(hpke::Context::max_exporter_context_size >= 1000);

// The templates behind the names above.
template <class Rules, class MlKem>
constexpr bool is_hybrid(const rf::HybridKem<Rules, MlKem>& /*kem*/) {
  using Kem = rf::HybridKem<Rules, MlKem>;
  return std::same_as<typename Kem::PublicKey, rf::HybridPublicKey<Rules>> &&
         std::same_as<typename Kem::SecretKey, rf::HybridSecretKey<Rules>>;
}
static_assert(is_hybrid(rf::XWing{}) && is_hybrid(rf::X25519MlKem768{}));

template <class MlKemKey, class Own, bool IsSecret>
void erase(rf::HybridKey<MlKemKey, Own, IsSecret>& key) {
  EXPECT(key.is_set());
  key.wipe();
  EXPECT(!key.is_set());
}

template <class Kem>
void exchange(rf::SystemRandom& random) {
  typename Kem::PublicKey pk;
  typename Kem::PublicKey same;
  typename Kem::SecretKey sk;
  typename Kem::SecretKey loaded;
  typename Kem::Ciphertext ciphertext;
  typename Kem::SharedSecret sent;
  typename Kem::SharedSecret received;
  EXPECT_OK(Kem::generate(pk, sk, random));
  EXPECT_OK(Kem::from_seed(same, loaded, sk.seed()));
  EXPECT_OK(loaded.load(sk.bytes()));
  EXPECT_OK(Kem::validate(loaded));
  EXPECT_OK(Kem::public_key(same, loaded));
  EXPECT(same == pk);
  EXPECT_OK(same.load(pk.bytes()));
  EXPECT_OK(Kem::encapsulate(ciphertext, sent, same, random));
  EXPECT_OK(Kem::decapsulate(received, ciphertext, loaded));
  EXPECT(sent == received && std::ranges::equal(sent.bytes(), received.bytes()));
  received.wipe();
  EXPECT(sent != received);
  erase(pk);
  erase(sk);
}

void one_message(const rf::XWing::PublicKey& pk, const rf::XWing::SecretKey& sk) {
  Buffer sealed;
  Buffer opened;
  EXPECT_OK(hpke::seal(sealed, "message", "info", pk, rf::SystemRandom()));
  EXPECT_OK(hpke::open(opened, sealed, "info", sk));
  EXPECT(std::ranges::equal(opened, rf::ByteView("message")));
  EXPECT(hpke::open(opened, sealed, "other", sk) == rf::Status::invalid_ciphertext);

  using Suite = hpke::Suite<rf::XWing, hpke::Aead::aes_256_gcm>;
  rf::XWing::PreparedPublicKey prepared_pk;
  rf::XWing::PreparedSecretKey prepared_sk;
  EXPECT_OK(rf::XWing::prepare(prepared_pk, pk));
  EXPECT_OK(rf::XWing::prepare(prepared_sk, sk));
  EXPECT_OK(Suite::seal(sealed, "again", {}, prepared_pk, rf::SystemRandom()));
  EXPECT_OK(Suite::open(opened, sealed, {}, prepared_sk));
  EXPECT(std::ranges::equal(opened, rf::ByteView("again")));
  erase(prepared_pk);
  erase(prepared_sk);
}

void many_messages(const rf::XWing::PublicKey& pk, const rf::XWing::SecretKey& sk) {
  using Suite = hpke::Suite<rf::XWing>;
  hpke::Sender sender;
  hpke::Recipient recipient;
  Suite::Enc enc;
  Buffer ciphertext;
  Buffer plaintext;
  EXPECT_OK(hpke::setup_sender(sender, enc, "info", pk, rf::SystemRandom()));
  EXPECT_OK(Suite::setup_recipient(recipient, enc, "info", sk));
  EXPECT_OK(sender.seal(ciphertext, "first"));
  EXPECT_OK(recipient.open(plaintext, ciphertext));

  EXPECT_OK(Suite::setup_sender(sender, enc, "info", pk, rf::SystemRandom()));
  EXPECT_OK(hpke::setup_recipient(recipient, enc, "info", sk));
  EXPECT_OK(sender.seal(ciphertext, "second", "header"));
  EXPECT_OK(recipient.open(plaintext, ciphertext, "header"));
  EXPECT(std::ranges::equal(plaintext, rf::ByteView("second")));

  std::array<std::uint8_t, 48> ours{};
  std::array<std::uint8_t, 48> theirs{1};
  EXPECT_OK(sender.export_secret(ours, "purpose"));
  EXPECT_OK(recipient.export_secret(theirs, "purpose"));
  EXPECT(ours == theirs);
  hpke::Context& context = sender;
  context.wipe();
  EXPECT(!sender.is_set() && recipient.is_set());
}

}  // namespace

int main() {
  rf::SystemRandom random;
  exchange<rf::XWing>(random);
  exchange<rf::X25519MlKem768>(random);
  rf::XWing::PublicKey pk;
  rf::XWing::SecretKey sk;
  EXPECT_OK(rf::XWing::generate(pk, sk, random));
  one_message(pk, sk);
  many_messages(pk, sk);
}
