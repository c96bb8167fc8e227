// What every test needs.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <ringfence/ringfence.hpp>

#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace rf = ringfence;
using rf::Status;
using rf::backend::Avx2;
using rf::backend::Avx512;
using rf::backend::Portable;

template <>
struct Catch::StringMaker<Status> {
  static std::string convert(Status status) { return to_string(status); }
};

// Catch2 would print these as ranges of unknown things.
template <std::size_t N, std::uint64_t Q, rf::Shape S>
struct Catch::is_range<rf::Poly<N, Q, S>> : std::false_type {};
template <class P, std::size_t K>
struct Catch::is_range<rf::PolyVector<P, K>> : std::false_type {};

/// Ends the test, which CTest then lists as skipped.
#define SKIP_UNLESS(condition, reason)    \
  if (!(condition)) {                     \
    std::printf("SKIPPED: %s\n", reason); \
    return;                               \
  }
#define NEED_BACKEND(Backend) SKIP_UNLESS(Backend::available(), "this CPU lacks the back end")
#define NEED_VECTORS() SKIP_UNLESS(test::have_vectors(), "RINGFENCE_VECTORS is not set")

/// A test that runs once for each back end, which it knows as `TestType`.
#define BACKEND_TEST(name) TEMPLATE_TEST_CASE(name, "", Portable, Avx2, Avx512)

namespace test {

/// The first count normally, and the second under `cmake/run exhaustive`.
constexpr std::size_t rounds([[maybe_unused]] std::size_t quick,
                             [[maybe_unused]] std::size_t thorough) {
#ifdef EXHAUSTIVE
  return thorough;
#else
  return quick;
#endif
}

/// A seeded random source.
class Seeded {
 public:
  explicit Seeded(std::uint64_t seed = 1) : generator_(seed) {}

  std::uint64_t operator()() { return generator_(); }
  bool fill(rf::MutableBytes out) {
    for (auto& byte : out) byte = static_cast<std::uint8_t>(generator_());
    return true;
  }
  Buffer bytes(std::size_t count) {
    Buffer out(count);
    fill(out);
    return out;
  }
  template <class Poly>
  Poly poly() {
    Poly f;
    for (auto& coefficient : f) coefficient = generator_();
    return f;
  }

 private:
  std::mt19937_64 generator_;
};

/// Gives the bytes it was made with. Asked for more, it writes what is left and fails.
class Replay {
 public:
  explicit Replay(Buffer bytes) : bytes_(std::move(bytes)) {}

  bool fill(rf::MutableBytes out) {
    for (auto& byte : out) {
      if (used_ == bytes_.size()) return false;
      byte = bytes_[used_++];
    }
    return true;
  }

 private:
  Buffer bytes_;
  std::size_t used_ = 0;
};

template <class... Ranges>
Buffer join(const Ranges&... parts) {
  Buffer all;
  (std::ranges::copy(parts, std::back_inserter(all)), ...);
  return all;
}

inline bool all_zero(const auto& range) {
  return std::ranges::all_of(range, [](auto x) { return x == 0; });
}

/// Field `index` of a little-endian stream of `bits`-bit fields, read or written bit by bit.
inline std::uint32_t field(rf::Bytes bytes, std::size_t bits, std::size_t index) {
  std::uint32_t value = 0;
  for (std::size_t i = 0, at = index * bits; i < bits; ++i, ++at) {
    value |= ((std::uint32_t{bytes[at / 8]} >> (at % 8)) & 1U) << i;
  }
  return value;
}
inline void set_field(rf::MutableBytes bytes, std::size_t bits, std::size_t index,
                      std::uint32_t value) {
  const std::uint32_t change = value ^ field(bytes, bits, index);
  for (std::size_t i = 0, at = index * bits; i < bits; ++i, ++at) {
    bytes[at / 8] ^= static_cast<std::uint8_t>(((change >> i) & 1U) << (at % 8));
  }
}

/// Calls `visit` with each number as a template argument.
template <auto... Values>
void for_each(auto visit) {
  (visit.template operator()<Values>(), ...);
}

}  // namespace test
