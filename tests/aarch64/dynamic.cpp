// Run-time rings of each class of moduli and each route give the same on Neon as on the portable
// back end.
#include <ringfence/dynamic.hpp>

#include "release/expect.hpp"
#include "support/ceiling.hpp"
#include "support/data.hpp"

namespace {

namespace dy = rf::dynamic;

/// A ring chooses its kernels when it is made.
void compare(dy::Ring (*make)(std::size_t, std::uint64_t), std::size_t n, std::uint64_t q) {
  std::vector<std::vector<std::int64_t>> results;
  test::on_each_backend([&] {
    const dy::Ring ring = make(n, q);
    test::Seeded random;
    dy::Poly f(ring);
    dy::Poly g(ring);
    EXPECT_OK(dy::sample::uniform(f, random));
    EXPECT_OK(dy::sample::uniform(g, random));
    dy::Poly h = f * g;
    dy::Poly checked(ring);
    EXPECT_OK(dy::checked::multiply(checked, f, g));
    EXPECT(checked == h);
    h = 12345 * h - f;
    auto& values = results.emplace_back();
    for (std::size_t i = 0; i < n; ++i) values.push_back(h.centered(i));
  });
  std::printf("n = %zu, q = %llu\n", n, static_cast<unsigned long long>(q));
  EXPECT(results.size() == 2 && results[0] == results[1]);
}

dy::Ring negacyclic(std::size_t n, std::uint64_t q) { return dy::Ring::negacyclic(n, q); }
dy::Ring trinomial(std::size_t n, std::uint64_t q) { return dy::Ring::trinomial(n, q); }

}  // namespace

int main() {
  for (const std::size_t n : {8U, 16U, 64U, 512U}) {
    for (const int bits : {14, 15, 25, 26, 30, 31, 50, 51, 62}) {
      compare(negacyclic, n, rf::largest_ntt_prime(n, bits));
    }
  }
  for (const std::size_t n : {256U, 512U, 1024U}) compare(negacyclic, n, 3329);  // leaves of 2 to 8
  compare(trinomial, 768, 7681);
  compare(trinomial, 384, rf::largest_prime_with_layers(384, 6, 28, rf::Shape::trinomial));
  compare(negacyclic, 761, 4591);
  compare(negacyclic, 256, std::uint64_t{1} << 32);
}
