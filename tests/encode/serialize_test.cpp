// The codings of the encryption schemes, for every residue, and the public packing.
#include "support/integers.hpp"
#include "support/test.hpp"

namespace serialize_test {

using namespace rf::detail;
using namespace test::model;

/// Holds every residue's field against `encoded`.
template <class Coding, u64 q>
void require_encoding(auto encoded) {
  using Pack = Packing<ResidueRun<256, q>, Auto, Coding>;
  std::array<rf::Zq<q>, 256> residues;
  ByteArray<Pack::size> bytes;
  const u64 stride = q > 100'000 ? test::rounds(256 * 31, 256) : 256;
  for (u64 first = q - 128; first < 2 * q; first += stride) {
    for (size_t i = 0; i < 256; ++i) residues[i] = first + i;
    Pack::encode_residues(bytes, residues.data());
    size_t wrong = 0;
    for (size_t i = 0; i < 256; ++i) {
      wrong += test::field(bytes, Coding::bits, i) != encoded(i64{residues[i].value()});
    }
    REQUIRE(wrong == 0);
  }
}

/// Holds every field below `valid` against `decoded`, and requires all others to be flaws.
template <class Coding, u64 q>
void require_decoding(u32 valid, auto decoded) {
  using Pack = Packing<ResidueRun<16, q>, Auto, Coding>;
  std::array<rf::Zq<q>, 16> residues;
  size_t wrong = 0;
  for (u32 field = 0; field < (1U << Coding::bits); ++field) {
    ByteArray<Pack::size> bytes{};
    test::set_field(bytes, Coding::bits, field % 16, field);
    Pack::decode_residues(residues.data(), bytes);
    wrong += (Pack::flaws(bytes) == 0) != (field < valid);
    wrong += field < valid && residues[field % 16] != decoded(i64{field});
  }
  CHECK(wrong == 0);
}

template <u64 q, u32 Levels>
void require_rounding() {
  require_encoding<Rounded<Levels>, q>([](i64 x) { return rescale(x, q, Levels); });
  require_decoding<Rounded<Levels>, q>(Levels, [](i64 y) { return rescale(y, Levels, q); });
}

BACKEND_TEST("rounding, lifting, digits and small values follow their formulas") {
  require_rounding<8380417, 4159>();
  require_rounding<8380417, 16>();
  require_rounding<(1 << 24) - 1, 8192>();
  require_rounding<8193, 8191>();
  require_rounding<4096, 3>();
  require_encoding<HalfBit, 7681>([](i64 d) { return i64{4 * d > 7681 && 4 * d <= 3 * 7681}; });
  require_decoding<HalfBit, 7681>(2, [](i64 bit) { return bit * 3840; });
  require_encoding<Digit<3>, 7681>([](i64 x) { return mod(centred(x, 7681), 3); });
  require_encoding<Digit<255>, 512>([](i64 x) { return mod(centred(x, 512), 255); });
  require_decoding<Digit<3>, 7681>(3, [](i64 digit) { return digit; });
  require_decoding<Small<2, 3>, 7681>(65536, [](i64 x) { return 3 * (5 * x / 65536 - 2); });
}

TEST_CASE("pack and unpack are inverses, and refuse bad input") {
  using Poly = rf::Poly<32, 6000>;
  using Vector = rf::PolyVector<Poly, 2>;
  test::Seeded random;
  const Vector v{random.poly<Poly>(), random.poly<Poly>()};
  Vector w;
  test::Buffer exact(rf::packed_size<Vector>);
  test::Buffer rounded(rf::packed_size<Vector, 10>);
  CHECK((exact.size() == 104 && rounded.size() == 32));
  REQUIRE((rf::pack(exact, v) == Status::ok && rf::pack<10>(rounded, v) == Status::ok));
  CHECK((rf::unpack(w, exact) == Status::ok && w == v));
  CHECK(rf::unpack<10>(w, rounded) == Status::ok);
  CHECK((w == rf::switch_modulus<6000>(rf::switch_modulus<10>(v))));

  test::set_field(exact, 13, 63, 6000);
  CHECK((rf::unpack(w, exact) == Status::out_of_range && w == Vector{}));
  CHECK(rf::unpack(w, rounded) == Status::wrong_length);
  CHECK((rf::pack(rounded, v) == Status::wrong_length && test::all_zero(rounded)));
}

}  // namespace serialize_test
