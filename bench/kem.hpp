// A KEM from key bytes, as the peers take them, so `load` is inside the timing.
#pragma once

#include <memory>

#include "harness.hpp"
#include "peers/schemes.hpp"

namespace bench {

/// One exchange from fixed coins. Every contender must reproduce it.
template <class Kem>
struct Exchange {
  Exchange() {
    coins = {};
    require(Kem::generate(pk, sk, coins));
    require(Kem::encapsulate(ct, secret, pk, coins));
  }
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Kem::Ciphertext ct;
  typename Kem::SharedSecret secret;
};

/// Adds the three operations of `Kem`, in the rows that begin with `rows`, and returns the keys and
/// buffers that they write to.
template <class Kem, class Reference>
auto add_kem(const std::shared_ptr<Exchange<Reference>>& fixed, const std::string& rows,
             const std::string& column) {
  auto x = std::make_shared<Exchange<Kem>>();
  require(x->ct == fixed->ct, column);
  require(Kem::decapsulate(x->secret, fixed->ct, fixed->sk));
  require(x->secret == fixed->secret, column);

  add(rows + " generate|" + column, [=] { require(Kem::generate(x->pk, x->sk, coins)); });
  add(rows + " encapsulate|" + column, [=] {
    require(x->pk.load(fixed->pk.bytes()));
    require(Kem::encapsulate(x->ct, x->secret, x->pk, coins));
  });
  add(rows + " decapsulate|" + column, [=] {
    require(x->sk.load(fixed->sk.bytes()));
    require(Kem::decapsulate(x->secret, fixed->ct, x->sk));
  });
  return x;
}

/// The same for a peer's `Kem`.
template <class Kem>
void add_kem_peer(const KemPeer& peer, const std::string& rows, const std::string& column) {
  struct Buffers {
    std::array<std::uint8_t, Kem::PublicKey::size> pk;
    std::array<std::uint8_t, Kem::SecretKey::size> sk;
    typename Kem::Ciphertext ct;
    std::array<std::uint8_t, 32> secret;
  };
  const auto fixed = std::make_shared<Exchange<Kem>>();
  const auto x = std::make_shared<Buffers>();
  const auto generate = [=] { return peer.generate(x->pk.data(), x->sk.data()); };
  const auto encapsulate = [=] {
    return peer.encapsulate(x->ct.data(), x->secret.data(), fixed->pk.bytes().data());
  };
  const auto decapsulate = [=] {
    return peer.decapsulate(x->secret.data(), fixed->ct.data(), fixed->sk.bytes().data());
  };
  const auto agreed = [&] { return std::ranges::equal(x->secret, fixed->secret.bytes()); };
  const std::string name = rows + "|" + column;
  coins = {};
  require(generate() == 0 && std::ranges::equal(x->pk, fixed->pk.bytes()) &&
              std::ranges::equal(x->sk, fixed->sk.bytes()),
          name);
  require(encapsulate() == 0 && x->ct == fixed->ct && agreed(), name);
  x->secret = {};
  require(decapsulate() == 0 && agreed(), name);

  add(rows + " generate|" + column, generate);
  add(rows + " encapsulate|" + column, encapsulate);
  add(rows + " decapsulate|" + column, decapsulate);
}

}  // namespace bench
