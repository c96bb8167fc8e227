// ML-DSA from key bytes, as liboqs takes them, so `load` is inside the timing.
#include <memory>

#include "harness.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using Message = std::array<std::uint8_t, 32>;

/// One key and signature from fixed coins. Every contender must reproduce them.
template <class Dsa>
struct Signed {
  Signed() {
    coins = {};
    require(Dsa::generate(pk, sk, coins));
    require(Dsa::sign(signature, Message{}, "", sk, coins));
  }
  typename Dsa::PublicKey pk;
  typename Dsa::SecretKey sk;
  typename Dsa::Signature signature;
};

template <int Name>
std::string name_of(const char* operation, const std::string& column) {
  return "scheme|ML-DSA-" + std::to_string(Name) + " " + operation + "|" + column;
}

/// The number of attempts varies, so signing is a mean over the same messages and coins for all.
/// They are timed in short parts, each with its own minimum, which report.py averages.
template <class Sign>
void add_signing(const std::string& name, const Sign& sign) {
  constexpr int parts = 20;
  constexpr int messages = 1000 / parts;
  for (std::uint64_t part = 1; part <= parts; ++part) {
    const auto sign_part = [=] {
      coins = {part};
      for (int i = 0; i < messages; ++i) {
        Message message;
        coins.fill(message);
        sign(message);
      }
    };
    add(name + "|" + std::to_string(part), sign_part, messages, 12);
  }
}

template <int Name, class E>
void add_ours(const std::string& column, bool prepared) {
  using Dsa = rf::MlDsa<Name, E>;
  const auto fixed = std::make_shared<Signed<rf::MlDsa<Name>>>();
  const auto x = std::make_shared<Signed<Dsa>>();
  require(x->signature == fixed->signature, column);

  add(name_of<Name>("generate", column), [=] { require(Dsa::generate(x->pk, x->sk, coins)); });
  add_signing(name_of<Name>("sign", column), [=](const Message& message) {
    require(x->sk.load(fixed->sk.bytes()));
    require(Dsa::sign(x->signature, message, "", x->sk, coins));
  });
  add(name_of<Name>("verify", column), [=] {
    require(x->pk.load(fixed->pk.bytes()));
    require(Dsa::verify(fixed->signature, Message{}, "", x->pk));
  });
  if (!prepared) return;

  const auto pk = std::make_shared<typename Dsa::PreparedPublicKey>();
  const auto sk = std::make_shared<typename Dsa::PreparedSecretKey>();
  require(Dsa::prepare(*pk, fixed->pk));
  require(Dsa::prepare(*sk, fixed->sk));
  require(Dsa::sign(x->signature, Message{}, "", *sk, coins));
  require(Dsa::verify(x->signature, Message{}, "", fixed->pk));
  add_signing(name_of<Name>("sign", column + " prepared"), [=](const Message& message) {
    require(Dsa::sign(x->signature, message, "", *sk, coins));
  });
  add(name_of<Name>("verify", column + " prepared"),
      [=] { require(Dsa::verify(fixed->signature, Message{}, "", *pk)); });
}

/// With the key loaded beforehand, or prepared.
template <int Name, class Dsa>
void add_loaded(const std::string& column) {
  const auto fixed = std::make_shared<Signed<rf::MlDsa<Name>>>();
  const auto x = std::make_shared<Signed<Dsa>>();
  require(x->signature == fixed->signature, column);
  const std::string rows = "hardened|ML-DSA-" + std::to_string(Name);
  const auto add_both = [&](const std::string& name, const auto& pk, const auto& sk) {
    add_signing(rows + " sign|" + name, [=](const Message& message) {
      require(Dsa::sign(x->signature, message, "", *sk, coins));
    });
    add(rows + " verify|" + name,
        [=] { require(Dsa::verify(fixed->signature, Message{}, "", *pk)); });
  };
  add(rows + " generate|" + column, [=] { require(Dsa::generate(x->pk, x->sk, coins)); });
  add_both(column, std::shared_ptr<typename Dsa::PublicKey>(fixed, &fixed->pk),
           std::shared_ptr<typename Dsa::SecretKey>(fixed, &fixed->sk));

  const auto pk = std::make_shared<typename Dsa::PreparedPublicKey>();
  const auto sk = std::make_shared<typename Dsa::PreparedSecretKey>();
  require(Dsa::prepare(*pk, fixed->pk));
  require(Dsa::prepare(*sk, fixed->sk));
  add_both(column + " prepared", pk, sk);
}

template <int Name>
void add_liboqs(OqsGenerate* generate, OqsSign* sign, OqsVerify* verify) {
  using Dsa = rf::MlDsa<Name>;
  struct Buffers {
    std::array<std::uint8_t, Dsa::PublicKey::size> pk;
    std::array<std::uint8_t, Dsa::SecretKey::size> sk;
    typename Dsa::Signature signature;
    std::size_t size;
  };
  const auto fixed = std::make_shared<Signed<Dsa>>();
  const auto x = std::make_shared<Buffers>();
  const auto first = [=] { return generate(x->pk.data(), x->sk.data()); };
  const auto second = [=](const Message& m) {
    return sign(x->signature.data(), &x->size, m.data(), m.size(), fixed->sk.bytes().data());
  };
  const auto third = [=, m = Message{}] {
    return verify(m.data(), m.size(), fixed->signature.data(), fixed->signature.size(),
                  fixed->pk.bytes().data());
  };
  coins = {};
  require(first() == 0 && second({}) == 0 && third() == 0 && x->signature == fixed->signature &&
              std::ranges::equal(x->sk, fixed->sk.bytes()),
          "liboqs's ML-DSA");
  add(name_of<Name>("generate", "liboqs"), first);
  add_signing(name_of<Name>("sign", "liboqs"), second);
  add(name_of<Name>("verify", "liboqs"), third);
}

template <int Name>
void add_set() {
  using Ntt = rf::NTT<rf::MlDsaRing>;
  add_ours<Name, Ntt>("ringfence", true);
  add_ours<Name, rf::CheckedNTT<Ntt>>("checked", true);
  if (avx2_is_second()) add_ours<Name, rf::NTT<rf::MlDsaRing, rf::backend::Avx2>>("Avx2", false);
  add_loaded<Name, rf::MlDsa<Name>>("ringfence");
  add_loaded<Name, rf::hardened::MlDsa<Name>>("hardened");
}

}  // namespace

void add_ml_dsa() {
  add_set<44>();
  add_set<65>();
  add_set<87>();
#ifdef WITH_LIBOQS
  add_liboqs<44>(OQS_SIG_ml_dsa_44_keypair, OQS_SIG_ml_dsa_44_sign, OQS_SIG_ml_dsa_44_verify);
  add_liboqs<65>(OQS_SIG_ml_dsa_65_keypair, OQS_SIG_ml_dsa_65_sign, OQS_SIG_ml_dsa_65_verify);
  add_liboqs<87>(OQS_SIG_ml_dsa_87_keypair, OQS_SIG_ml_dsa_87_sign, OQS_SIG_ml_dsa_87_verify);
#endif
}

}  // namespace bench
