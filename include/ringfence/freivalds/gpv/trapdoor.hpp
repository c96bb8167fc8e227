// GPV signatures with a gadget trapdoor: key generation and signing.
//
// A·[R; I] = G = I ⊗ (1, 256, 256²). A preimage [R; I]·z has the covariance σ_g²·[R; I]·[R; I]ᵀ,
// which would show R. The perturbation p has whatever is missing from σ²·I.
#pragma once

#include "ringfence/freivalds/gpv/format.hpp"
#include "ringfence/freivalds/signatures/gaussians.hpp"

namespace ringfence::detail::freivalds {

template <size_t N>
struct Trapdoor<GpvFormat<N>> {
  using Format = GpvFormat<N>;
  static constexpr size_t n = N;
  static constexpr i32 q = Format::q;
  static constexpr size_t height = 2 * n;
  static constexpr size_t width = 3 * n;
  static constexpr double sigma = N == 64 ? 15'000 : 60'000;
  static constexpr double spectral_limit = N == 64 ? 38.5 : 155;
  /// σ_g², and the variance a of the perturbation's last 3n entries.
  static constexpr double gadget_variance = smoothing * smoothing * (256 * 256 + 1);
  static constexpr double lower_variance = sigma * sigma - gadget_variance;

  using Vector = IntegerArray<5 * n>;
  /// Signing holds several pieces of scratch space at once.
  static constexpr size_t stack_parts = 4;

  bool expand(Coins& coins, u32 pivot, const Meter& meter) {
    draw_bytes(seed, coins);
    draw_uniform<2>(r.entries, coins);
    for (size_t i = 0; i < n; ++i) expand_row<q>(a_hat[i], seed, i);
    gadget.vectors = {256, -1, 0, 0, 256, -1, q % 256, (q >> 8) % 256, q >> 16};
    gadget.orthogonalise(0, 257, {{}, 0});

    SecretScratch<IntegerMatrix<height, height>> gram;
    multiply_by_transpose(*gram, meter);
    // Whether c·I - d·R·Rᵀ is positive definite. Its factor is left in `root`.
    const auto factor = [&](double c, double d, const char* stage) {
      for (size_t j = 0; j < height; ++j) {
        for (size_t i = j; i < height; ++i) root[j * height + i] = -d * (*gram)[j][i];
        root[j * height + j] += c;
      }
      return cholesky<height>(root, meter, stage);
    };
    return pivot == 0 && factor(spectral_limit * spectral_limit, 1, "bounding the trapdoor") &&
           factor(sigma * sigma - smoothing * smoothing,
                  gadget_variance * sigma * sigma / lower_variance, "factoring the covariance");
  }

  /// G - R1 - Â·R2.
  bool publish(MutableBytes key, u32& /*pivot*/, Coins& /*coins*/, const Meter& meter) const {
    struct Work {
      IntegerMatrix<width, n> r2_columns;
      std::array<i64, width> product;
      IntegerArray<width> row;
    };
    SecretScratch<Work> work;
    auto& [r2_columns, product, row] = *work;
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < width; ++j) r2_columns[j][i] = r[n + i][j];
    }
    copy_bytes(key, seed);
    for (size_t i = 0; i < n; ++i) {
      multiply(product, r2_columns, a_hat[i].data());
      for (size_t j = 0; j < width; ++j) {
        const i64 g = j / 3 == i ? i64{1} << (8 * (j % 3)) : 0;
        row[j] = canonical<q>(g - r[i][j] - product[j]);
      }
      Format::KeyReader::write_row(key, i, row);
      meter("making the public key", i + 1, n);
    }
    return true;
  }

  bool try_sign(MutableBytes signature, MessageHash& hash, Coins& coins) const {
    IntegerArray<n> h;
    draw_bytes(signature.first(salt_size), coins);
    Format::hash_to_target(h, hash.finish(signature.first(salt_size)));
    SecretScratch<Vector, stack_parts> s;
    perturb(*s, coins);
    add_preimage(*s, h, klein(std::sqrt(gadget_variance), coins));
    if (!is_short<Format::entry_bits, Format::norm_bound>(*s)) return false;
    pack_integers<Format::entry_bits>(&signature[salt_size], *s);
    return true;
  }

  /// p2 ← D(0, √a), and p1 ← D(-(σ_g²/a)·R·p2 + L·x, r) for a standard normal x.
  void perturb(Vector& p, Coins& coins) const {
    struct Work {
      std::array<i64, height> product;
      std::array<double, height> centre;
    };
    SecretScratch<Work, stack_parts> work;
    auto& [product, centre] = *work;
    for (size_t j = height; j < p.size(); ++j) {
      p[j] = static_cast<i32>(integer_gaussian(0, std::sqrt(lower_variance), coins));
    }
    multiply(product, r, &p[height]);
    for (size_t i = 0; i < height; ++i) {
      centre[i] = -gadget_variance / lower_variance * static_cast<double>(product[i]);
    }
    for (size_t j = 0; j < height; ++j) {
      const auto rest = static_cast<Index>(height - j);
      RealVector(&centre[j], rest) +=
          standard_normal(coins) * ConstRealVector(&root[j * height + j], rest);
      p[j] = static_cast<i32>(integer_gaussian(centre[j], smoothing, coins));
    }
  }

  /// Adds [R; I]·z to p, for a z with G·z = h - A·p that `round` chooses.
  void add_preimage(Vector& p, const IntegerArray<n>& h, const auto& round) const {
    struct Work {
      std::array<i64, height> product;
      std::array<i64, n> image;
      IntegerArray<height> difference;
      IntegerArray<width> z;
      std::array<double, 3> point;
    };
    SecretScratch<Work, stack_parts> work;
    auto& [product, image, difference, z, point] = *work;
    // A·p = [I | Â]·(p1 - R·p2) + G·p2, so the signer needs no public key.
    const i32* p2 = &p[height];
    multiply(product, r, p2);
    for (size_t i = 0; i < height; ++i) difference[i] = static_cast<i32>(p[i] - product[i]);
    multiply(image, a_hat, &difference[n]);
    for (size_t i = 0; i < n; ++i) {
      const i64 g = p2[3 * i] + 256 * (p2[3 * i + 1] + 256 * i64{p2[3 * i + 2]});
      const i32 u = canonical<q>(i64{h[i]} - difference[i] - image[i] - g);
      for (size_t j = 0; j < 3; ++j) point[j] = (u >> (8 * j)) % 256;
      gadget.reduce(point, round);
      for (size_t j = 0; j < 3; ++j) z[3 * i + j] = static_cast<i32>(point[j]);
    }
    multiply(product, r, z.data());
    for (size_t i = 0; i < height; ++i) p[i] += static_cast<i32>(product[i]);
    combine<1>(std::span(p).subspan(height), p2, z.data());
  }

  /// The upper triangle of R·Rᵀ, from a few rows at a time that stay in the cache.
  void multiply_by_transpose(IntegerMatrix<height, height>& gram, const Meter& meter) const {
    SecretScratch<std::array<i64, group>> sums;
    for (size_t first = 0; first < height; first += group) {
      for (size_t i = 0; i < first + group; ++i) {
        multiply(*sums, r[first].data(), width, r[i]);
        for (size_t j = 0; j < group; ++j) gram[i][first + j] = static_cast<i32>((*sums)[j]);
      }
      meter("squaring the trapdoor", first + group, height);
    }
  }

  IntegerMatrix<n, n> a_hat;
  IntegerMatrix<height, width> r;
  /// L, column by column, with L·Lᵀ = (σ² - r²)·I - (σ_g²·σ²/a)·R·Rᵀ.
  std::array<double, height * height> root;
  /// Of all z with z0 + 256·z1 + 256²·z2 = 0 mod q.
  Basis<3> gadget;
  Seed seed;
};

}  // namespace ringfence::detail::freivalds
