// NTTRU, plain and masked, to be linked. nttru.cpp lists the suites and engines.
#pragma once

#include <ringfence/schemes/masked_nttru.hpp>
#include <ringfence/schemes/nttru.hpp>

#include "compiled/calls.hpp"

namespace compiled {

template <class Suite, class Engine = rf::NTT<rf::NttruRing>>
using Nttru = Kem<rf::BasicNttru<Suite, Engine>>;
template <class Suite>
using CheckedNttru = Nttru<Suite, rf::CheckedNTT<rf::NTT<rf::NttruRing>>>;
template <class Suite, class Engine = rf::NTT<rf::NttruRing>>
using MaskedNttru = Kem<rf::masked::BasicNttru<Suite, Engine>>;

}  // namespace compiled
