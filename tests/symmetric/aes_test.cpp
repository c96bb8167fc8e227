#include "support/test.hpp"

namespace aes_test {

namespace aes = rf::detail::aes;
using test::from_hex;
using test::hex;

using Keystream = void(rf::MutableBytes, std::span<const std::uint8_t, 32>, aes::Counter);

/// Every implementation that this CPU can run.
std::map<std::string, Keystream*> implementations() {
  std::map<std::string, Keystream*> all{{"32-bit slices", aes::sliced_keystream<std::uint32_t>},
                                        {"64-bit slices", aes::sliced_keystream<std::uint64_t>},
                                        {"Avx2", aes::keystream<Avx2>},
                                        {"Auto", aes::keystream<rf::backend::Auto>}};
#if RINGFENCE_X86
  if (rf::detail::aes_unit() != rf::detail::AesUnit::none) all["AES-NI"] = aes::sse::keystream<>;
#endif
  return all;
}

test::Buffer stream(Keystream* keystream, std::size_t size, const test::Buffer& key,
                    aes::Counter first) {
  test::Buffer out(size);
  keystream(out, std::span(key).first<32>(), first);
  return out;
}

TEST_CASE("AES-256 gives the examples of FIPS 197 and SP 800-38A") {
  const auto counting =
      from_hex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
  const auto key = from_hex("603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4");
  for (const auto& [name, keystream] : implementations()) {
    INFO(name);
    CHECK(hex(stream(keystream, 16, counting, {0x0011'2233'4455'6677, 0x8899'AABB'CCDD'EEFF})) ==
          "8ea2b7ca516745bfeafc49904b496089");
    CHECK(hex(stream(keystream, 64, key, {0xF0F1'F2F3'F4F5'F6F7, 0xF8F9'FAFB'FCFD'FEFF})) ==
          "0bdf7df1591716335e9a8b15c860c5025a6e699d536119065433863c8f657b94"
          "1bc12c9c01610d5d0d8bd6a3378eca622956e1c8693536b1bee99c73a31576b6");
  }
}

TEST_CASE("all forms of AES agree at every length, and where the counter carries") {
  test::Seeded random;
  const auto all = implementations();
  for (std::size_t size = 0; size <= 800; ++size) {
    const auto key = random.bytes(32);
    const aes::Counter first{random(), (size % 2 == 0 ? 0 : std::uint64_t{1} << 32) - size % 29};
    test::Buffer expected;
    for (std::size_t i = 0; 16 * i < size; ++i) {
      const auto block = stream(all.at("Auto"), 16, key, {first.high, first.low + i});
      expected.insert(expected.end(), block.begin(), block.end());
    }
    expected.resize(size);
    for (const auto& [name, keystream] : all) {
      INFO(name << ", " << size << " bytes");
      REQUIRE(stream(keystream, size, key, first) == expected);
    }
  }
}

}  // namespace aes_test
