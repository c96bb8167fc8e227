// Checks that hold for every ring.
#pragma once

#include "support/ntl_product.hpp"
#include "support/test.hpp"

namespace test {

template <class Poly>
Values values_of(const Poly& f) {
  Values values;
  for (const auto coefficient : f) values.push_back(coefficient.value());
  return values;
}

/// Holds `multiply` against NTL. It is not a template, so that many rings compile quickly.
inline void require_ntl_products(
    rf::Shape shape, std::size_t n, std::uint64_t q,
    const std::function<Values(const Values&, const Values&)>& multiply) {
  INFO("N = " << n << ", q = " << q << ", shape " << static_cast<int>(shape));
  for (const auto& [f, g] : hard_operands(n, q)) {
    const bool equal = multiply(f, g) == ntl_product(shape, q, f, g);
    REQUIRE(equal);
  }
}

template <class Poly>
void require_products(void (*multiply)(Poly&, const Poly&, const Poly&)) {
  require_ntl_products(Poly::shape, Poly::n, Poly::q, [=](const Values& f, const Values& g) {
    Poly h;
    multiply(h, Poly(f), Poly(g));
    return values_of(h);
  });
}

template <class Ring>
void require_fused_products() {
  require_products(rf::NTT<Ring>::multiply);
}

/// The fused product, and the product in separate steps, each of which is checked.
template <class Ring>
void require_all_products() {
  require_fused_products<Ring>();
  using Poly = typename Ring::Poly;
  require_products<Poly>([](Poly& h, const Poly& f, const Poly& g) {
    using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
    rf::Spectrum<Ring> a;
    rf::Spectrum<Ring> b;
    const std::array statuses{Checked::forward(a, f), Checked::forward(b, g),
                              Checked::pointwise(a, a, b), Checked::inverse(h, a)};
    if (std::ranges::count(statuses, Status::ok) != 4) throw std::runtime_error("a false alarm");
  });
}

}  // namespace test
