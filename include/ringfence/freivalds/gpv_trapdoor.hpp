// `Gpv` with its secret side: key generation and signing. It needs Eigen.
#pragma once

#include "ringfence/freivalds/gpv/trapdoor.hpp"
#include "ringfence/freivalds/signatures.hpp"
