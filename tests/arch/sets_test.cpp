// What follows from the traits of the instruction sets, and that the sets keep to them.
#include <sys/mman.h>
#include <unistd.h>

#include "support/test.hpp"

#define RINGFENCE_VECTOR_KERNELS "arch/spread_probe.inl"
#include <ringfence/arch/instantiate.inl>

namespace sets_test {

using namespace rf::detail;

template <size_t Bytes, bool Compiled>
struct Invented {
  static constexpr const char* name = "Invented";
  static constexpr bool compiled = Compiled;
  static constexpr size_t vector_bytes = Bytes;
  static constexpr size_t registers = 32;
  static constexpr size_t keccak_lanes = Bytes / 8;
  static constexpr size_t table_slack = 100 - Bytes;
  static constexpr size_t frame_bytes = 1000 * Bytes;
  static constexpr bool has_ifma = false;
  static constexpr size_t shuffle_bytes = Bytes;
  static constexpr bool has_min_64 = false;
};

TEST_CASE("padding, lanes and wiping follow the sets that are compiled") {
  using Two = SetList<portable::Isa, Invented<16, true>, Invented<32, true>, Invented<64, false>>;
  CHECK((Two::narrowest == 16 && Two::widest == 32));
  CHECK((Two::table_slack == 84 && Two::frame_bytes == 32000));
  CHECK((Two::keccak_lanes<0> == 1 && Two::keccak_lanes<1> == 2 && Two::keccak_lanes<3> == 4));
  CHECK((Two::best() == 2 && Two::best(1) == 1 && Two::best(3, 31) == 1 && Two::best(3, 15) == 0));

  using Without = SetList<portable::Isa, Invented<16, false>>;
  CHECK((Without::narrowest == 0 && Without::widest == 0 && Without::best() == 0));
  CHECK((Without::table_slack == 0 && Without::frame_bytes == portable::Isa::frame_bytes));
}

TEST_CASE("a table of any length has the slack after it") {
  test::for_each<size_t{2}, size_t{64}, size_t{128}>([]<size_t Count> {
    using Table = Multipliers<Montgomery16<3329>, Count>;
    constexpr size_t after = (std::extent_v<decltype(Table::helper)> - Count) * sizeof(i16);
    CHECK(after >= Sets::table_slack);
  });
}

BACKEND_TEST("a set reads no further past a table than it states") {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  void* pages = mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(pages != MAP_FAILED);
  u8* end = static_cast<u8*>(pages) + page;
  REQUIRE(mprotect(end, page, PROT_NONE) == 0);
  dispatch<Auto>([&](auto isa) {
    if constexpr (decltype(isa)::vector_bytes != 0) {
      CHECK(spread_errors<i16>(isa, end) == 0);
      CHECK(spread_errors<i32>(isa, end) == 0);
      CHECK(spread_errors<i64>(isa, end) == 0);
    }
  });
  munmap(pages, 2 * page);
}

}  // namespace sets_test
