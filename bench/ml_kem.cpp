// ML-KEM against liboqs.
#include "kem.hpp"
#include "peers.hpp"

namespace bench {
namespace {

template <int Size>
std::string name_of(const char* operation, const std::string& column) {
  return "scheme|ML-KEM-" + std::to_string(Size) + " " + operation + "|" + column;
}

template <int Size, class E>
void add_ours(const std::string& column, bool prepared) {
  using Kem = rf::MlKem<Size, E>;
  const auto fixed = std::make_shared<Exchange<rf::MlKem<Size>>>();
  const auto x = add_kem<Kem>(fixed, "scheme|ML-KEM-" + std::to_string(Size), column);
  if (!prepared) return;

  const auto pk = std::make_shared<typename Kem::PreparedPublicKey>();
  const auto sk = std::make_shared<typename Kem::PreparedSecretKey>();
  require(Kem::prepare(*pk, fixed->pk));
  require(Kem::prepare(*sk, fixed->sk));
  require(Kem::decapsulate(x->secret, fixed->ct, *sk));
  require(x->secret == fixed->secret, column);
  add(name_of<Size>("encapsulate", column + " prepared"),
      [=] { require(Kem::encapsulate(x->ct, x->secret, *pk, coins)); });
  add(name_of<Size>("decapsulate", column + " prepared"),
      [=] { require(Kem::decapsulate(x->secret, fixed->ct, *sk)); });
}

/// With the key loaded beforehand, or prepared.
template <int Size, class Kem>
void add_loaded(const std::string& column) {
  const auto fixed = std::make_shared<Exchange<rf::MlKem<Size>>>();
  const auto x = std::make_shared<Exchange<Kem>>();
  require(x->ct == fixed->ct && x->secret == fixed->secret, column);
  const std::string rows = "hardened|ML-KEM-" + std::to_string(Size);
  const auto add_exchange = [&](const std::string& name, const auto& pk, const auto& sk) {
    add(rows + " encapsulate|" + name,
        [=] { require(Kem::encapsulate(x->ct, x->secret, *pk, coins)); });
    add(rows + " decapsulate|" + name,
        [=] { require(Kem::decapsulate(x->secret, fixed->ct, *sk)); });
  };
  add(rows + " generate|" + column, [=] { require(Kem::generate(x->pk, x->sk, coins)); });
  add_exchange(column, std::shared_ptr<typename Kem::PublicKey>(fixed, &fixed->pk),
               std::shared_ptr<typename Kem::SecretKey>(fixed, &fixed->sk));

  const auto pk = std::make_shared<typename Kem::PreparedPublicKey>();
  const auto sk = std::make_shared<typename Kem::PreparedSecretKey>();
  require(Kem::prepare(*pk, fixed->pk));
  require(Kem::prepare(*sk, fixed->sk));
  add_exchange(column + " prepared", pk, sk);
}

template <int Size>
void add_liboqs(OqsGenerate* generate, OqsEncapsulate* encapsulate, OqsDecapsulate* decapsulate) {
  using Kem = rf::MlKem<Size>;
  struct Buffers {
    std::array<std::uint8_t, Kem::PublicKey::size> pk;
    std::array<std::uint8_t, Kem::SecretKey::size> sk;
    typename Kem::Ciphertext ct;
    std::array<std::uint8_t, 32> secret;
  };
  const auto fixed = std::make_shared<Exchange<Kem>>();
  const auto x = std::make_shared<Buffers>();
  const auto first = [=] { return generate(x->pk.data(), x->sk.data()); };
  const auto second = [=] {
    return encapsulate(x->ct.data(), x->secret.data(), fixed->pk.bytes().data());
  };
  const auto third = [=] {
    return decapsulate(x->secret.data(), fixed->ct.data(), fixed->sk.bytes().data());
  };
  coins = {};
  require(first() == 0 && second() == 0 && third() == 0 && x->ct == fixed->ct &&
              std::ranges::equal(x->sk, fixed->sk.bytes()) &&
              std::ranges::equal(x->secret, fixed->secret.bytes()),
          "liboqs's ML-KEM");
  add(name_of<Size>("generate", "liboqs"), first);
  add(name_of<Size>("encapsulate", "liboqs"), second);
  add(name_of<Size>("decapsulate", "liboqs"), third);
  if (Size != 768) return;
  add("nttru|liboqs generate|ML-KEM-768", first);
  add("nttru|liboqs encapsulate|ML-KEM-768", second);
  add("nttru|liboqs decapsulate|ML-KEM-768", third);
}

template <int Size>
void add_set() {
  using Ntt = rf::NTT<rf::MlKemRing>;
  add_ours<Size, Ntt>("ringfence", true);
  add_ours<Size, rf::CheckedNTT<Ntt>>("checked", true);
  if (avx2_is_second()) add_ours<Size, rf::NTT<rf::MlKemRing, rf::backend::Avx2>>("Avx2", false);
  add_loaded<Size, rf::MlKem<Size>>("ringfence");
  add_loaded<Size, rf::hardened::MlKem<Size>>("hardened");
}

}  // namespace

void add_ml_kem() {
  add_set<512>();
  add_set<768>();
  add_set<1024>();
#ifdef WITH_LIBOQS
  add_liboqs<512>(OQS_KEM_ml_kem_512_keypair, OQS_KEM_ml_kem_512_encaps, OQS_KEM_ml_kem_512_decaps);
  add_liboqs<768>(OQS_KEM_ml_kem_768_keypair, OQS_KEM_ml_kem_768_encaps, OQS_KEM_ml_kem_768_decaps);
  add_liboqs<1024>(OQS_KEM_ml_kem_1024_keypair, OQS_KEM_ml_kem_1024_encaps,
                   OQS_KEM_ml_kem_1024_decaps);
#endif
}

}  // namespace bench
