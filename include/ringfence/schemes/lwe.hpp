// Plain LWE encryption with messages mod p (Rodríguez, Implementing Lattice-Based Cryptography,
// chapter 4). For research; only IND-CPA. Its algorithms are in lwe/algorithms.hpp.
#pragma once

#include "ringfence/compose/pke.hpp"
#include "ringfence/schemes/lwe/algorithms.hpp"

namespace ringfence {

/// Dimension `M`, a message of `K`×`L` digits mod `P`, and secrets and noise on [-β, β]. `Q` need
/// not be prime.
template <std::size_t M, std::size_t K, std::size_t L, std::uint64_t Q, std::uint32_t P,
          std::int32_t Beta, class Backend = backend::Auto>
using Lwe = BasicPke<detail::pke::CoreOf<detail::lwe::Algorithms<M, K, L, Q, P, Beta, Backend>>,
                     detail::lwe::Parameters<M, K, L, Q, P, Beta>>;

using Lwe640 = Lwe<640, 16, 16, 7681, 3, 2>;

}  // namespace ringfence
