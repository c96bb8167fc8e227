#include "support/ntl_product.hpp"

#include <NTL/ZZ_pX.h>

#include <random>

namespace test {

Values ntl_product(ringfence::Shape shape, std::uint64_t q, const Values& f, const Values& g) {
  const NTL::ZZ_pPush modulus(NTL::conv<NTL::ZZ>(q));
  const auto convert = [](const Values& values) {
    NTL::ZZ_pX x;
    for (std::size_t i = 0; i < values.size(); ++i) {
      NTL::SetCoeff(x, static_cast<long>(i), static_cast<long>(values[i]));
    }
    return x;
  };
  const auto n = static_cast<long>(f.size());
  NTL::ZZ_pX ring(NTL::INIT_MONO, n);
  NTL::SetCoeff(ring, 0, shape == ringfence::Shape::cyclic ? -1 : 1);
  if (shape == ringfence::Shape::trinomial) NTL::SetCoeff(ring, n / 2, -1);
  const NTL::ZZ_pX product = NTL::MulMod(convert(f), convert(g), ring);
  Values h;
  for (long i = 0; i < n; ++i) h.push_back(NTL::to_ulong(NTL::rep(NTL::coeff(product, i))));
  return h;
}

std::vector<std::pair<Values, Values>> hard_operands(std::size_t n, std::uint64_t q) {
  std::mt19937_64 generator(n + q);
  const auto make = [&](auto entry) {
    Values values(n);
    for (std::size_t i = 0; i < n; ++i) values[i] = entry(i) % q;
    return values;
  };
  const Values top = make([&](std::size_t) { return q - 1; });
  const Values alternating = make([&](std::size_t i) { return i % 2 * (q - 1); });
  const Values most = make([&](std::size_t) { return q / 2; });
  const Values least = make([&](std::size_t) { return q / 2 + 1; });
  const auto random = [&] { return make([&](std::size_t) { return generator(); }); };
  if (n > 4096) return {{top, least}, {random(), random()}};
  return {{top, top},    {alternating, top}, {alternating, alternating}, {most, most},
          {most, least}, {top, random()},    {random(), random()},       {Values(n), random()}};
}

}  // namespace test
