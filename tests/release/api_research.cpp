#include <ringfence/estimate/estimate.hpp>
#include <ringfence/interop/fmt.hpp>
#include <ringfence/interop/ntl.hpp>
#include <ringfence/interop/zzx.hpp>

#include "expect.hpp"

namespace {

template <class Ntl>
void convert() {
  const rf::Poly<4, 17> f{1, -1};
  rf::Poly<4, 17> square;
  Ntl x;
  EXPECT_OK(rf::to_ntl(x, f));
  EXPECT_OK(rf::from_ntl(square, x * x));
  EXPECT(fmt::format("{} {}", square, f[1]) == "[1 15 1 0] 16");
}

void estimates() {
  using namespace rf::estimate;
  const Distribution coin(0, {1, 1});
  EXPECT(coin.lowest() == 0 && (-coin).highest() == 0 && coin.probability(1) == coin.mean());
  double total = 0;
  (coin * constant(2)).for_each([&total](std::int64_t /*x*/, double mass) { total += mass; });
  EXPECT(total == 1 && ternary(0.5).deviation() < ternary().deviation());

  Noise noise;
  noise.add(bounded(2) * binomial(2), 100).add(gaussian(1.5)).add(rounding_error(3329, 1024));
  EXPECT(noise.never_exceeds(noise.highest()) && noise.log2_above(noise.highest()) == never);
  EXPECT(noise.lowest() < 0 && (-noise).deviation() > 10);
  EXPECT(noise.log2_failure(100, 256, Method::exact) <
         noise.log2_failure(100, 256, Method::chernoff));

  const Security security = primal_attack(LweProblem{512, 512, 3329, 1.22, 1.22});
  EXPECT(security.block_size > Security::least_block_size && security.samples <= 512);
  EXPECT(security.quantum_bits() < security.classical_bits() && attacks_left_out[0] != 0);
  EXPECT(lwr_problem(512, 512, 8192, 1024, 1).noise_deviation > 2 && rejection_rate(4096) == 0);

  const LweSet lwe{.n = 16, .m = 2, .k = 1, .l = 1, .q = 7681, .p = 3, .beta = 2};
  lwe.validate();
  EXPECT(lwe.never_fails() && lwe.never_failing_q() < 7681 && lwe.log2_failure() == never);
  EXPECT(lwe.security().block_size < 406 && lwe.noise().highest() > 0);
  EXPECT(mlwe768.sizes() == Sizes{1280, 1664, 288} && lwe640.sizes().public_key == 16672);
  EXPECT(nearest_working_q(lwe, Targets{.log2_failure = -10, .block_size = 50}) == 7681);
  for (const MlwrSet& set : {mlwr_p1, mlwr_p2, mlwr_p3, mlwr_p4}) {
    set.validate();
    EXPECT(set.sizes().ciphertext > set.sizes().secret_key && set.margin() > 0);
  }
  const MlwrSet lwr{.n = 16, .k = 1, .q = 7681, .p = 2048, .t = 16, .eta = 1};
  EXPECT(suits_mlwr(lwr.q) && lwr.never_fails() && lwr.log2_failure() == never &&
         lwr.noise().highest() > 0);
  EXPECT(lwr.security().block_size < 406 && nearest_working_q(lwr) == 7681);
  EXPECT(!nearest_working_p(lwr).has_value());
}

}  // namespace

void use_research() {
  const NTL::zz_pPush word_modulus(17);
  const NTL::ZZ_pPush big_modulus(NTL::ZZ(17));
  convert<NTL::zz_pX>();
  convert<NTL::ZZ_pX>();
  convert<NTL::ZZX>();
  estimates();
}
