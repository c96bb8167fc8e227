// ML-DSA from key bytes, as the peers take them, so `load` is inside the timing.
#include <memory>

#include "harness.hpp"
#include "peers/aws_lc.hpp"
#include "peers/liboqs.hpp"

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
template <class Call>
void add_signing(const std::string& name, const Call& sign) {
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
void add_peer(const DsaPeer& peer, const std::string& column) {
  using Dsa = rf::MlDsa<Name>;
  struct Buffers {
    std::array<std::uint8_t, Dsa::PublicKey::size> pk;
    std::array<std::uint8_t, Dsa::SecretKey::size> sk;
    typename Dsa::Signature signature;
    std::size_t size;
  };
  const auto fixed = std::make_shared<Signed<Dsa>>();
  const auto x = std::make_shared<Buffers>();
  const auto generate = [=] { return peer.generate(x->pk.data(), x->sk.data()); };
  const auto sign = [=](const Message& m) {
    return peer.sign(x->signature.data(), &x->size, m.data(), m.size(), fixed->sk.bytes().data());
  };
  const auto verify = [=](const Message& m) {
    return peer.verify(m.data(), m.size(), fixed->signature.data(), fixed->signature.size(),
                       fixed->pk.bytes().data());
  };
  coins = {};
  require(generate() == 0 && std::ranges::equal(x->pk, fixed->pk.bytes()) &&
              std::ranges::equal(x->sk, fixed->sk.bytes()),
          name_of<Name>("generate", column));
  require(sign({}) == 0 && x->signature == fixed->signature, name_of<Name>("sign", column));
  require(verify({}) == 0 && verify({1}) != 0, name_of<Name>("verify", column));

  add(name_of<Name>("generate", column), generate);
  add_signing(name_of<Name>("sign", column), sign);
  add(name_of<Name>("verify", column), [=] { verify({}); });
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

const Group ml_dsa_group([] {
  add_set<44>();
  add_set<65>();
  add_set<87>();
#ifdef WITH_LIBOQS
  liboqs::start();
  add_peer<44>(liboqs::ml_dsa_44, "liboqs");
  add_peer<65>(liboqs::ml_dsa_65, "liboqs");
  add_peer<87>(liboqs::ml_dsa_87, "liboqs");
#endif
#ifdef WITH_AWS_LC
  aws_lc::start();
  add_peer<44>(aws_lc::ml_dsa_44, "AWS-LC");
  add_peer<65>(aws_lc::ml_dsa_65, "AWS-LC");
  add_peer<87>(aws_lc::ml_dsa_87, "AWS-LC");
#endif
});

}  // namespace
}  // namespace bench
