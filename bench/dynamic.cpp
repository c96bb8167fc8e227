// Products in run-time rings: beside compile-time ones, beside NTL, and in RNS.
#include <NTL/version.h>

#include "big_integers.hpp"

namespace bench {
namespace {

/// Registers `multiply(h, f, g)`, plain and checked.
template <class T>
void add_multiply(const std::string& row, const T& f, const T& g) {
  T h = f * g;
  add(row + "ringfence", [=]() mutable { multiply(h, f, g); });
  add(row + "checked", [=]() mutable { require(dy::checked::multiply(h, f, g)); }, 1, 15);
}

template <class Params>
void add_both_kinds() {
  using Fixed = typename Params::Poly;
  const std::string row = "run-time|" + row_name(Params::n, Params::q) + "|";
  const dy::Ring ring = dy::Ring::of<Fixed>();
  const auto f = uniform<dy::Poly>(ring);
  const auto g = uniform<dy::Poly>(ring);
  const auto x = std::make_shared<std::array<Fixed, 3>>();
  convert((*x)[1], f);
  convert((*x)[2], g);
  const auto fixed = [=] { rf::NTT<Params>::multiply((*x)[0], (*x)[1], (*x)[2]); };
  fixed();
  const NTL::ZZX middle = Params::shape == rf::Shape::trinomial ? x_to(Params::n / 2) : NTL::ZZX();
  require(agrees(f * g, integers_of(f) * integers_of(g), x_to(Params::n) - middle + 1), row);
  require(dy::Poly(ring, (*x)[0]) == f * g, row);

  add(row + "compile-time", fixed);
  add_multiply(row, f, g);
  add(row + "operator", [=] { benchmark::DoNotOptimize(f * g); });
  if (Params::n == 4096) {
    add(row + "making", [] { benchmark::DoNotOptimize(dy::Ring::of<Fixed>()); }, 1, 15);
  }
}

template <std::size_t N, int... Bits>
void add_widths() {
  (add_both_kinds<rf::Negacyclic<N, rf::largest_ntt_prime(N, Bits)>>(), ...);
}

/// NTL's `MulMod`, with a precomputed modulus.
template <class Ntl, class T>
void add_mul_mod(const std::string& name, const auto& context, const T& f, const T& g,
                 const NTL::ZZX& polynomial) {
  context.restore();
  Ntl a;
  Ntl b;
  require(rf::to_ntl(a, f));
  require(rf::to_ntl(b, g));
  const auto modulus = std::make_shared<typename Ntl::modulus_type>(NTL::conv<Ntl>(polynomial));
  T theirs(f.ring());
  require(rf::from_ntl(theirs, NTL::MulMod(a, b, *modulus)));
  require(theirs == f * g, name);
  const auto run = [=](benchmark::State& state) {
    context.restore();
    Ntl c = NTL::MulMod(a, b, *modulus);
    while (state.KeepRunning()) NTL::MulMod(c, a, b, *modulus);
  };
  configure(benchmark::RegisterBenchmark(name.c_str(), run), 8);
}

template <class T>
void add_beside_ntl(const std::string& title, const typename T::Base& ring,
                    const NTL::ZZX& polynomial) {
  const std::string row = "any ring|" + title + "|";
  const auto f = uniform<T>(ring);
  const auto g = uniform<T>(ring);
  add_multiply(row, f, g);
  T h = f * g;
  const dy::Prepared prepared(f);
  require(prepared * g == h, row);
  add(row + "prepared", [=]() mutable { require(multiply(h, prepared, g)); });
  const NTL::ZZ q = ntl_modulus(ring);
  add_mul_mod<NTL::ZZ_pX>(row + "ZZ_pX", NTL::ZZ_pContext(q), f, g, polynomial);
  if (NTL::NumBits(q) <= NTL_SP_NBITS) {
    add_mul_mod<NTL::zz_pX>(row + "zz_pX", NTL::zz_pContext(NTL::to_long(q)), f, g, polynomial);
  }
}

void add_quotient(const std::string& title, const NTL::ZZX& polynomial, rf::AnyInteger q) {
  std::vector<long> terms;
  for (const NTL::ZZ& term : polynomial.rep) terms.push_back(NTL::to_long(term));
  add_beside_ntl<dy::Poly>(title, dy::Ring::quotient(terms, q), polynomial);
}

/// `rescale`, `extend` to as many limbs, and t/Q from both bases, beside one forward transform.
void add_rns(std::size_t n, int bits, std::size_t limbs) {
  const std::string row = "rns|" + std::to_string(n) + ", " + std::to_string(limbs) + " × " +
                          std::to_string(bits) + " bits|";
  const dy::RnsRing ring(n, dy::rns_primes(n, bits, limbs));
  const dy::RnsRing other(n, dy::rns_primes(n, bits, limbs, ring.primes()));
  const NTL::ZZX polynomial = x_to(n) + 1;
  const auto x = uniform<dy::RnsPoly>(ring);
  const auto wide = uniform<dy::RnsPoly>(join(ring, other));
  dy::RnsPoly shorter = rescale(x);
  dy::RnsPoly extended = extend(x, other);
  dy::RnsPoly rounded = scale_and_round(wide, ring, 65537, ring);
  const NTL::ZZ last = ntl_modulus(ring.limb(limbs - 1));
  require(agrees(shorter, scaled(integers_of(x), NTL::ZZ(1), last), polynomial), row);
  require(agrees(extended, integers_of(x), polynomial), row);
  require(agrees(rounded, scaled(integers_of(wide), NTL::ZZ(65537), ntl_modulus(ring)), polynomial),
          row);

  dy::RnsSpectrum s = forward(x);
  add(row + "forward", [=]() mutable { forward(s, x); });
  add(row + "rescale", [=]() mutable { rescale(shorter, x); });
  add(row + "extend", [=]() mutable { extend(extended, x); });
  add(row + "scale", [=]() mutable { scale_and_round(rounded, wide, 65537, ring); });
}

/// Two polynomials of 1024 words mod 2^32, in three digits of 7 bits each, times a 2 by 6 matrix.
void add_external_product() {
  const std::string row = "external|1024, 2^32|";
  constexpr rf::Gadget gadget{7, 3};
  const dy::Ring ring = dy::Ring::negacyclic(1024, std::uint64_t{1} << 32);
  dy::Matrix<dy::Poly> factor(ring, 2, 6);
  require(dy::sample::uniform(factor, coins));
  const dy::Vector<dy::Poly> c{uniform<dy::Poly>(ring), uniform<dy::Poly>(ring)};
  const dy::Prepared unbounded(factor);
  const dy::Prepared bounded(factor, gadget.bound());
  const dy::Vector<dy::Poly> digits = decompose(c, gadget);
  NTL::ZZX sum;
  for (std::size_t i = 0; i < 6; ++i) sum += integers_of(factor[1][i]) * integers_of(digits[i]);
  require(agrees((bounded * digits)[1], sum, x_to(1024) + 1), row);
  require(bounded * digits == unbounded * digits && bounded * digits == factor * digits, row);
  add(row + "plain", [=] { benchmark::DoNotOptimize(factor * decompose(c, gadget)); });
  add(row + "prepared", [=] { benchmark::DoNotOptimize(unbounded * decompose(c, gadget)); });
  add(row + "bounded", [=] { benchmark::DoNotOptimize(bounded * decompose(c, gadget)); });
}

const Group dynamic_group([] {
  peer_versions["NTL"] = NTL_VERSION;
  add_both_kinds<rf::MlKemRing>();
  add_both_kinds<rf::MlDsaRing>();
  add_widths<256, 30, 50, 62>();
  add_both_kinds<rf::NttruRing>();
  add_both_kinds<rf::Negacyclic<1024, 12289>>();
  add_widths<1024, 24, 30, 50, 62>();
  add_both_kinds<rf::Negacyclic<4096, 12289>>();
  add_widths<4096, 24, 30, 50, 62>();
  add_both_kinds<rf::Negacyclic<16384, 12289>>();
  add_widths<32768, 24, 30, 50, 62>();

  add_quotient("X^761 - X - 1, 4591", x_to(761) - x_to(1) - 1, 4591);
  add_quotient("X^701 - 1, 8192", x_to(701) - 1, 8192);
  add_quotient("X^2048 + 1, 2^64", x_to(2048) + 1, dy::two_to_64);
  add_quotient("X^2048 + 1, 2^64 - 2^32 + 1", x_to(2048) + 1, 0xFFFF'FFFF'0000'0001);
  NTL::ZZX dense = x_to(1000);
  for (long i = 0; i < 1000; ++i) dense[i] = i * i % 1009;
  add_quotient("A dense F of degree 1000, 1000003", dense, 1000003);
  for (const auto& [n, limbs] : {std::pair<std::size_t, std::size_t>{8192, 4}, {32768, 8}}) {
    add_beside_ntl<dy::RnsPoly>(
        "X^" + std::to_string(n) + " + 1, " + std::to_string(limbs) + " × 50 bits",
        dy::RnsRing(n, dy::rns_primes(n, 50, limbs)), x_to(n) + 1);
  }

  add_rns(1024, 50, 4);
  add_rns(8192, 30, 4);
  add_rns(8192, 50, 4);
  add_rns(8192, 60, 4);
  add_rns(32768, 50, 8);
  add_external_product();
});

}  // namespace
}  // namespace bench
