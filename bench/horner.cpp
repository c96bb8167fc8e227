// A polynomial's checksum by Horner's rule, as the paper has it, and by the library's tables.
#include <memory>

#include "harness.hpp"

namespace bench {
namespace {

template <class Ring>
using Residues = std::array<rf::Zq<Ring::q>, Ring::leaf_degree>;

/// f mod (X^d - u), as d chains that run side by side.
template <class Ring>
Residues<Ring> horner(const typename Ring::Poly& f) {
  constexpr auto u = rf::Checksum<Ring>::points[0];
  Residues<Ring> sums;
  for (std::size_t leaf = Ring::leaves; leaf-- > 0;) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] = sums[k] * u + f[sums.size() * leaf + k];
  }
  return sums;
}

template <class Ring>
void add_checksums(const std::string& ring) {
  struct Values {
    typename Ring::Poly f = random_poly<typename Ring::Poly>(1);
    Residues<Ring> sums = horner<Ring>(f);
    rf::Checksum<Ring> checksum;
  };
  const auto x = std::make_shared<Values>();
  const std::string row = "horner|" + ring + "|";
  const auto add_tables = [&](const std::string& name, const auto& compute) {
    x->checksum.wipe();
    compute();
    for (std::size_t k = 0; k < x->sums.size(); ++k) require(x->checksum[k] == x->sums[k], name);
    add(name, compute);
  };
  add(row + "Horner", [=] { x->sums = horner<Ring>(x->f); });
  add_tables(row + "ringfence", [=] { x->checksum.compute(x->f); });
  add_tables(row + "Portable", [=] { x->checksum.template compute<rf::backend::Portable>(x->f); });
}

const Group horner_group([] {
  add_checksums<rf::MlKemRing>("ML-KEM");
  add_checksums<rf::MlDsaRing>("ML-DSA");
});

}  // namespace
}  // namespace bench
