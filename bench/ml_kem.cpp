// ML-KEM against liboqs and AWS-LC.
#include "kem.hpp"
#include "peers/aws_lc.hpp"
#include "peers/liboqs.hpp"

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
void add_set() {
  using Ntt = rf::NTT<rf::MlKemRing>;
  add_ours<Size, Ntt>("ringfence", true);
  add_ours<Size, rf::CheckedNTT<Ntt>>("checked", true);
  if (avx2_is_second()) add_ours<Size, rf::NTT<rf::MlKemRing, rf::backend::Avx2>>("Avx2", false);
  add_loaded<Size, rf::MlKem<Size>>("ringfence");
  add_loaded<Size, rf::hardened::MlKem<Size>>("hardened");
}

const Group ml_kem_group([] {
  add_set<512>();
  add_set<768>();
  add_set<1024>();
#ifdef WITH_LIBOQS
  liboqs::start();
  add_kem_peer<rf::MlKem<512>>(liboqs::ml_kem_512, "scheme|ML-KEM-512", "liboqs");
  add_kem_peer<rf::MlKem<768>>(liboqs::ml_kem_768, "scheme|ML-KEM-768", "liboqs");
  add_kem_peer<rf::MlKem<1024>>(liboqs::ml_kem_1024, "scheme|ML-KEM-1024", "liboqs");
#endif
#ifdef WITH_AWS_LC
  aws_lc::start();
  add_kem_peer<rf::MlKem<512>>(aws_lc::ml_kem_512, "scheme|ML-KEM-512", "AWS-LC");
  add_kem_peer<rf::MlKem<768>>(aws_lc::ml_kem_768, "scheme|ML-KEM-768", "AWS-LC");
  add_kem_peer<rf::MlKem<1024>>(aws_lc::ml_kem_1024, "scheme|ML-KEM-1024", "AWS-LC");
#endif
});

}  // namespace
}  // namespace bench
