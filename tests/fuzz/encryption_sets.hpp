// The encryption schemes that are fuzzed. encryption_sets.cpp compiles them beside the tests' own.
#pragma once

#include "compiled/encryption.hpp"

namespace fuzz {

using SmallLwe = rf::Lwe<64, 16, 16, 7681, 3, 2>;

}  // namespace fuzz
