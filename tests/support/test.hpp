// What every test needs. It is precompiled, so it names no scheme: an edit to one then rebuilds
// only the tests that include it.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <ranges>
#include <string>

#include <ringfence/check/checked_ntt.hpp>
#include <ringfence/core/random.hpp>
#include <ringfence/encode/serialize.hpp>
#include <ringfence/ntt/invert.hpp>
#include <ringfence/ntt/product.hpp>
#include <ringfence/ring/operations.hpp>
#include <ringfence/ring/print.hpp>
#include <ringfence/sample/detail/expand.hpp>
#include <ringfence/sample/distributions.hpp>
#include <ringfence/sample/gaussian.hpp>
#include <ringfence/symmetric/aes/keystream.hpp>
#include <ringfence/symmetric/sha2.hpp>
#include <ringfence/symmetric/sha3.hpp>

#include "support/catch.hpp"
#include "support/ceiling.hpp"
#include "support/data.hpp"
#include "support/vectors.hpp"

using rf::backend::Auto;
using rf::backend::Avx2;
using rf::backend::Avx512;
using rf::backend::Neon;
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

/// A test that runs once for each back end, which it knows as `TestType`. It is compiled four
/// times, so it is only for code that depends on which back end is named.
#define NAMED_BACKEND_TEST(name) TEMPLATE_TEST_CASE(name, "", Portable, Neon, Avx2, Avx512)

/// A test that is compiled once, and runs with each back end in turn as the best that there is.
#define BACKEND_TEST(name) BACKEND_TEST_NUMBERED(name, __COUNTER__)
#define BACKEND_TEST_NUMBERED(name, id) BACKEND_TEST_WITH_BODY(name, id)
#define BACKEND_TEST_WITH_BODY(name, id)          \
  static void backend_test_##id();                \
  NAMED_BACKEND_TEST(name) {                      \
    NEED_BACKEND(TestType);                       \
    const test::Ceiling ceiling(TestType::level); \
    backend_test_##id();                          \
  }                                               \
  static void backend_test_##id()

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

inline constexpr bool sanitized = RINGFENCE_HAS_FEATURE(address_sanitizer) != 0;

/// Whether this is the share of the tests that CI runs under sanitizers.
#ifdef SAMPLE
inline constexpr bool sampled = true;
#else
inline constexpr bool sampled = false;
#endif

/// `rounds` for a loop whose rounds all take the same paths, of which sanitizers need only a few.
constexpr std::size_t repeats(std::size_t quick, std::size_t thorough) {
  return sanitized ? quick / 10 : rounds(quick, thorough);
}

}  // namespace test
