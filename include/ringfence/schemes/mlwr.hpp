// Module-LWR encryption (Pandit and Mishra, Efficient Implementation of Post Quantum MLWR-based PKE
// Scheme using NTT), corrected as docs/papers.md says. For research; only IND-CPA. Its algorithms
// are in mlwr/algorithms.hpp.
#pragma once

#include "ringfence/compose/pke.hpp"
#include "ringfence/schemes/mlwr/algorithms.hpp"

namespace ringfence {

/// Rank `K` over the ring of engine `E`, with secrets on [-η, η] and a message of N bits. b and u
/// are rounded to `P` levels, and c to `T`.
template <std::size_t K, std::int32_t Eta, class E = NTT<MlDsaRing>, std::uint32_t P = 4159,
          std::uint32_t T = 16>
class Mlwr : public BasicPke<detail::pke::CoreOf<detail::mlwr::Algorithms<K, Eta, E, P, T>>,
                             detail::mlwr::Parameters<K, Eta, typename E::Params, P, T>> {};

using MlwrP1 = Mlwr<2, 4>;  ///< weaker than ML-KEM-512
using MlwrP2 = Mlwr<3, 2>;
using MlwrP3 = Mlwr<4, 4>;
using MlwrP4 = Mlwr<5, 4>;

namespace checked {
using MlwrP1 = Mlwr<2, 4, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP2 = Mlwr<3, 2, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP3 = Mlwr<4, 4, CheckedNTT<NTT<MlDsaRing>>>;
using MlwrP4 = Mlwr<5, 4, CheckedNTT<NTT<MlDsaRing>>>;
}  // namespace checked

}  // namespace ringfence
