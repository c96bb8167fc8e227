// The whole library, but for interop/, which needs other packages.
#pragma once

#include "ringfence/check/checked_ntt.hpp"
#include "ringfence/core/random.hpp"
#include "ringfence/ntt/product.hpp"
#include "ringfence/schemes/ml_dsa.hpp"
#include "ringfence/schemes/ml_kem.hpp"
#include "ringfence/symmetric/sha2.hpp"
#include "ringfence/symmetric/sha3.hpp"
