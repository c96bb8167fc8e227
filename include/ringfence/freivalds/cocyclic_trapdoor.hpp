// `Cocyclic` with its secret side: key generation and signing. It needs GMP and Eigen.
#pragma once

#include "ringfence/freivalds/cocyclic/trapdoor.hpp"
#include "ringfence/freivalds/signatures.hpp"
