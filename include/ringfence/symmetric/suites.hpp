// The symmetric primitives under NTTRU. The two suites give unrelated ciphertexts and secrets.
#pragma once

#include "ringfence/core/version.h"

namespace ringfence::suite {

/// SHA-512 and AES-256-CTR, as NTTRU's authors have it.
struct Sha2Aes {};
/// SHA3-512 and SHAKE256, which are much cheaper to mask.
struct Sha3Shake {};

}  // namespace ringfence::suite
