// The test by which a hardened decapsulation confirms û = Âᵀ∘ŷ without the matrix.
#include <ringfence/schemes/ml_kem.hpp>

#include "support/test.hpp"

namespace ml_kem_witness_test {

using Ring = rf::MlKemRing;
using Poly = Ring::Poly;
using Spectrum = rf::Spectrum<Ring>;

/// ML-KEM-512, whose noise is the widest, with y scaled by `factor`.
class Instance {
 public:
  explicit Instance(std::uint64_t seed, int factor = 1) {
    test::Seeded random(seed);
    rf::PolyMatrix<Poly, 2, 2> a;
    std::array<Vector, 3> small;
    for (std::size_t i = 0; i < 4; ++i) a[i / 2][i % 2] = random.poly<Poly>();
    for (std::size_t i = 0; i < 6; ++i) {
      REQUIRE(rf::sample::binomial<3>(small[i / 2][i % 2], random) == Status::ok);
    }
    const auto& [s, e, y] = small;
    s_hat_ = packed(s);
    t_hat_ = packed(a * s + e);
    y_hat_ = packed(factor * y);
    u_hat_ = packed(transpose(a) * (factor * y));
  }

  /// With an error added to both coefficients of a leaf, of the 256 that û has.
  bool passes(std::size_t leaf = 0, std::array<std::uint32_t, 2> error = {}) const {
    using namespace rf::detail::ml_kem;
    using Ops = RingOps<rf::NTT<Ring, Portable>, rf::memory::Fast>;
    Packed u_hat = u_hat_;
    for (std::size_t i = 2 * leaf; i < 2 * leaf + 2; ++i) {
      test::set_field(u_hat, 12, i, (test::field(u_hat, 12, i) + error[i % 2]) % Ring::q);
    }
    const auto spectra = [](const Packed& bytes) { return in_ntt_domain(byte_decode<12>(bytes)); };
    bool passed = false;
    REQUIRE(run<Ops>([&](Ops& ops) {
              passed = is_product(ops, spectra(u_hat), ops.decode(spectra(y_hat_)), spectra(s_hat_),
                                  spectra(t_hat_));
            }) == Status::ok);
    return passed;
  }

 private:
  using Vector = rf::PolyVector<Poly, 2>;
  using Packed = std::array<std::uint8_t, 768>;

  static Packed packed(const Vector& v) {
    Packed bytes{};
    for (std::size_t i = 0; i < 2; ++i) {
      Spectrum spectrum;
      rf::NTT<Ring>::forward(spectrum, v[i]);
      for (std::size_t j = 0; j < 256; ++j) {
        test::set_field(bytes, 12, 256 * i + j, spectrum[j].value());
      }
    }
    return bytes;
  }

  Packed s_hat_, t_hat_, y_hat_, u_hat_;
};

TEST_CASE("an honest product passes its test even with four times the noise") {
  for (std::uint64_t seed = 0; seed < test::repeats(50, 5000); ++seed) {
    REQUIRE(Instance(seed).passes());
    REQUIRE(Instance(seed, 4).passes());
    REQUIRE(!Instance(seed, 16).passes());
  }
}

TEST_CASE("the test of a product sees an error in any one leaf") {
  const Instance instance(1);
  test::Seeded random;
  const auto any = [&] { return static_cast<std::uint32_t>(1 + random() % (Ring::q - 1)); };
  for (std::size_t leaf = 0; leaf < 256; leaf += test::sanitized ? 15 : 1) {
    INFO("leaf " << leaf);
    REQUIRE(!instance.passes(leaf, {leaf % 2 == 0 ? 1U : 0U, leaf % 2 == 0 ? 0U : 2048U}));
    REQUIRE(!instance.passes(leaf, {any(), any()}));
  }
  for (std::size_t error = 1; error < Ring::q; error += test::rounds(31, 1)) {
    REQUIRE(!instance.passes(200, {static_cast<std::uint32_t>(error), 0}));
  }
}

}  // namespace ml_kem_witness_test
