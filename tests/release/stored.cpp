// Opens the keys, ciphertexts and signatures that were saved with the first release, and makes each
// again from its seed. Neither this program nor its files may change: a new format gets new ones.
//
// Usage: stored FOLDER [--add]. With --add, a file that is missing is written first.
#include <ringfence/interop/key_file.hpp>
#include <ringfence/ringfence.hpp>

#include "stored.hpp"

namespace stored {
namespace {

/// A file starts with the seed, the public key and the secret key.
template <class Scheme>
struct Keys {
  explicit Keys(File& file) {
    typename Scheme::PublicKey made_pk;
    typename Scheme::SecretKey made_sk;
    EXPECT_OK(Scheme::generate(made_pk, made_sk, random));
    EXPECT_OK(Scheme::from_seed(made_pk, made_sk, file.next(made_sk.seed())));
    EXPECT_OK(pk.load(file.next(made_pk.bytes())));
    EXPECT_OK(sk.load(file.next(made_sk.bytes())));
  }

  rf::SeededRandom random{"stored"};
  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
};

/// Then come a ciphertext and its secret.
template <class Kem>
void kem(const std::string& name) {
  File file(name + ".bin");
  Keys<Kem> keys(file);
  typename Kem::Ciphertext ciphertext;
  rf::SharedSecret sent;
  rf::SharedSecret received;
  EXPECT_OK(Kem::encapsulate(ciphertext, sent, keys.pk, keys.random));
  EXPECT_OK(Kem::decapsulate(received, file.next(ciphertext), keys.sk));
  EXPECT(std::ranges::equal(received.bytes(), file.next(sent.bytes())));
}

/// Or a signature.
template <class Dsa>
void dsa(const std::string& name) {
  File file(name + ".bin");
  Keys<Dsa> keys(file);
  typename Dsa::Signature signature;
  EXPECT_OK(Dsa::sign(signature, "message", "context", keys.sk, keys.random));
  EXPECT_OK(Dsa::verify(file.next(signature), "message", "context", keys.pk));
}

/// Or a ciphertext and its message.
template <class Pke>
void encryption(const std::string& name) {
  File file(name + ".bin");
  Keys<Pke> keys(file);
  typename Pke::Ciphertext ciphertext;
  typename Pke::Message sent;
  typename Pke::Message received;
  keys.random.fill(sent);
  for (auto& digit : sent) digit = static_cast<std::uint8_t>(digit % Pke::message_modulus);
  EXPECT_OK(Pke::encrypt(ciphertext, sent, keys.pk, keys.random));
  EXPECT_OK(Pke::decrypt(received, file.next(ciphertext), keys.sk));
  EXPECT(std::ranges::equal(received, file.next(sent)));
}

/// The public key in PEM, and the private key in DER, in each form.
template <class Scheme>
void key_files(const std::string& name) {
  using rf::der::Form;
  typename Scheme::PublicKey pk;
  typename Scheme::PublicKey read_pk;
  typename Scheme::SecretKey sk;
  typename Scheme::SecretKey read_sk;
  EXPECT_OK(Scheme::generate(pk, sk, rf::SeededRandom("stored")));
  Buffer der(rf::der::size<typename Scheme::PublicKey>());
  Buffer text(rf::pem::size(rf::pem::public_key_label, der.size()));
  EXPECT_OK(rf::der::write(der, pk));
  EXPECT_OK(rf::pem::write(text, rf::pem::public_key_label, der));
  EXPECT_OK(rf::read_key_file(read_pk, File(name + ".pem").next(text)));
  EXPECT(read_pk == pk);
  for (const auto& [form, suffix] : {std::pair{Form::seed, ".seed.der"},
                                     {Form::expanded, ".expanded.der"},
                                     {Form::both, ".both.der"}}) {
    der.resize(rf::der::size<typename Scheme::SecretKey>(form));
    EXPECT_OK(rf::der::write(der, sk, form));
    EXPECT_OK(rf::read_key_file<Scheme>(read_pk, read_sk, File(name + suffix).next(der)));
    EXPECT(read_pk == pk && std::ranges::equal(read_sk.bytes(), sk.bytes()));
  }
}

template <class Scheme>
void standard(const std::string& name) {
  if constexpr (requires { typename Scheme::Signature; }) {
    dsa<Scheme>(name);
  } else {
    kem<Scheme>(name);
  }
  key_files<Scheme>(name);
}

template <class Pke>
void research(const std::string& name) {
  encryption<Pke>(name);
  kem<rf::FoKem<Pke>>("FoKem-" + name);
}

}  // namespace

void open_all() {
  standard<rf::MlKem512>("ML-KEM-512");
  standard<rf::checked::MlKem768>("ML-KEM-768");
  standard<rf::MlKem1024>("ML-KEM-1024");
  standard<rf::MlDsa44>("ML-DSA-44");
  standard<rf::checked::MlDsa65>("ML-DSA-65");
  standard<rf::MlDsa87>("ML-DSA-87");
  kem<rf::Nttru>("Nttru");
  kem<rf::checked::NttruSha3>("NttruSha3");
  research<rf::Lwe640>("Lwe640");
  research<rf::checked::Mlwe768>("Mlwe768");
  research<rf::MlwrP1>("MlwrP1");
  research<rf::MlwrP2>("MlwrP2");
  research<rf::MlwrP3>("MlwrP3");
  research<rf::MlwrP4>("MlwrP4");
}

}  // namespace stored
