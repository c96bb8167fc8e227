// Negacyclic products against the schoolbook method, NTL and tfhe-ntt.
#include <NTL/version.h>

#include <memory>

#include <ringfence/interop/ntl.hpp>

#include "product.hpp"

namespace bench {
namespace {

/// NTL under `context`: MulMod with a precomputed modulus, or a plain product and a fold.
template <class Poly, class Ntl, bool Fold, class Context>
void add_ntl(const std::string& name, const Context& context) {
  context.restore();
  const Operands<Poly> x;
  constexpr long n = Poly::n;
  Ntl a;
  Ntl b;
  require(rf::to_ntl(a, x.f));
  require(rf::to_ntl(b, x.g));
  const auto modulus = std::make_shared<typename Ntl::modulus_type>(Ntl(NTL::INIT_MONO, n) + 1);
  const auto multiply = [=](Ntl& c) {
    if constexpr (Fold) {
      NTL::mul(c, a, b);
      for (long i = n; i <= NTL::deg(c); ++i) c[i - n] -= c[i];
      NTL::trunc(c, c, n);
    } else {
      NTL::MulMod(c, a, b, *modulus);
    }
  };
  Ntl c;
  multiply(c);
  Poly theirs;
  require(rf::from_ntl(theirs, c));
  require(theirs == x.product, name);
  configure(benchmark::RegisterBenchmark(name.c_str(),
                                         [=](benchmark::State& state) {
                                           context.restore();
                                           Ntl out;
                                           multiply(out);
                                           while (state.KeepRunning()) multiply(out);
                                         }),
            15);
}

template <std::size_t N, std::uint64_t Q>
void add_ring() {
  using Ring = rf::Negacyclic<N, Q>;
  using Poly = typename Ring::Poly;
  const std::string row = "product|" + row_name(N, Q) + "|";

  add_beside_tfhe<Ring>(row);
  if (avx2_is_second()) add_product<Poly>(row + "Avx2", rf::NTT<Ring, rf::backend::Avx2>::multiply);
  add_product<Poly>(
      row + "schoolbook", [](Poly& h, const Poly& f, const Poly& g) { h = schoolbook(f, g); }, 3);

  constexpr auto q = static_cast<long>(Q);
  add_ntl<Poly, NTL::ZZ_pX, false>(row + "ZZ_pX", NTL::ZZ_pContext(NTL::ZZ(q)));
  add_ntl<Poly, NTL::zz_pX, false>(row + "zz_pX", NTL::zz_pContext(q));
  add_ntl<Poly, NTL::zz_pX, true>(row + "NTL best", NTL::zz_pContext(NTL::INIT_USER_FFT, q));
}

/// One modulus at growing N, to show N log N.
template <std::size_t... Log>
void add_growth() {
  constexpr std::uint64_t q = rf::smallest_ntt_prime(1 << 17);
  (add_product<rf::Poly<1 << Log, q>>("growth|" + std::to_string(1 << Log) + "|ringfence",
                                      rf::NTT<rf::Negacyclic<1 << Log, q>>::multiply),
   ...);
}

const Group product_group([] {
  peer_versions["NTL"] = NTL_VERSION;
  add_ring<256, 7681>();
  add_ring<512, 12289>();
  add_ring<1024, 12289>();
  add_ring<4096, 40961>();
  add_ring<8192, 65537>();
  add_ring<16384, 65537>();
  add_ring<4096, rf::largest_ntt_prime(4096, 50)>();
  add_ring<4096, rf::largest_ntt_prime(4096, 60)>();
  add_growth<8, 11, 14, 17>();
});

}  // namespace
}  // namespace bench
