// The rules of the rejection samplers.
#pragma once

#include "ringfence/symmetric/detail/sponge.hpp"

namespace ringfence::detail {

/// Uniform mod q, by rejection from fields of SHAKE128: SampleNTT (FIPS 203, Algorithm 7) and
/// RejNTTPoly (FIPS 204, Algorithm 30).
template <int Bits>
struct Uniform {
  static constexpr int bits = Bits;
  static constexpr SpongeKind kind = shake128_kind;
};

/// Uniform on [-η, η], by rejection from half-bytes of SHAKE256: RejBoundedPoly (FIPS 204,
/// Algorithm 31).
template <i32 Eta>
struct Bounded {
  static constexpr int bits = 4;
  static constexpr SpongeKind kind = shake256_kind;
};

}  // namespace ringfence::detail
