// The masked policy: secrets are in two shares, and public values are as in the plain policy.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/compose/vocabulary/shares.hpp"

namespace ringfence::detail::compose {

/// What all masked schemes have. Each adds the steps that are not linear, on masking/'s gadgets.
/// With a `CheckedNTT` for `E`, each share is checked by itself.
template <class E>
class MaskedOps : public BasicRingOps<MaskedUnit<E>> {
 protected:
  using Unit = MaskedUnit<E>;
  using BasicRingOps<Unit>::unit_;
  using SharedPoly = Arithmetic<typename Unit::Poly>;
  using SharedSpectrum = Arithmetic<Spectrum<typename Unit::Ring>>;

 public:
  template <size_t Size>
  using String = SharedString<Size>;

  explicit MaskedOps(masked::Masks& masks) { unit_.masks = &masks; }

  /// A public part of a key is left lazy. The shares of a secret one are refreshed where they lie.
  RINGFENCE_INLINE static auto open(const auto& description) { return description; }
  RINGFENCE_INLINE const SharedSpectrum& open(SharedSpectrum& stored) {
    masked::refresh(stored, *unit_.masks);
    return stored;
  }

  /// The `product` of a public spectrum and a secret one, and the inverse transform of that.
  RINGFENCE_INLINE auto multiply(const auto& in) { return evaluated<SharedSpectrum>(in); }
  RINGFENCE_INLINE auto inverse_ntt(const auto& in) { return evaluated<SharedPoly>(in); }

 private:
  template <class Shares>
  RINGFENCE_INLINE auto evaluated(const auto& in) {
    using Result = SharedValue<Unit, Shares>;
    return Result(unit_, [&](Result& out) { evaluate(unit_, out, in); });
  }
};

}  // namespace ringfence::detail::compose
