// What the secret sides of the three signature schemes share.
#pragma once

#include "ringfence/freivalds/key_progress.hpp"
#include "ringfence/freivalds/signatures/format.hpp"
#include "ringfence/sample/source.hpp"

namespace ringfence::detail::freivalds {

struct Meter {
  void operator()(const char* stage, size_t done, size_t total) const {
    if (callback) callback({attempt, stage, done, total});
  }

  const KeyProgressCallback& callback;
  unsigned attempt;
};

using Coins = NumberStream<SeededRandom>;

inline void draw_bytes(MutableBytes out, Coins& coins) {
  for (u8& byte : out) byte = static_cast<u8>(coins.next<1>());
}

/// Uniform on [-Bound, Bound].
template <i32 Bound>
void draw_uniform(MutableIntegers out, Coins& coins) {
  for (i32& value : out) value = static_cast<i32>(coins.below<2 * Bound + 1>()) - Bound;
}

/// The secret side of a scheme, as plain data. Each has
///
///   expand     makes it from a seed's stream and a pivot, and says whether it suits
///   publish    writes the public key, and says whether there is one. It may choose a new pivot
///   try_sign   says whether the signature that it wrote may be shown
template <class Format>
struct Trapdoor {
  static_assert(sizeof(Format) == 0,
                "This header only verifies: for secret keys, include <ringfence/freivalds.hpp> and "
                "link ringfence::freivalds, or include the scheme's own trapdoor header.");
};

}  // namespace ringfence::detail::freivalds
