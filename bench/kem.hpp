// A KEM from key bytes, as liboqs takes them, so `load` is inside the timing.
#pragma once

#include <memory>

#include "harness.hpp"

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

}  // namespace bench
