// How much of an extended signature a verifier needs.
#pragma once

#include "ringfence/freivalds/linear/rules.hpp"

namespace ringfence::detail::freivalds {

/// The length of what a verifier with those moduli takes.
template <class Format, class Moduli>
inline constexpr size_t extended_size_for =
    Rules<Moduli, Format::relation>::takes_quotients ? Format::extended_size : Format::mod_q_size;

}  // namespace ringfence::detail::freivalds
