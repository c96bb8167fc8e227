#include <cfenv>

#include "support/rings.hpp"
#include "support/textbook.hpp"

namespace transform_test {

template <class Ring>
bool within_bound(const rf::Spectrum<Ring>& s) {
  return std::all_of(s.words(), s.words() + Ring::n, [&](std::int64_t word) {
    return static_cast<std::uint64_t>(std::abs(word)) <= s.bound;
  });
}

/// Every word at the bound. The sign follows one bit of the index, or none, or chance.
template <class Ring>
std::vector<rf::Spectrum<Ring>> extreme_spectra() {
  using Spectrum = rf::Spectrum<Ring>;
  std::vector<Spectrum> spectra;
  test::Seeded random;
  const auto add = [&](auto negative) {
    const auto bound = static_cast<typename Spectrum::Word>(Spectrum::bound);
    spectra.emplace_back();
    for (std::size_t i = 0; i < Ring::n; ++i) {
      spectra.back().words()[i] = negative(i) ? static_cast<decltype(bound)>(-bound) : bound;
    }
  };
  add([](std::size_t) { return true; });
  for (std::size_t run = Ring::leaf_degree; run <= Ring::n; run *= 2) {
    add([=](std::size_t i) { return i / run % 2 != 0; });
  }
  for (int i = 0; i < 4; ++i) add([&](std::size_t) { return random() % 2 != 0; });
  return spectra;
}

template <class Ring>
void require_definition() {
  INFO("N = " << Ring::n << ", q = " << Ring::q);
  using Ntt = rf::NTT<Ring>;
  using Reference = test::Textbook<Ring>;
  using Poly = typename Ring::Poly;
  rf::Spectrum<Ring> ours;
  rf::Spectrum<Ring> theirs;
  Poly f;
  Poly g;
  for (const auto& operands : test::hard_operands(Ring::n, Ring::q)) {
    Ntt::forward(ours, Poly(operands.first));
    Reference::forward(theirs, Poly(operands.first));
    REQUIRE((ours == theirs && within_bound(ours)));
  }
  const auto spectra = extreme_spectra<Ring>();
  for (const auto& s : spectra) {
    Ntt::inverse(f, s);
    Reference::inverse(g, s);
    REQUIRE(f == g);

    ours = s + spectra[0];
    theirs = s - spectra[0];
    REQUIRE((within_bound(ours) && within_bound(theirs)));
    REQUIRE((ours == (theirs + 2 * spectra[0]) && ours[1] == s[1] + spectra[0][1]));

    // Sums of many products are where other libraries overflowed.
    rf::Terms<Ring, 40> a;
    rf::Terms<Ring, 40> b;
    a.fill(&s);
    b.fill(spectra.data());
    Reference::pointwise(theirs, s, spectra[0]);
    Ntt::pointwise(ours, s, spectra[0]);
    REQUIRE((ours == theirs && within_bound(ours)));
    Ntt::dot(ours, a, b);
    REQUIRE((ours == 40 * theirs && within_bound(ours)));
    Ntt::dot(f, a, b);
    Reference::inverse(g, ours);
    REQUIRE(f == g);
  }
}

BACKEND_TEST("transforms meet their definition, for inputs at the documented bound") {
  require_definition<rf::MlKemRing>();
  require_definition<rf::MlDsaRing>();
  require_definition<rf::NttruRing>();
  require_definition<rf::Negacyclic<256, rf::largest_ntt_prime(256, 14)>>();
  require_definition<rf::Cyclic<256, rf::largest_ntt_prime(256, 30)>>();
  require_definition<rf::Negacyclic<256, rf::largest_ntt_prime(256, 50)>>();
  require_definition<rf::Negacyclic<256, rf::largest_ntt_prime(256, 62)>>();
}

TEST_CASE("a spectrum is in the standards' order") {
  rf::Spectrum<rf::MlDsaRing> x;
  rf::NTT<rf::MlDsaRing>::forward(x, {0, 1});
  CHECK((x[0] == 1753 && x[1] == -1753 && x[2] == rf::Zq<8380417>{1753}.pow(129)));
  rf::Spectrum<rf::MlKemRing> x2;
  rf::NTT<rf::MlKemRing>::forward(x2, {0, 0, 1});
  CHECK((x2[0] == 17 && x2[1] == 0 && x2[2] == -17 && x2[4] == 2761));
  rf::Spectrum<rf::NttruRing> x3;
  rf::NTT<rf::NttruRing>::forward(x3, {0, 0, 0, 1});
  CHECK((x3[0] == 20 && x3[3] == 7661 && x3[3 * 128] == rf::Zq<7681>{20}.pow(5)));
}

BACKEND_TEST("outputs may alias inputs") {
  using Ntt = rf::NTT<rf::MlKemRing>;
  test::Seeded random;
  const auto f = random.poly<rf::MlKemRing::Poly>();
  const auto g = random.poly<rf::MlKemRing::Poly>();
  auto h = f;
  Ntt::multiply(h, h, g);
  CHECK(h == schoolbook(f, g));
  h = g;
  Ntt::multiply(h, f, h);
  CHECK(h == schoolbook(f, g));
  typename Ntt::Spectrum s;
  Ntt::forward(s, f);
  Ntt::pointwise(s, s, s);
  Ntt::inverse(h, s);
  CHECK(h == schoolbook(f, f));
}

BACKEND_TEST("kernels in doubles are exact in every rounding mode") {
  using Ring = rf::Negacyclic<256, rf::largest_ntt_prime(256, 50)>;
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    REQUIRE(std::fesetround(mode) == 0);
    require_definition<Ring>();
  }
  std::fesetround(FE_TONEAREST);
}

}  // namespace transform_test
