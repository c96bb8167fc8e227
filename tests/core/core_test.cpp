#include <set>

#include "support/test.hpp"

namespace core_test {

using namespace rf::detail;

TEST_CASE("every Status has its own name and is many bits from ok") {
  std::set<std::string> names{to_string(Status::ok), to_string(Status{})};
  for (const Status failure :
       {Status::fault_detected,       Status::random_failure,        Status::wrong_length,
        Status::invalid_key,          Status::key_not_set,           Status::invalid_signature,
        Status::malformed_hint,       Status::context_too_long,      Status::not_invertible,
        Status::wrong_modulus,        Status::degree_too_high,       Status::out_of_range,
        Status::not_started,          Status::malformed_der,         Status::malformed_pem,
        Status::no_key_found,         Status::encrypted_key,         Status::found_certificate,
        Status::wrong_algorithm,      Status::found_public_key,      Status::found_secret_key,
        Status::several_keys,         Status::inconsistent_key,      Status::seed_unknown,
        Status::key_file_too_large,   Status::invalid_ciphertext,    Status::unknown_version,
        Status::no_certificate_found, Status::malformed_certificate, Status::libcrypto_failure,
        Status::null_pointer,         Status::buffers_overlap}) {
    CHECK(std::popcount(static_cast<u32>(failure) ^ static_cast<u32>(Status::ok)) >= 10);
    CHECK(names.insert(to_string(failure)).second);
  }
}

TEST_CASE("a verdict is ok only if both of its differences are zero") {
  CHECK(verdict<Status::fault_detected>(0, 0) == Status::ok);
  for (int bit = 0; bit < 32; ++bit) {
    CHECK(verdict<Status::fault_detected>(1U << bit, ~0U) == Status::fault_detected);
    CHECK(verdict<Status::invalid_signature>(1U << bit, 0) != Status::ok);
    CHECK(verdict<Status::invalid_signature>(0, 1U << bit) != Status::ok);
  }
  CHECK(refusal(Status::ok) == Status::fault_detected);
  CHECK(refusal(Status::wrong_length) == Status::wrong_length);
}

TEST_CASE("comparison sees every bit at every length") {
  for (size_t size = 0; size < 80; ++size) {
    const auto a = test::Seeded(size).bytes(size);
    auto b = a;
    REQUIRE(difference(a.data(), b.data(), size) == 0);
    for (size_t bit = 0; bit < 8 * size; ++bit) {
      b = a;
      b[bit / 8] ^= static_cast<u8>(1U << (bit % 8));
      REQUIRE(difference(a.data(), b.data(), size) != 0);
    }
  }
}

TEST_CASE("the wide product keeps its high half without __int128") {
  CHECK(multiply_by_halves(1ULL << 32, 1ULL << 32).high == 1);
  CHECK(multiply_by_halves(~0ULL, ~0ULL).high == ~0ULL - 1);
  CHECK(multiply_by_halves(~0ULL, ~0ULL).low == 1);
  test::Seeded random;
  for (int i = 0; i < 10'000; ++i) {
    const u64 a = random() >> (i % 40);
    const u64 b = random();
    REQUIRE(multiply_by_halves(a, b).high == multiply_wide(a, b).high);
  }
}

TEST_CASE("a product from narrow ones has every carry") {
  std::vector<u64> values{0, 0xFFFF'0000, 0xFFFF'0000'FFFF'0000};
  for (const int bit : {0, 15, 16, 31, 32, 47, 48, 63}) {
    const u64 power = u64{1} << bit;
    values.insert(values.end(), {power - 1, power, power + 1, 0 - power});
  }
  test::Seeded random;
  for (int i = 0; i < 40; ++i) values.push_back(random());
  for (const u64 a : values) {
    for (const u64 b : values) REQUIRE(multiply_narrowly(a, b) == a * b);
  }
}

TEST_CASE("a secret is wiped when it is moved from and when it ends") {
  using Secret = rf::Secret<std::array<u8, 100>>;
  STATIC_REQUIRE(!std::is_copy_constructible_v<Secret>);
  std::array<u8, sizeof(Secret)> memory{};
  Secret source;
  source->fill(7);
  auto* moved = new (memory.data()) Secret(std::move(source));
  CHECK(test::all_zero(*source));  // NOLINT(bugprone-use-after-move)
  CHECK((**moved)[99] == 7);
  moved->~Secret();
  touch(&memory);
  CHECK(test::all_zero(memory));

  Secret assigned;
  source = Secret();
  source->fill(9);
  assigned = std::move(source);
  CHECK((test::all_zero(*source) && (*assigned)[99] == 9));  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("scratch space for secrets is wiped when it ends") {
  using Room = SecretScratch<std::array<u8, 128>>;
  alignas(Room) std::array<u8, sizeof(Room)> memory{};
  auto* room = new (memory.data()) Room;
  (*room)->fill(7);
  touch(&memory);
  REQUIRE(memory[127] == 7);
  room->~Room();
  touch(&memory);
  CHECK(test::all_zero(memory));
}

TEST_CASE("a random source that fails leaves nothing behind") {
  std::array<u8, 32> out{};
  test::Replay half(test::Buffer(16, 0xFF));
  CHECK(rf::draw(out, half) == Status::random_failure);
  CHECK(test::all_zero(out));
}

TEST_CASE("the system's random source fills all of a long buffer") {
  rf::SystemRandom random;
  test::Buffer a(100'000);
  test::Buffer b(100'000);
  REQUIRE((random.fill(a) && random.fill(b) && random.fill({})));
  CHECK(!std::ranges::equal(std::span(a).last(16), std::span(b).last(16)));
}

TEST_CASE("a message may be text or bytes of any kind") {
  const auto expected = rf::Sha3_256::hash(test::Buffer{'h', 'i'});
  const char* pointer = "hi";
  CHECK(rf::Sha3_256::hash("hi") == expected);
  CHECK(rf::Sha3_256::hash(pointer) == expected);
  CHECK(rf::Sha3_256::hash(std::string("hi")) == expected);
  CHECK(rf::Sha3_256::hash(std::string_view("hi")) == expected);
  CHECK(rf::Sha3_256::hash(std::array{std::byte{'h'}, std::byte{'i'}}) == expected);
  CHECK(rf::ByteView(std::string("h\0i", 3)).size() == 3);
}

}  // namespace core_test
