// An earlier path of `key_finder.hpp`, which released programs include.
#pragma once

#include "ringfence/interop/key_finder.hpp"
