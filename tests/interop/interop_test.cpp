#include <sstream>
#include <thread>

#include <ringfence/interop/fmt.hpp>
#include <ringfence/interop/ntl.hpp>

#include "support/test.hpp"

namespace interop_test {

TEMPLATE_TEST_CASE("NTL conversions round-trip, and never reduce", "", NTL::ZZ_pX, NTL::zz_pX) {
  constexpr long q = (1L << 59) + 131;
  using P = rf::Poly<16, q>;
  using Residue = typename TestType::coeff_type;
  const auto set_modulus = [](long value) {
    Residue::init(NTL::conv<typename Residue::rep_type>(value));
  };
  const P f = test::Seeded().poly<P>();
  P back;
  TestType x;

  set_modulus(q);
  REQUIRE(rf::to_ntl(x, P{1, -1}) == Status::ok);
  CHECK((NTL::deg(x) == 1 && NTL::IsZero(x[0] + x[1])));
  REQUIRE(rf::to_ntl(x, f) == Status::ok);
  REQUIRE(rf::from_ntl(back, x) == Status::ok);
  CHECK(back == f);
  CHECK(rf::from_ntl(back, x << 1) == Status::degree_too_high);
  CHECK(back == P{});

  set_modulus(17);
  CHECK(rf::from_ntl(back, x) == Status::wrong_modulus);
  rf::Poly<16, 17> narrow;
  CHECK(rf::from_ntl(narrow, x) == Status::out_of_range);
  CHECK(rf::to_ntl(x, f) == Status::wrong_modulus);

  Status without_modulus = Status::ok;
  std::thread([&] { without_modulus = rf::to_ntl(x, f); }).join();
  CHECK(without_modulus == Status::wrong_modulus);
}

TEST_CASE("fmt prints what NTL reads") {
  using P = rf::Poly<4, 17>;
  const P f{1, -1, 3};
  CHECK(fmt::format("{} {:#x} {}", f[1], f[1], Status::wrong_length) == "16 0x10 wrong length");
  CHECK(fmt::format("{} {:02}", f, f) == "[1 16 3 0] [01 16 03 00]");
  CHECK(fmt::format("{}", rf::PolyVector<P, 2>{f, -f}) == "[[1 16 3 0] [16 1 14 0]]");
  CHECK(fmt::format("{}", rf::Spectrum<rf::Negacyclic<4, 17>>{}) == "[0 0 0 0]");

  const NTL::zz_pPush modulus(17);
  NTL::zz_pX x;
  std::istringstream(fmt::format("{}", f)) >> x;
  P back;
  REQUIRE(rf::from_ntl(back, x) == Status::ok);
  CHECK(back == f);
}

}  // namespace interop_test
