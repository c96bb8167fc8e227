// Module-LWE encryption with messages mod p (Rodríguez, Implementing Lattice-Based Cryptography,
// chapter 4). For research; only IND-CPA. Its algorithms are in mlwe/algorithms.hpp.
#pragma once

#include "ringfence/compose/pke.hpp"
#include "ringfence/schemes/mlwe/algorithms.hpp"

namespace ringfence {

/// Rank `M` over the ring of engine `E`, a message of N digits mod `P`, and secrets and noise on
/// [-β, β].
template <std::size_t M, std::uint32_t P, std::int32_t Beta, class E = NTT<Negacyclic<256, 7681>>>
class Mlwe : public BasicPke<detail::pke::CoreOf<detail::mlwe::Algorithms<M, P, Beta, E>>,
                             detail::mlwe::Parameters<M, P, Beta, typename E::Params>> {};

using Mlwe768 = Mlwe<3, 3, 2>;

namespace checked {
using Mlwe768 = Mlwe<3, 3, 2, CheckedNTT<NTT<Negacyclic<256, 7681>>>>;
}  // namespace checked

}  // namespace ringfence
