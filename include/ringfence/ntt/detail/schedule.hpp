// Where a transform reduces. This follows from the bounds of a model, at compile time.
#pragma once

#include "ringfence/ntt/detail/models.hpp"

namespace ringfence::detail {

/// Cooley–Tukey: (a, b) becomes (a + w·b, a - w·b). The product comes out small, so only `a`
/// ever needs reducing, and it is left alone for as long as the sums fit.
template <class Model, u64 q, size_t Layers>
struct ForwardSchedule {
  /// The most that values can be on entry to each layer, and at the end.
  Magnitude bound[Layers + 1]{};
  /// The most that `a` may be in each layer.
  u64 room[Layers + 1]{};

  constexpr ForwardSchedule() noexcept {
    bound[0] = q - 1;
    for (size_t layer = 0; layer < Layers; ++layer) {
      const Magnitude product = Model::twiddled(bound[layer]);
      const Magnitude reduced = Model::reduced(bound[layer]);
      // In the last layer, reducing `a` is half the work of reducing both results afterwards.
      const bool last = layer + 1 == Layers && reduced + product <= spectrum_bound<q>;
      room[layer] = product.room_under(last ? spectrum_bound<q> : Model::limit);
      bound[layer + 1] = (bound[layer] <= room[layer] ? bound[layer] : reduced) + product;
    }
  }
};

/// Gentleman–Sande: (a, b) becomes (a + b, w·(a - b)), so both must stay within half the limit.
template <class Model, u64 q, size_t Layers>
struct InverseSchedule {
  static constexpr u64 room = Model::limit / 2;
  /// The most that values can be on entry to each layer. The transform starts at `Layers - 1`.
  Magnitude bound[Layers + 1]{};

  constexpr InverseSchedule() noexcept {
    Magnitude current = fitted(spectrum_bound<q>);
    for (size_t layer = Layers; layer-- > 0;) {
      bound[layer] = current;
      current = std::max<Magnitude>(fitted(2 * current), fitted(Model::twiddled(2 * current)));
    }
  }

  static constexpr Magnitude fitted(Magnitude value) noexcept {
    return value <= room ? value : Model::reduced(value);
  }
};

}  // namespace ringfence::detail
