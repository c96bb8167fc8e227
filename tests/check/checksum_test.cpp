#include "support/textbook.hpp"

namespace checksum_test {

template <class Ring>
void require_definition() {
  using Checked = rf::CheckedNTT<rf::NTT<Ring>, 2>;
  constexpr std::size_t d = Ring::leaf_degree;
  const auto f = test::Seeded().poly<typename Ring::Poly>();
  rf::Spectrum<Ring> s;
  test::Textbook<Ring>::forward(s, f);
  const auto from_coefficients = Checked::carry(f).checksum;
  const auto from_spectrum = Checked::carry(s).checksum;
  for (std::size_t i = 0; i < 2 * d; ++i) {
    rf::Zq<Ring::q> remainder;
    for (std::size_t j = Ring::leaves; j-- > 0;) {
      remainder = remainder * Checked::Checksum::points[i / d] + f[d * j + i % d];
    }
    REQUIRE((from_coefficients[i] == remainder && from_spectrum[i] == remainder));
  }
}

template <class Ring>
void require_good_points() {
  constexpr auto points = rf::Checksum<Ring, 3>::points;
  CHECK((points[0] != points[1] && points[1] != points[2] && points[0] != points[2]));
  for (const auto u : points) {
    auto power = u;
    for (std::size_t order = 1; order < Ring::leaves; ++order, power *= u) REQUIRE(power != 1);
    // No ratio a/b with both below 0.7·√q gives u. One with both below √q always does.
    for (std::int64_t b = 1; 2 * b * b < std::int64_t{Ring::q}; ++b) {
      const std::int64_t a = (u * b).centered();
      REQUIRE(2 * a * a > std::int64_t{Ring::q});
    }
  }
}

BACKEND_TEST("a checksum is the remainder mod X^d - u, from either side") {
  require_definition<rf::MlKemRing>();
  require_definition<rf::MlDsaRing>();
  require_definition<rf::NttruRing>();
}

TEST_CASE("check points are distinct, of high order, and no small ratio") {
  require_good_points<rf::MlKemRing>();
  require_good_points<rf::MlDsaRing>();
  require_good_points<rf::NttruRing>();
}

TEST_CASE("f(u)·g(u) is not the checksum of a product") {
  using Checked = rf::CheckedNTT<rf::NTT<rf::MlDsaRing>>;
  test::Seeded random;
  const auto f = Checked::carry(random.poly<Checked::Poly>());
  const auto g = Checked::carry(random.poly<Checked::Poly>());
  Checked::CarriedPoly h;
  REQUIRE(Checked::multiply(h, f, g) == Status::ok);
  CHECK(h.checksum[0] != f.checksum[0] * g.checksum[0]);
}

TEST_CASE("a checksum follows its value through sums, scaling and transforms") {
  using Checked = rf::CheckedNTT<rf::NTT<rf::MlKemRing>, 2>;
  test::Seeded random;
  const auto f = Checked::carry(random.poly<Checked::Poly>());
  const auto g = Checked::carry(random.poly<Checked::Poly>());
  Checked::CarriedSpectrum a;
  Checked::CarriedSpectrum b;
  Checked::CarriedPoly h;
  REQUIRE(Checked::forward(a, 3 * f - g) == Status::ok);
  REQUIRE(Checked::forward(b, g) == Status::ok);
  REQUIRE(Checked::dot(h, std::array{a + b, b * 2}, std::array{&b, &b}) == Status::ok);
  CHECK(h.value == schoolbook(3 * f.value + 2 * g.value, g.value));
  CHECK(Checked::verify(h + f) == Status::ok);

  SECTION("a value that changes while it waits is caught at its next use") {
    a.value.set(9, a.value[9] + 1);
    CHECK(Checked::verify(a) == Status::fault_detected);
    CHECK(Checked::verify(a + b) == Status::fault_detected);
    CHECK(Checked::inverse(h, a) == Status::fault_detected);
    CHECK(Checked::pointwise(b, a, b) == Status::fault_detected);
  }
  SECTION("a checksum of another buffer is caught, as after a flipped pointer") {
    CHECK(Checked::forward(a, Checked::CarriedPoly{g.value, f.checksum}) == Status::fault_detected);
  }
  SECTION("zeroed memory is no valid zero") {
    CHECK(Checked::verify(Checked::carry(Checked::Poly{})) == Status::ok);
    rf::wipe_bytes(&a, sizeof a);
    CHECK(Checked::verify(a) == Status::fault_detected);
    CHECK(Checked::verify(a - a) == Status::fault_detected);
    CHECK(Checked::verify(b + a * 0) == Status::fault_detected);
    CHECK(Checked::verify(b - a * 0) == Status::fault_detected);
  }
}

TEST_CASE("a pipeline that verified nothing is not ok") {
  const rf::detail::Pipeline<rf::CheckedNTT<rf::NTT<rf::MlKemRing>>> idle;
  CHECK(idle.status() != Status::ok);
}

TEST_CASE("a call that is resumed before its first checksum is not ok") {
  using Checked = rf::CheckedNTT<rf::NTT<rf::MlKemRing>>;
  const auto f = Checked::carry(Checked::Poly{});
  rf::detail::Pipeline<Checked> steps;
  steps.inputs_taken();
  SECTION("after its last checksum") {
    steps.release(f);
    CHECK(steps.status() == Status::ok);
  }
  SECTION("before that") { CHECK(steps.status() == Status::fault_detected); }
  steps.inputs_taken();
  steps.release(f);
  CHECK(steps.status() == Status::fault_detected);
}

}  // namespace checksum_test
