// A transform written straight from its definition, as a user's engine would be, with hooks at
// which a test can break it.
#pragma once

#include "support/test.hpp"

namespace test {

template <class Ring>
struct Textbook {
  using Params = Ring;
  using Poly = typename Ring::Poly;
  using Spectrum = rf::Spectrum<Ring>;
  using Z = rf::Zq<Ring::q>;

  /// Called before each layer and after the last, with the number of layers done.
  static inline std::function<void(std::size_t, Poly&)> between_layers;
  /// Called for each node. It may change the twiddle, and how many butterflies run.
  static inline std::function<void(std::size_t, std::size_t, Z&, std::size_t&)> at_node;

  /// After `level` layers, node j holds the remainder mod X^(n/2^level) - constants(level)[j].
  static const std::vector<Z>& constants(std::size_t level) {
    static const auto table = [] {
      constexpr std::uint64_t order = Ring::root_order;
      std::vector<std::vector<Z>> levels;
      std::vector<std::uint64_t> exponents{Ring::shape == rf::Shape::cyclic ? 0 : order / 2};
      for (std::size_t l = 0; l <= Ring::layers; ++l) {
        std::vector<std::uint64_t> next;
        levels.emplace_back();
        for (const std::uint64_t e : exponents) {
          levels.back().push_back(Z{Ring::root}.pow(e));
          next.insert(next.end(), {e / 2, e / 2 + order / 2});
        }
        if (l == 0 && Ring::shape == rf::Shape::trinomial) next = {order / 6, 5 * order / 6};
        exponents = next;
      }
      return levels;
    }();
    return table[level];
  }

  static void forward(Spectrum& out, const Poly& in) {
    Poly f = in;
    for (std::size_t layer = 0; layer < Ring::layers; ++layer) {
      if (between_layers) between_layers(layer, f);
      butterflies(f, layer, [](Z& a, Z& b, Z u, Z v, Z /*slope*/) {
        b = std::exchange(a, a + u * b) + v * b;
      });
    }
    if (between_layers) between_layers(Ring::layers, f);
    out.load(f);
  }

  static void inverse(Poly& f, const Spectrum& s) {
    s.store(f);
    for (std::size_t done = 0; done < Ring::layers; ++done) {
      if (between_layers) between_layers(done, f);
      butterflies(f, Ring::layers - 1 - done, [](Z& a, Z& b, Z u, Z /*v*/, Z slope) {
        b = (a - b) * slope;
        a -= u * b;
      });
    }
    if (between_layers) between_layers(Ring::layers, f);
  }

  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    constexpr std::size_t d = Ring::leaf_degree;
    Poly c;
    for (std::size_t leaf = 0; leaf < Ring::leaves; ++leaf) {
      for (std::size_t i = 0; i < d * d; ++i) {
        const Z term = a[d * leaf + i / d] * b[d * leaf + i % d];
        const std::size_t k = i / d + i % d;
        c[d * leaf + k % d] += k < d ? term : term * constants(Ring::layers)[leaf];
      }
    }
    out.load(c);
  }

 private:
  static void butterflies(Poly& f, std::size_t layer, auto butterfly) {
    static const auto slopes = [] {
      std::vector<Z> all(Ring::leaves);
      for (std::size_t i = 1; i < Ring::leaves; ++i) {
        const auto& children = constants(std::bit_width(i));
        const std::size_t j = i - std::bit_floor(i);
        all[i] = (children[2 * j] - children[2 * j + 1]).inverse();
      }
      return all;
    }();
    const std::size_t half = Ring::n >> (layer + 1);
    for (std::size_t j = 0; j < (std::size_t{1} << layer); ++j) {
      Z u = constants(layer + 1)[2 * j];
      const Z sum = u + constants(layer + 1)[2 * j + 1];
      std::size_t count = half;
      if (at_node) at_node(layer, j, u, count);
      for (std::size_t i = 2 * half * j; i < 2 * half * j + count; ++i) {
        butterfly(f[i], f[i + half], u, sum - u, slopes[(std::size_t{1} << layer) + j]);
      }
    }
  }
};

}  // namespace test
