// Stops the compiler with one sentence where there is no libcrypto to use, in the way of
// core/detail/prerequisites.hpp.
#pragma once

#include "ringfence/core/detail/config.hpp"

#if !RINGFENCE_HOSTED
#include "ringfence's hybrid encryption needs a hosted system: on bare metal, use MlKem768"
#elif !__has_include(<openssl/opensslv.h>)
#include "ringfence's hybrid encryption needs the headers of OpenSSL 3.0 or later: install them"
#else
#include <openssl/opensslv.h>
#if !defined(OPENSSL_VERSION_MAJOR) || OPENSSL_VERSION_MAJOR < 3
#include "ringfence's hybrid encryption needs OpenSSL 3.0 or later, and found another libcrypto"
#endif
#endif
