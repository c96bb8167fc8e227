// Where a transform reduces. This follows from the bounds of a model, when its modulus is known.
#pragma once

#include "ringfence/ring/detail/models.hpp"

namespace ringfence::detail {

/// Values of magnitude up to `bound`, at a place that has `room`. They are reduced if they need it.
struct Fit {
  constexpr bool needed() const noexcept { return bound > room; }

  u64 bound = 0;
  u64 room = 0;
};

/// The places of a transform at which it may reduce. The first three are in each layer.
enum class Place { left, sum, product, spectrum, entry, parts, low, high };

/// A model's bounds alone, for arithmetic that cannot be made at compile time.
template <class Model, u64 Q>
struct BoundsOf {
  static constexpr u64 q = Q;
  static constexpr u64 limit = Model::limit;
  static constexpr Magnitude twiddled(Magnitude a) noexcept { return Model::twiddled(a); }
  static constexpr Magnitude reduced(Magnitude a) noexcept { return Model::reduced(a); }
};

/// The reductions of both transforms, for up to `Most` layers.
template <size_t Most>
struct Schedule {
  constexpr Schedule() noexcept = default;
  constexpr Schedule(const auto& model, size_t layers, bool trinomial = false) noexcept
      : Schedule(model, layers, trinomial, lazy_bound(model.q), lazy_bound(model.q)) {}
  /// With other bounds on the forward transform's `results` and the inverse one's `operands`.
  constexpr Schedule(const auto& model, size_t layers, bool trinomial, u64 results,
                     u64 operands) noexcept {
    plan_forward(model, layers, results);
    plan_inverse(model, layers, trinomial, operands);
  }

  constexpr Fit at(Place place, size_t layer) const noexcept {
    switch (place) {
      case Place::left: return left[layer];
      case Place::sum: return sum[layer];
      case Place::product: return product[layer];
      case Place::spectrum: return spectrum;
      case Place::entry: return entry;
      case Place::parts: return parts;
      case Place::low: return low;
      default: return high;
    }
  }

  Fit left[Most + 1];  ///< `a`, before each forward layer
  Fit spectrum;        ///< the forward transform's results

  Fit entry;              ///< the inverse transform's operands
  Fit sum[Most + 1];      ///< a + b, after each inverse layer but layer 0
  Fit product[Most + 1];  ///< w·(a - b), likewise
  Fit parts;              ///< the two terms of a low coefficient, in the trinomial ring
  Fit low;                ///< the two halves of the inverse transform's result
  Fit high;

 private:
  static constexpr Magnitude fitted(const auto& model, Fit fit) noexcept {
    return fit.needed() ? model.reduced(fit.bound) : Magnitude{fit.bound};
  }

  /// Cooley–Tukey: (a, b) becomes (a + w·b, a - w·b). The product comes out small, so only `a`
  /// ever needs reducing, and it is left alone for as long as the sums fit.
  constexpr void plan_forward(const auto& model, size_t layers, u64 lazy) noexcept {
    Magnitude bound = model.q - 1;
    for (size_t layer = 0; layer < layers; ++layer) {
      const Magnitude twiddled = model.twiddled(bound);
      // In the last layer, reducing `a` is half the work of reducing both results afterwards.
      const bool last = layer + 1 == layers && model.reduced(bound) + twiddled <= lazy;
      left[layer] = {bound, twiddled.room_under(last ? lazy : model.limit)};
      bound = fitted(model, left[layer]) + twiddled;
    }
    spectrum = {bound, lazy};
  }

  /// Gentleman–Sande: (a, b) becomes (a + b, w·(a - b)), so both must stay within half the limit.
  constexpr void plan_inverse(const auto& model, size_t layers, bool trinomial,
                              u64 operands) noexcept {
    const u64 room = model.limit / 2;
    entry = {operands, room};
    Magnitude bound = fitted(model, entry);
    for (size_t layer = layers; layer-- > 0;) {
      product[layer] = {model.twiddled(2 * bound), room};
      // Reducing the sums before layer 0 is half the work of reducing all its results afterwards.
      const bool last =
          layer == 1 && model.twiddled(4 * bound) >= model.q &&
          model.twiddled(2 * std::max<Magnitude>(product[1].bound, model.q)) < model.q;
      sum[layer] = {2 * bound, last ? model.q - 1 : room};
      bound = std::max<Magnitude>(fitted(model, sum[layer]), fitted(model, product[layer]));
    }
    high = {layers == 0 ? u64{model.twiddled(room)} : product[0].bound, model.q - 1};
    parts = {high.bound, high.bound <= room ? high.bound : room};
    low = {trinomial ? u64{2 * fitted(model, parts)} : high.bound, model.q - 1};
  }
};

}  // namespace ringfence::detail
