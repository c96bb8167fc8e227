// A short run of a scheme, to compare back ends by. It needs no framework.
#pragma once

#include <ringfence/compose/keys.hpp>

#include "support/ceiling.hpp"
#include "support/data.hpp"

namespace test {

/// All that a scheme gives from fixed coins, or nothing if a call goes wrong.
template <class Scheme>
Buffer transcript() {
  const auto ok = [](Status status) { return status == Status::ok; };
  Seeded coins;
  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
  bool right =
      ok(Scheme::generate(pk, sk, coins)) && ok(pk.load(pk.bytes())) && ok(sk.load(sk.bytes()));
  if constexpr (requires { typename Scheme::Signature; }) {
    typename Scheme::Signature signature;
    right = right && ok(Scheme::sign(signature, "a", "b", sk, coins)) &&
            ok(Scheme::verify(signature, "a", "b", pk)) &&
            !ok(Scheme::verify(signature, "b", "b", pk));
    return right ? join(signature) : Buffer();
  } else {
    typename Scheme::Ciphertext c;
    rf::SharedSecret sent;
    rf::SharedSecret received;
    right = right && ok(Scheme::encapsulate(c, sent, pk, coins)) &&
            ok(Scheme::decapsulate(received, c, sk)) && received == sent;
    return right ? join(c, sent.bytes()) : Buffer();
  }
}

/// Whether the scheme works, and gives the same on every back end.
template <class Scheme>
bool back_ends_agree() {
  std::vector<Buffer> all;
  on_each_backend([&] { all.push_back(transcript<Scheme>()); });
  on_each_keccak([&](auto /*unit*/) { all.push_back(transcript<Scheme>()); });
  return !all[0].empty() && std::ranges::count(all, all[0]) == std::ssize(all);
}

}  // namespace test
