#include "support/test.hpp"

namespace pack_test {

using namespace rf::detail;

/// Holds a coding against formulas, on every input up to `inputs` and on every field.
template <class Ring, class Coding>
struct Against {
  using Pack = Packing<Ring, Auto, Coding>;
  using Z = rf::Zq<Ring::q>;
  static constexpr auto bits = static_cast<size_t>(Coding::bits);

  static void encodes(i64 lowest, i64 highest, auto formula) {
    test::Buffer bytes(Pack::size);  // of the exact size, so that a sanitizer sees an overrun
    typename Ring::Poly f;
    size_t wrong = 0;
    for (i64 first = lowest; first <= highest; first += 256) {
      const auto input = [&](size_t i) { return std::min(first + static_cast<i64>(i), highest); };
      for (size_t i = 0; i < 256; ++i) f[i] = input(i);
      Pack::encode(part<Pack::size>(bytes, 0), f);
      for (size_t i = 0; i < 256; ++i) wrong += test::field(bytes, bits, i) != formula(input(i));
    }
    CHECK(wrong == 0);
  }

  static void decodes(auto formula) {
    test::Seeded random;
    size_t wrong = 0;
    for (int round = 0; round < 200; ++round) {
      const auto bytes = random.bytes(Pack::size);
      typename Ring::Poly f;
      Pack::decode(f, part<Pack::size>(bytes, 0));
      for (size_t i = 0; i < 256; ++i)
        wrong += f[i] != Z{formula(i64{test::field(bytes, bits, i)})};
    }
    CHECK(wrong == 0);
  }
};

BACKEND_TEST("ML-KEM's codings follow FIPS 203") {
  using Ring = rf::MlKemRing;
  Against<Ring, Verbatim<12>>::encodes(0, 3328, [](i64 x) { return x; });
  Against<Ring, Verbatim<12>>::decodes([](i64 x) { return x; });
  test::for_each<1, 4, 5, 10, 11>([]<int D> {
    using Test = Against<Ring, Compressed<D>>;
    Test::encodes(0, 3328, [](i64 x) { return ((x << (D + 1)) + 3329) / 6658 % (1 << D); });
    Test::decodes([](i64 y) { return (2 * 3329 * y + (1 << D)) / (2 << D); });
  });
  test::for_each<2, 3>([]<int Eta> {
    Against<Ring, Binomial<Eta>>::decodes([](i64 x) {
      return std::popcount(static_cast<u64>(x) % (1 << Eta)) -
             std::popcount(static_cast<u64>(x) >> Eta);
    });
  });
}

BACKEND_TEST("ML-DSA's codings follow FIPS 204") {
  using Ring = rf::MlDsaRing;
  test::for_each<std::array{2, 2}, std::array{4, 4}, std::array{4095, 4096},
                 std::array{(1 << 17) - 1, 1 << 17}, std::array{(1 << 19) - 1, 1 << 19}>(
      []<std::array<int, 2> Range> {
        using Test = Against<Ring, Offset<Range[0], Range[1]>>;
        Test::encodes(-Range[0], Range[1], [](i64 x) { return Range[1] - x; });
        Test::decodes([](i64 x) { return Range[1] - x; });
      });
  const auto low = [](i64 r) { return r % 8192 > 4096 ? r % 8192 - 8192 : r % 8192; };
  for (const i64 first : {i64{0}, i64{Ring::q} - 40'000}) {
    Against<Ring, UpperPart<10, 13>>::encodes(first, first + 39'999,
                                              [&](i64 r) { return (r - low(r)) / 8192; });
    Against<Ring, LowerPart<13>>::encodes(first, first + 39'999,
                                          [&](i64 r) { return 4096 - low(r); });
  }
  Against<Ring, Scaled<10, -8192>>::decodes([](i64 x) { return -8192 * x; });
}

BACKEND_TEST("every word that a spectrum may hold packs to its canonical value") {
  using Spectrum = rf::Spectrum<rf::MlKemRing>;
  constexpr auto bound = static_cast<int>(Spectrum::bound);
  for (int word = -bound; word <= bound; ++word) {
    Spectrum s;
    const auto position = static_cast<size_t>(word + bound) % 256;
    s.words()[position] = static_cast<i16>(word);
    ByteArray<384> bytes{};
    Packing<rf::MlKemRing, Auto, Verbatim<12>>::encode(bytes, s);
    REQUIRE(test::field(bytes, 12, position) == static_cast<u32>(word + 2 * 3329) % 3329);
  }
}

BACKEND_TEST("the modulus check sees every position") {
  for (size_t position = 0; position < 1024; ++position) {
    for (const u32 value : {3328U, 3329U, 4095U}) {
      test::Buffer bytes(4 * 384);
      test::set_field(bytes, 12, position, value);
      REQUIRE((Packing<rf::MlKemRing, Auto, Verbatim<12>>::flaws(bytes) == 0) == (value == 3328));
    }
  }
}

}  // namespace pack_test
