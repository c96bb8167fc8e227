// Encapsulation and decapsulation.
#pragma once

#include "keys.hpp"

namespace faults {

/// A key pair, and a ciphertext for it with its secret.
struct Exchange {
  Exchange(Rig& rig, u32 variant);

  Invocation decapsulation(const Buffer& given) const;

  Buffer sk;
  Buffer ciphertext;
  Buffer secret;
};

}  // namespace faults
