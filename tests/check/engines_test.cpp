// CheckedNTT around engines that are not the library's.
#include "support/glitch.hpp"

namespace engines_test {

using Ring = rf::MlKemRing;
using Ntt = rf::NTT<Ring>;

template <class Engine>
void require_all_calls_covered() {
  using Params = typename Engine::Params;
  using Checked = rf::CheckedNTT<Engine>;
  using Poly = typename Params::Poly;
  using Spectrum = rf::Spectrum<Params>;
  test::Seeded random;
  const rf::PolyVector<Poly, 2> polys{random.poly<Poly>(), random.poly<Poly>()};
  std::array<Spectrum, 2> spectra;
  for (std::size_t i = 0; i < 2; ++i) rf::NTT<Params>::forward(spectra[i], polys[i]);

  const auto require = [&](const auto& zero, auto call) {
    auto out = zero;
    test::glitch_every_call([&](bool faulty) {
      auto f = polys;
      auto a = spectra;
      auto b = spectra;
      REQUIRE(call(out, f, a, b) == (faulty ? Status::fault_detected : Status::ok));
      REQUIRE((out == zero) == faulty);
    });
  };
  require(Spectrum{}, [](auto& out, auto& f, auto&, auto&) { return Checked::forward(out, f[0]); });
  require(Poly{}, [](auto& out, auto&, auto& a, auto&) { return Checked::inverse(out, a[0]); });
  require(Spectrum{},
          [](auto& out, auto&, auto& a, auto& b) { return Checked::pointwise(out, a[0], b[1]); });
  require(Spectrum{}, [](auto& out, auto&, auto& a, auto&) {
    return Checked::pointwise(out = a[0], out, out);
  });
  require(Spectrum{}, [](auto& out, auto&, auto& a, auto& b) { return Checked::dot(out, a, b); });
  require(Poly{}, [](auto& out, auto&, auto& a, auto& b) { return Checked::dot(out, a, b); });
  require(Poly{},
          [](auto& out, auto& f, auto&, auto&) { return Checked::multiply(out, f[0], f[1]); });
  require(Poly{}, [](auto& out, auto& f, auto&, auto&) { return rf::dot<Checked>(out, f, f); });
  require(Poly{},
          [](auto& out, auto& f, auto&, auto&) { return rf::multiply<Checked>(out, f[0], f[1]); });
}

struct ChangesOperandAfterwards : Ntt {
  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    Ntt::pointwise(out, a, b);
    test::Glitch::disturb(b);
  }
};

struct Busy : Ntt {
  static Status inverse(Poly& out, const Spectrum& s) {
    Ntt::inverse(out, s);
    return Status::out_of_range;
  }
};

/// Right mod q, but outside the range that later steps rely on.
template <class Params>
struct AddsMultiplesOfQ : rf::NTT<Params> {
  using Base = rf::NTT<Params>;
  static void forward(rf::Spectrum<Params>& out, const typename Params::Poly& f) {
    Base::forward(out, f);
    out.words()[200] = static_cast<typename Base::Spectrum::Word>(out[200].value() + 2 * Params::q);
  }
  static void inverse(typename Params::Poly& out, const rf::Spectrum<Params>& s) {
    Base::inverse(out, s);
    out[3] = rf::Zq<Params::q>::from_canonical(out[3].value() + Params::q);
  }
};

TEMPLATE_TEST_CASE("a glitch in any call of a user's engine is caught", "", rf::MlKemRing,
                   rf::MlDsaRing, rf::NttruRing) {
  require_all_calls_covered<test::Glitching<TestType>>();
  require_all_calls_covered<test::GlitchingFused<TestType>>();
}

TEST_CASE("an engine that derives from NTT is not bypassed by inherited fused calls") {
  const auto f = test::Seeded().poly<Ring::Poly>();
  Ring::Poly h;
  CHECK(rf::CheckedNTT<ChangesOperandAfterwards>::multiply(h, f, f) == Status::fault_detected);
  CHECK(rf::CheckedNTT<Busy>::multiply(h, f, f) == Status::out_of_range);
  CHECK(h == Ring::Poly{});
}

TEST_CASE("an operand is verified after its last read") {
  Ntt::Spectrum a;
  Ntt::Spectrum b;
  Ntt::Spectrum c;
  CHECK(rf::CheckedNTT<ChangesOperandAfterwards>::pointwise(c, a, b) == Status::fault_detected);
}

TEST_CASE("a checked engine can be checked again") {
  const auto f = test::Seeded().poly<Ring::Poly>();
  Ring::Poly h;
  CHECK(rf::CheckedNTT<rf::CheckedNTT<Ntt>, 2>::multiply(h, f, f) == Status::ok);
  CHECK(h == schoolbook(f, f));
}

BACKEND_TEST("a result that is off by a multiple of q is caught") {
  const auto require = []<class Params>(Params) {
    using Checked = rf::CheckedNTT<AddsMultiplesOfQ<Params>>;
    auto f = test::Seeded().poly<typename Params::Poly>();
    rf::Spectrum<Params> s;
    CHECK(Checked::forward(s, f) == Status::fault_detected);
    CHECK(Checked::inverse(f, s) == Status::fault_detected);
  };
  require(rf::MlKemRing{});
  require(rf::MlDsaRing{});
}

}  // namespace engines_test
