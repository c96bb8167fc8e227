// An earlier path of `der_inspect.hpp`, which released programs include.
#pragma once

#include "ringfence/interop/der_inspect.hpp"
