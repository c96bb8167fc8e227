#include "support/test.hpp"

namespace cpu_test {

using namespace rf::detail;

TEST_CASE("a back end needs every one of its extensions, and the operating system") {
  constexpr CpuReport all{~0U, ~0U, ~0U, ~0U};
  CHECK(level_of(all) == Avx512::level);
  constexpr Level below = Sets::best(Avx2::level - 1);
  CHECK(level_of({}) == below);
  const auto require = [&](u32 CpuReport::* word, std::initializer_list<int> bits, Level level) {
    for (const int bit : bits) {
      CpuReport cpu = all;
      cpu.*word &= ~(1U << bit);
      CHECK(level_of(cpu) == level);
    }
  };
  require(&CpuReport::leaf1_ecx, {12, 23, 27, 28}, below);
  require(&CpuReport::leaf7_ebx, {3, 5, 8}, below);
  require(&CpuReport::saved_state, {1, 2}, below);
  require(&CpuReport::leaf7_ebx, {16, 17, 21, 30, 31}, Avx2::level);
  require(&CpuReport::leaf7_ecx, {1, 6, 11}, Avx2::level);
  require(&CpuReport::saved_state, {5, 6, 7}, Avx2::level);
}

TEST_CASE("AES instructions are found at any level, and VAES only with vectors") {
  CHECK(aes_unit_of({~0U, ~0U, ~0U, ~0U}) == AesUnit::wide);
  CHECK(aes_unit_of({~0U, ~0U, ~(1U << 9), ~0U}) == AesUnit::narrow);
  CHECK(aes_unit_of({~0U, ~0U, ~0U, 0}) == AesUnit::narrow);
  CHECK(aes_unit_of({~(1U << 25), ~0U, ~0U, ~0U}) == AesUnit::none);
  CHECK(aes_unit_of({~(1U << 9), ~0U, ~0U, ~0U}) == AesUnit::none);
}

TEST_CASE("Keccak takes as many states at once as pay on that CPU") {
  using enum KeccakUnit;
  constexpr u32 amd = 0x6874'7541;
  constexpr u32 intel = 0x756E'6547;
  const auto with_all = [](u32 vendor, u32 signature) {
    return keccak_unit_of({~0U, ~0U, ~0U, ~0U, vendor, signature});
  };
  CHECK(with_all(amd, 0x00A1'0F11) == four_states);     // Zen 4: Genoa
  CHECK(with_all(amd, 0x00A6'0F12) == four_states);     // Raphael
  CHECK(with_all(amd, 0x00B0'0F21) == eight_states);    // Zen 5: Turin
  CHECK(with_all(amd, 0x00B4'0F40) == eight_states);    // Granite Ridge
  CHECK(with_all(amd, 0x00B2'0F40) == four_states);     // Strix Point
  CHECK(with_all(amd, 0x00B6'0F00) == four_states);     // Krackan Point
  CHECK(with_all(intel, 0x0006'06A6) == eight_states);  // Ice Lake
  CHECK(with_all(intel, 0x00A1'0F11) == eight_states);  // a family means nothing without its vendor

  constexpr CpuReport cascade_lake{~0U, ~(1U << 21), 1U << 11, ~0U, intel, 0x0005'0657};
  CHECK(level_of(cascade_lake) == Avx2::level);
  CHECK(keccak_unit_of(cascade_lake) == four_states);
  const auto require = [&](u32 CpuReport::* word, std::initializer_list<int> bits) {
    for (const int bit : bits) {
      CpuReport cpu = cascade_lake;
      cpu.*word &= ~(1U << bit);
      CHECK(keccak_unit_of(cpu) == none);
    }
  };
  require(&CpuReport::leaf1_ecx, {27});
  require(&CpuReport::leaf7_ebx, {5, 16, 31});
  require(&CpuReport::saved_state, {2, 5, 6, 7});
}

TEST_CASE("Keccak takes Arm's SHA-3 instructions where they are reported, and pay") {
  using enum KeccakUnit;
  constexpr u32 sha3 = 1U << 17;
  CHECK(arm_keccak_unit_of({sha3, 0}) == sha3_pairs);
  CHECK(arm_keccak_unit_of({sha3, 0x410F'D490}) == sha3_pairs);   // Neoverse N2
  CHECK(arm_keccak_unit_of({sha3, 0x411F'D401}) == none);         // V1
  CHECK(arm_keccak_unit_of({sha3, 0x410F'D4F1}) == none);         // V2
  CHECK(arm_keccak_unit_of({sha3, 0x611F'0231}) == sha3_always);  // Apple M1
  CHECK(arm_keccak_unit_of({~sha3, 0x410F'D490}) == none);
  CHECK(arm_keccak_unit_of({~sha3, 0x611F'0231}) == none);
}

NAMED_BACKEND_TEST("a named back end is the one that runs, unless the work is too small") {
  NEED_BACKEND(TestType);
  const auto width = [](auto isa) { return isa.vector_bytes; };
  const size_t own = Sets::At<TestType::level>::vector_bytes;
  CHECK(dispatch<TestType>(width) == own);
  CHECK(dispatch<TestType, 32>(width) == std::min<size_t>(own, 32));
  CHECK(dispatch<TestType, 8>(width) == 0);
  CHECK(dispatch<Auto>(width) >= own);

  const test::Ceiling ceiling(TestType::level);  // as the other tests choose it
  CHECK(dispatch<Auto>(width) == own);
  CHECK(std::string_view(Auto::name()) == TestType::name());
}

}  // namespace cpu_test
