// The headers that tidy.py parses once, and without the bodies of their functions.
#include <ringfence/interop/key_file.hpp>
#include <ringfence/ringfence.hpp>

#if RINGFENCE_HOSTED
#include <catch2/catch.hpp>
#include <chrono>
#include <fstream>
#include <random>

#include <ringfence/dynamic.hpp>
#include <ringfence/estimate/estimate.hpp>
#include <ringfence/freivalds.hpp>
#include <ringfence/hybrid.hpp>
#include <ringfence/interop/dynamic_fmt.hpp>
#include <ringfence/interop/dynamic_ntl.hpp>
#endif
