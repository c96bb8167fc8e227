// Calls under C names, for the campaign to enter directly. Keys and buffers come from it.
#pragma once

#include <ringfence/ringfence.hpp>

namespace rf = ringfence;

#define ENTRY extern "C" [[gnu::used, gnu::noinline, gnu::section(".entry_points")]]

/// The same 32 bytes at each draw.
struct Coins {
  bool fill(rf::MutableBytes out) const {
    rf::detail::copy_bytes(out, {bytes, out.size()});
    return true;
  }
  const std::uint8_t* bytes;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define EXCHANGE(name, Kem)                                                           \
  ENTRY rf::Status name##_encapsulate(rf::SharedSecret& k, Kem::Ciphertext& c,        \
                                      const Kem::PublicKey& pk, const Coins& coins) { \
    return Kem::encapsulate(c, k, pk, coins);                                         \
  }                                                                                   \
  ENTRY rf::Status name##_decapsulate(rf::SharedSecret& k, const Kem::Ciphertext& c,  \
                                      const Kem::SecretKey& sk) {                     \
    return Kem::decapsulate(k, c, sk);                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)
