// `FiatShamir` with its secret side: key generation and signing. It needs no other library.
#pragma once

#include "ringfence/freivalds/fiat_shamir/trapdoor.hpp"
#include "ringfence/freivalds/signatures.hpp"
