#include <ringfence/encode/detail/hints.hpp>
#include <ringfence/encode/detail/rounding.hpp>

#include "support/test.hpp"

namespace rounding_test {

using namespace rf::detail;

constexpr i64 q = rf::MlDsaRing::q;

/// FIPS 204, Algorithm 36, as written.
template <i64 Gamma2>
std::pair<i64, i64> decompose(i64 r) {
  i64 r0 = r % (2 * Gamma2);
  if (r0 > Gamma2) r0 -= 2 * Gamma2;
  if (r - r0 == q - 1) return {0, r0 - 1};
  return {(r - r0) / (2 * Gamma2), r0};
}

BACKEND_TEST("Decompose, MakeHint and UseHint follow FIPS 204 for every residue") {
  test::for_each<95'232, 261'888>([]<i32 Gamma2> {
    using Round = Rounding<rf::MlDsaRing, Auto, Gamma2>;
    constexpr i64 m = (q - 1) / (2 * Gamma2);
    constexpr size_t bits = Round::High::size / 32;
    test::Seeded random;
    rf::MlDsaRing::Poly r;
    rf::MlDsaRing::Poly z;
    for (auto& c : z) c = static_cast<i64>(random() % (2 * Gamma2)) - Gamma2;
    std::array<ByteArray<Round::High::size>, 3> high{};
    typename Round::Hints all;
    typename Round::Hints made;
    all.fill(0xFF);
    size_t wrong = 0;
    for (size_t first = 0; first < q; first += 256) {
      for (size_t i = 0; i < 256; ++i) r[i] = first + i;
      Round::High::encode(high[0], r);
      Round::use_hints(high[1], r, {});
      Round::use_hints(high[2], r, all);
      Round::make_hints(made, r, z);
      wrong += high[0] != high[1];
      i64 largest = 0;
      for (size_t i = 0; i < 256; ++i) {
        const auto [r1, r0] = decompose<Gamma2>(r[i].value());
        wrong += test::field(high[0], bits, i) != r1;
        wrong += test::field(high[2], bits, i) != (r1 + m + (r0 > 0 ? 1 : -1)) % m;
        wrong += (test::field(made, 1, i) != 0) !=
                 (decompose<Gamma2>((r[i] + z[i]).value()).first != r1);
        largest = std::max(largest, std::abs(r0));
      }
      wrong +=
          (Round::template low_bits_too_large<Gamma2 - 78>(r) != 0) != (largest >= Gamma2 - 78);
    }
    CHECK(wrong == 0);
  });
}

BACKEND_TEST("norms are tested exactly at their bound, in every position") {
  using Round = Rounding<rf::MlDsaRing, Auto, 95'232>;
  for (size_t i = 0; i < 256; ++i) {
    for (const i64 value : std::array<i64, 6>{999, -999, 1000, -1000, 50'000, -50'000}) {
      rf::MlDsaRing::Poly f;
      f[i] = value;
      REQUIRE((norm_flaws<1000, Auto>(f) != 0) == (std::abs(value) >= 1000));
      REQUIRE((Round::template low_bits_too_large<1000>(f) != 0) == (std::abs(value) >= 1000));
    }
  }
}

TEST_CASE("hints have one valid encoding, with empty rows and up to ω of them") {
  using Encoding = ByteArray<4 + 3>;
  const auto valid = [](const Encoding& bytes) {
    HintRows<3> hints;
    if (unpack_hints<4, 3>(hints, bytes) != 0) return false;
    Encoding again;
    pack_hints<4, 3>(again, hints);
    CHECK((again == bytes && count_hints(hints) == bytes[6]));
    return true;
  };
  CHECK(valid({0, 0, 0, 0, 0, 0, 0}));
  CHECK(valid({0, 255, 0, 0, 2, 2, 3}));
  CHECK(valid({7, 8, 9, 7, 0, 3, 4}));
  CHECK(!valid({7, 7, 0, 0, 2, 2, 2}));  // repeated
  CHECK(!valid({0, 0, 0, 0, 2, 2, 2}));
  CHECK(!valid({8, 7, 0, 0, 2, 2, 2}));  // falling
  CHECK(!valid({7, 8, 0, 0, 2, 1, 2}));  // a count that falls
  CHECK(!valid({1, 2, 3, 4, 4, 4, 5}));  // more than ω
  CHECK(!valid({7, 0, 0, 1, 1, 1, 1}));  // dirty padding
}

}  // namespace rounding_test
