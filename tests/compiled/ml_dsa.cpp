#include "compiled/ml_dsa_definitions.hpp"
#include "support/glitching.hpp"

#define COMPILE_DSA(...)                       \
  template struct compiled::Keys<__VA_ARGS__>; \
  template struct compiled::Signing<__VA_ARGS__>

#define COMPILE_ML_DSA(...)                                                      \
  COMPILE_DSA(__VA_ARGS__);                                                      \
  template struct compiled::PreparedKeys<__VA_ARGS__>;                           \
  template struct compiled::Signing<__VA_ARGS__, __VA_ARGS__::PreparedPublicKey, \
                                    __VA_ARGS__::PreparedSecretKey>

COMPILE_ML_DSA(rf::MlDsa44);
COMPILE_ML_DSA(rf::MlDsa65);
COMPILE_ML_DSA(rf::MlDsa87);
COMPILE_ML_DSA(rf::checked::MlDsa44);
COMPILE_ML_DSA(rf::checked::MlDsa65);
COMPILE_ML_DSA(rf::checked::MlDsa87);
COMPILE_ML_DSA(rf::MlDsa<44, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<65, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<87, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<65, test::CheckedGlitching<rf::MlDsaRing>, rf::memory::Low>);

// Without prepared keys.
COMPILE_DSA(rf::MlDsa<44, rf::NTT<rf::MlDsaRing, rf::backend::Avx2>>);
COMPILE_DSA(rf::MlDsa<65, rf::CheckedNTT<rf::NTT<rf::MlDsaRing, rf::backend::Portable>>>);
COMPILE_DSA(rf::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Low>);
