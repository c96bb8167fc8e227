// Keys of the hybrids, and messages that were sealed for them.
#include <ringfence/hybrid.hpp>
#include <ringfence/symmetric/sha3.hpp>

#include "stored.hpp"

namespace stored {
namespace {

namespace hpke = rf::hpke;

/// Its stream is fixed by FIPS 202.
struct Draws {
  bool fill(rf::MutableBytes out) {
    stream.squeeze(out);
    return true;
  }
  rf::Shake256 stream;
};

template <class Kem, hpke::Aead aead>
void messages(File& file, const typename Kem::PublicKey& pk, const typename Kem::SecretKey& sk,
              Draws& random) {
  using Suite = hpke::Suite<Kem, aead>;
  const rf::ByteView text = "A message that was sealed long ago.";
  Buffer sealed;
  Buffer opened;
  EXPECT_OK(Suite::seal(sealed, text, "one message", pk, random));
  EXPECT_OK(Suite::open(opened, file.next(sealed), "one message", sk));
  EXPECT(std::ranges::equal(opened, text));

  hpke::Sender sender;
  hpke::Recipient recipient;
  typename Suite::Enc enc;
  EXPECT_OK(Suite::setup_sender(sender, enc, "many messages", pk, random));
  EXPECT_OK(Suite::setup_recipient(recipient, file.next(enc), "many messages", sk));
  for (const char* aad : {"first", "", "third"}) {
    EXPECT_OK(sender.seal(sealed, text, aad));
    EXPECT_OK(recipient.open(opened, file.next(sealed), aad));
    EXPECT(std::ranges::equal(opened, text));
  }
  Buffer secret(40);
  EXPECT_OK(recipient.export_secret(secret, "a purpose"));
  file.next(secret);
}

template <class Kem>
void scheme(const char* name) {
  File file(name);
  Draws random;
  random.stream.absorb(name);
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  EXPECT_OK(Kem::generate(pk, sk, random));
  EXPECT_OK(Kem::from_seed(pk, sk, file.next(sk.seed())));
  EXPECT_OK(pk.load(file.next(pk.bytes())));

  typename Kem::Ciphertext ciphertext;
  typename Kem::SharedSecret secret;
  EXPECT_OK(Kem::encapsulate(ciphertext, secret, pk, random));
  EXPECT_OK(Kem::decapsulate(secret, file.next(ciphertext), sk));
  file.next(secret.bytes());

  if constexpr (!std::same_as<Kem, rf::X25519MlKem768>) {
    messages<Kem, hpke::Aead::chacha20_poly1305>(file, pk, sk, random);
    messages<Kem, hpke::Aead::aes_128_gcm>(file, pk, sk, random);
    messages<Kem, hpke::Aead::aes_256_gcm>(file, pk, sk, random);
  }
}

}  // namespace

void open_all() {
  scheme<rf::XWing>("HPKE-X-Wing.bin");
  scheme<rf::MlKem768>("HPKE-ML-KEM-768.bin");
  scheme<rf::MlKem1024>("HPKE-ML-KEM-1024.bin");
  scheme<rf::X25519MlKem768>("X25519MLKEM768.bin");
}

}  // namespace stored
