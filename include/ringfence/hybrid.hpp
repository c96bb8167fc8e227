// ML-KEM in a hybrid with X25519, and the encryption of messages by HPKE. They need OpenSSL's
// libcrypto, so ringfence.hpp leaves them out.
#pragma once

#include "ringfence/hybrid/hpke.hpp"
#include "ringfence/hybrid/x25519_ml_kem.hpp"
#include "ringfence/hybrid/x_wing.hpp"
