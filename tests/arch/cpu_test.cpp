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
  require(&CpuReport::leaf7_ecx, {1, 11}, Avx2::level);
  require(&CpuReport::saved_state, {5, 6, 7}, Avx2::level);
}

TEST_CASE("AES instructions are found at any level, and VAES only with vectors") {
  CHECK(aes_unit_of({~0U, ~0U, ~0U, ~0U}) == AesUnit::wide);
  CHECK(aes_unit_of({~0U, ~0U, ~(1U << 9), ~0U}) == AesUnit::narrow);
  CHECK(aes_unit_of({~0U, ~0U, ~0U, 0}) == AesUnit::narrow);
  CHECK(aes_unit_of({~(1U << 25), ~0U, ~0U, ~0U}) == AesUnit::none);
  CHECK(aes_unit_of({~(1U << 9), ~0U, ~0U, ~0U}) == AesUnit::none);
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
