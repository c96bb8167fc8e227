// A negacyclic product, coefficients in and out. Every result is compared before it is timed.
#pragma once

#include <memory>

#include "harness.hpp"
#include "peers/tfhe.hpp"

namespace bench {

template <class Poly>
struct Operands {
  Poly f = random_poly<Poly>(1);
  Poly g = random_poly<Poly>(2);
  Poly product = f * g;
  Poly h;
};

template <class Poly, class Multiply>
void add_product(const std::string& name, Multiply multiply, int batches = 40) {
  const auto x = std::make_shared<Operands<Poly>>();
  multiply(x->h, x->f, x->g);
  require(x->h == x->product, name);
  add(name, [=] { multiply(x->h, x->f, x->g); }, 1, batches);
}

template <class Poly>
std::vector<std::uint64_t> values_of(const Poly& f) {
  std::vector<std::uint64_t> values(Poly::n);
  for (std::size_t i = 0; i < Poly::n; ++i) values[i] = f[i].value();
  return values;
}

/// Ours, plain and checked, and tfhe-ntt's, under names that begin with `prefix`.
template <class Ring>
void add_beside_tfhe(const std::string& prefix) {
  using Poly = typename Ring::Poly;
  add_product<Poly>(prefix + "ringfence", rf::NTT<Ring>::multiply);
  add_product<Poly>(prefix + "checked", [](Poly& h, const Poly& f, const Poly& g) {
    require(rf::CheckedNTT<rf::NTT<Ring>>::multiply(h, f, g));
  });
  const auto x = std::make_unique<Operands<Poly>>();
  add_tfhe(prefix + "tfhe-ntt", {Ring::q, values_of(x->f), values_of(x->g), values_of(x->product)});
}

}  // namespace bench
