#include "compiled/ml_kem.hpp"

#include "compiled/definitions.hpp"
#include "support/glitching.hpp"

#define COMPILE_ML_KEM(...)                                                         \
  COMPILE_KEM(__VA_ARGS__);                                                         \
  template struct compiled::PreparedKeys<__VA_ARGS__>;                              \
  template struct compiled::Exchanging<__VA_ARGS__, __VA_ARGS__::PreparedPublicKey, \
                                       __VA_ARGS__::PreparedSecretKey>

COMPILE_ML_KEM(rf::MlKem512);
COMPILE_ML_KEM(rf::MlKem768);
COMPILE_ML_KEM(rf::MlKem1024);
COMPILE_ML_KEM(rf::checked::MlKem512);
COMPILE_ML_KEM(rf::checked::MlKem768);
COMPILE_ML_KEM(rf::checked::MlKem1024);
#ifndef SAMPLE  // which leaves out their tests
COMPILE_ML_KEM(rf::MlKem<512, test::CheckedGlitching<rf::MlKemRing>>);
COMPILE_ML_KEM(rf::MlKem<768, test::CheckedGlitching<rf::MlKemRing>>);
COMPILE_ML_KEM(rf::MlKem<1024, test::CheckedGlitching<rf::MlKemRing>>);
COMPILE_ML_KEM(rf::MlKem<768, test::CheckedGlitching<rf::MlKemRing>, rf::memory::Low>);
#endif
COMPILE_ML_KEM(rf::hardened::MlKem768);
COMPILE_ML_KEM(rf::hardened::MlKem<512, test::GlitchingAll<rf::MlKemRing>>);

// Without prepared keys.
COMPILE_KEM(rf::MlKem<512, rf::NTT<rf::MlKemRing, rf::backend::Avx2>>);
COMPILE_KEM(rf::MlKem<768, rf::CheckedNTT<rf::NTT<rf::MlKemRing, rf::backend::Portable>>>);
COMPILE_KEM(rf::MlKem<1024, rf::NTT<rf::MlKemRing>, rf::memory::Low>);
COMPILE_KEM(rf::MlKem<512, test::GlitchingAll<rf::MlKemRing>>);
COMPILE_KEM(rf::hardened::MlKem512);
COMPILE_KEM(rf::hardened::MlKem1024);
COMPILE_KEM(
    rf::hardened::MlKem<768, rf::CheckedNTT<rf::NTT<rf::MlKemRing, rf::backend::Portable>>>);
COMPILE_KEM(rf::hardened::MlKem<1024, rf::NTT<rf::MlKemRing>, rf::memory::Low>);

COMPILE_KEM(rf::masked::MlKem512);
COMPILE_KEM(rf::masked::MlKem768);
COMPILE_KEM(rf::masked::MlKem1024);
COMPILE_KEM(rf::masked::checked::MlKem512);
COMPILE_KEM(rf::masked::checked::MlKem768);
COMPILE_KEM(rf::masked::checked::MlKem1024);
COMPILE_KEM(rf::masked::MlKem<768, test::CheckedGlitching<rf::MlKemRing>, rf::memory::Low>);
