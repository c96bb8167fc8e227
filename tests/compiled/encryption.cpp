#include "compiled/encryption.hpp"

#include <memory>
#include <stdexcept>

#include "compiled/definitions.hpp"

namespace test {
namespace {

namespace estimate = rf::estimate;
using estimate::LweSet;
using estimate::MlwrSet;
using rf::backend::Portable;

void require_ok(Status status) {
  if (status != Status::ok) throw std::runtime_error(to_string(status));
}

template <class Key>
std::unique_ptr<Key> loaded(const Buffer& bytes) {
  auto key = std::make_unique<Key>();
  (void)key->load(bytes);
  return key;
}

template <class Pke>
AnyPke erased(const char* name, const auto& set) {
  using PublicKey = typename Pke::PublicKey;
  using SecretKey = typename Pke::SecretKey;
  return {name,
          set,
          {PublicKey::size, sizeof(typename Pke::Ciphertext), SecretKey::size},
          SecretKey::seed_size,
          sizeof(typename Pke::Message),
          Pke::message_modulus,
          [](Keys& keys, const Buffer& random) {
            const auto pk = loaded<PublicKey>(keys.pk);
            const auto sk = loaded<SecretKey>(keys.sk);
            const Status status = Pke::generate(*pk, *sk, Replay(random));
            keys = {join(pk->bytes()), join(sk->bytes())};
            return status;
          },
          [](const Buffer& bytes) { return PublicKey().load(bytes); },
          [](const Buffer& bytes) { return SecretKey().load(bytes); },
          [](Buffer& ciphertext, const Buffer& message, const Buffer& pk, const Buffer& coins) {
            return Pke::encrypt(ciphertext, message, *loaded<PublicKey>(pk), Replay(coins));
          },
          [](Buffer& message, const Buffer& ciphertext, const Buffer& sk) {
            return Pke::decrypt(message, ciphertext, *loaded<SecretKey>(sk));
          }};
}

template <std::size_t N, std::uint64_t Q>
using On = rf::NTT<rf::Negacyclic<N, Q>, Portable>;

}  // namespace

Keys AnyPke::keys(std::uint64_t seed) const {
  Keys made;
  require_ok(generate(made, Seeded(seed).bytes(seed_size)));
  return made;
}

Buffer AnyPke::message(Seeded& random) const {
  Buffer digits(message_size);
  for (auto& digit : digits) digit = static_cast<std::uint8_t>(random() % modulus);
  return digits;
}

Buffer AnyPke::encrypted(const Buffer& message, const Buffer& pk, const Buffer& coins) const {
  Buffer ciphertext(static_cast<std::size_t>(sizes.ciphertext));
  require_ok(encrypt(ciphertext, message, pk, coins));
  return ciphertext;
}

Buffer AnyPke::decrypted(const Buffer& ciphertext, const Buffer& sk) const {
  Buffer digits(message_size);
  require_ok(decrypt(digits, ciphertext, sk));
  return digits;
}

const std::vector<AnyPke>& named_schemes() {
  static const std::vector<AnyPke> schemes{erased<rf::Lwe640>("Lwe640", estimate::lwe640),
                                           erased<rf::Mlwe768>("Mlwe768", estimate::mlwe768),
                                           erased<rf::MlwrP1>("MlwrP1", estimate::mlwr_p1),
                                           erased<rf::MlwrP2>("MlwrP2", estimate::mlwr_p2),
                                           erased<rf::MlwrP3>("MlwrP3", estimate::mlwr_p3),
                                           erased<rf::MlwrP4>("MlwrP4", estimate::mlwr_p4)};
  return schemes;
}

const std::vector<AnyPke>& scheme_variants() {
  static const std::vector<AnyPke> schemes{
      erased<rf::Lwe<48, 2, 8, 32768, 5, 3>>("LWE mod 2^15", LweSet{1, 48, 2, 8, 32768, 5, 3}),
      erased<rf::Lwe<16, 16, 3, 1000003, 256, 1>>("LWE on bytes",
                                                  LweSet{1, 16, 16, 3, 1000003, 256, 1}),
      erased<rf::checked::Mlwe768>("checked Mlwe768", estimate::mlwe768),
      erased<rf::Mlwe<9, 7, 1, On<32, 40961>>>("MLWE of rank 9", LweSet{32, 9, 1, 1, 40961, 7, 1}),
      erased<rf::checked::MlwrP3>("checked MlwrP3", estimate::mlwr_p3)};
  return schemes;
}

const std::vector<AnyPke>& noisy_schemes() {
  static const std::vector<AnyPke> schemes{
      erased<rf::Lwe<32, 4, 4, 277, 3, 2, Portable>>("LWE", LweSet{1, 32, 4, 4, 277, 3, 2}),
      erased<rf::Mlwe<2, 3, 2, On<64, 641>>>("MLWE", LweSet{64, 2, 1, 1, 641, 3, 2}),
      erased<rf::Mlwr<2, 4, On<256, 7681>, 300>>("MLWR", MlwrSet{.k = 2, .q = 7681, .p = 300})};
  return schemes;
}

const std::vector<AnyPke>& glitching_schemes() {
  using Small = rf::CheckedNTT<Glitching<rf::Negacyclic<256, 7681>>, 2>;
  static const std::vector<AnyPke> schemes{
      erased<rf::Mlwe<3, 3, 2, Small>>("Mlwe768", estimate::mlwe768),
      erased<GlitchingMlwr>("MlwrP3", estimate::mlwr_p3)};
  return schemes;
}

}  // namespace test

COMPILE_KEM(rf::FoKem<rf::Lwe640>);
COMPILE_KEM(rf::FoKem<rf::Mlwe768>);
COMPILE_KEM(rf::FoKem<rf::MlwrP3>);
COMPILE_KEM(rf::FoKem<test::GlitchingMlwr>);
COMPILE_PKE(rf::Lwe640);
COMPILE_PKE(rf::Mlwe768);
COMPILE_PKE(rf::MlwrP3);
