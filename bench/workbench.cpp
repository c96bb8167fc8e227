// What a scheme does between its transforms, in both kinds of ring.
#include "big_integers.hpp"

namespace bench {
namespace {

constexpr int multiplier = 1234567;
constexpr int exponent = 5;

/// NTL's results, for a polynomial and a smaller modulus.
struct Expected {
  Expected(const dy::Poly& f, const dy::Ring& smaller)
      : multiple(f * multiplier),
        lifted(extend(f, smaller)),
        switched(switch_modulus(f, smaller)),
        substituted(f.ring()) {
    const NTL::ZZX x = integers_of(f);
    const NTL::ZZX polynomial = x_to(f.size()) + 1;
    NTL::ZZX spread;
    for (long i = 0; i <= NTL::deg(x); ++i) NTL::SetCoeff(spread, exponent * i, x[i]);
    require(automorphism(substituted, f, exponent));
    require(agrees(multiple, x * multiplier, polynomial), "a product with a scalar");
    require(agrees(lifted, x, polynomial), "centered_lift");
    require(agrees(switched, scaled(x, ntl_modulus(smaller), ntl_modulus(f.ring())), polynomial),
            "switch_modulus");
    require(agrees(substituted, spread, polynomial), "automorphism");
  }

  dy::Poly multiple, lifted, switched, substituted;
};

void add_run_time(const std::string& row, const dy::Poly& f, const Expected& expected) {
  dy::Spectrum s = forward(f);
  const dy::Spectrum t = s;
  dy::Poly g = f;
  dy::Poly narrow = expected.lifted;
  add(row + "forward", [=]() mutable { forward(s, f); });
  add(row + "pointwise", [=]() mutable { multiply(s, s, t); });
  add(row + "scalar", [=]() mutable { g *= multiplier; });
  add(row + "scalar, spectrum", [=]() mutable { s *= multiplier; });
  add(row + "lift", [=]() mutable { centered_lift(narrow, f); });
  add(row + "switch", [=]() mutable { switch_modulus(narrow, f); });
  add(row + "automorphism", [=]() mutable { require(automorphism(g, f, exponent)); });
}

template <std::size_t N, std::uint64_t Q, std::uint64_t To>
void add_operations() {
  using Ntt = rf::NTT<rf::Negacyclic<N, Q>>;
  struct Values {
    typename Ntt::Poly f, g;
    typename Ntt::Spectrum s, t;
    rf::Poly<N, To> narrow;
  };
  const auto x = std::make_shared<Values>();
  const auto f = uniform<dy::Poly>(dy::Ring::negacyclic(N, Q));
  const Expected expected(f, dy::Ring::negacyclic(N, To));
  convert(x->f, f);
  Ntt::forward(x->t, x->f);
  x->s = x->t;

  const std::string row = "workbench|" + row_name(N, Q) + "|";
  const auto same = [&](const auto& ours, const dy::Poly& theirs) {
    require(dy::Poly(theirs.ring(), ours) == theirs, row);
  };
  same(x->f * multiplier, expected.multiple);
  Ntt::inverse(x->g, x->s * multiplier);
  same(x->g, expected.multiple);
  same(rf::centered_lift<To>(x->f), expected.lifted);
  same(rf::switch_modulus<To>(x->f), expected.switched);
  require(automorphism(x->g, x->f, exponent));
  same(x->g, expected.substituted);

  add(row + "forward", [=] { Ntt::forward(x->s, x->f); });
  add(row + "pointwise", [=] { Ntt::pointwise(x->s, x->s, x->t); });
  add(row + "scalar", [=] { x->g *= rf::detail::opaque(multiplier); });
  add(row + "scalar, spectrum", [=] { x->s *= rf::detail::opaque(multiplier); });
  add(row + "lift", [=] { centered_lift(x->narrow, x->f); });
  add(row + "switch", [=] { switch_modulus(x->narrow, x->f); });
  add(row + "new lift", [=] { benchmark::DoNotOptimize(rf::centered_lift<To>(x->f).data()); });
  add(row + "new switch", [=] { benchmark::DoNotOptimize(rf::switch_modulus<To>(x->f).data()); });
  add(row + "automorphism", [=] { require(automorphism(x->g, x->f, exponent)); });
  add_run_time("workbench|" + row_name(N, Q) + ", at run time|", f, expected);
}

const Group workbench_group([] {
  add_operations<256, 3329, 257>();
  add_operations<1024, 12289, 257>();
  add_operations<4096, rf::largest_ntt_prime(4096, 30), 65537>();
  add_operations<8192, rf::largest_ntt_prime(8192, 49), rf::largest_ntt_prime(8192, 40)>();
  add_operations<4096, rf::largest_ntt_prime(4096, 62), rf::largest_ntt_prime(4096, 40)>();
});

}  // namespace
}  // namespace bench
