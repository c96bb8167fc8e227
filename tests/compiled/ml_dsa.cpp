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
#ifndef SAMPLE  // which leaves out their tests
COMPILE_ML_DSA(rf::MlDsa<44, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<65, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<87, test::CheckedGlitching<rf::MlDsaRing>>);
COMPILE_ML_DSA(rf::MlDsa<65, test::CheckedGlitching<rf::MlDsaRing>, rf::memory::Low>);
#endif
COMPILE_ML_DSA(rf::hardened::MlDsa44);

// Without prepared keys.
COMPILE_DSA(rf::MlDsa<44, rf::NTT<rf::MlDsaRing, rf::backend::Avx2>>);
COMPILE_DSA(rf::MlDsa<65, rf::CheckedNTT<rf::NTT<rf::MlDsaRing, rf::backend::Portable>>>);
COMPILE_DSA(rf::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Low>);
COMPILE_DSA(rf::hardened::MlDsa65);
COMPILE_DSA(rf::hardened::MlDsa87);
template struct compiled::PreparedKeys<rf::hardened::MlDsa87>;

// For whole messages only, since no engine or memory policy has a part in the other forms.
using compiled::ByteView, compiled::Coins, compiled::MutableBytes;
#define COMPILE_WHOLE(Scheme, Public, Secret)                                        \
  template Status compiled::Signing<Scheme, Scheme::Public, Scheme::Secret>::sign(   \
      MutableBytes, ByteView, ByteView, const Scheme::Secret&, Coins);               \
  template Status compiled::Signing<Scheme, Scheme::Public, Scheme::Secret>::verify( \
      ByteView, ByteView, ByteView, const Scheme::Public&)

#ifndef SAMPLE
using Low = rf::hardened::MlDsa<87, rf::NTT<rf::MlDsaRing>, rf::memory::Low>;
using Checked =
    rf::hardened::MlDsa<65, rf::CheckedNTT<rf::NTT<rf::MlDsaRing, rf::backend::Portable>>>;
using Glitching = rf::hardened::MlDsa<44, test::GlitchingAll<rf::MlDsaRing>>;
using Control = rf::MlDsa<44, test::GlitchingAll<rf::MlDsaRing>>;
template struct compiled::Keys<Low>;
template struct compiled::Keys<Checked>;
template struct compiled::Keys<Glitching>;
template struct compiled::PreparedKeys<Glitching>;
template Status compiled::Keys<Control>::generate(Control::PublicKey&, Control::SecretKey&, Coins);
COMPILE_WHOLE(Low, PublicKey, SecretKey);
COMPILE_WHOLE(Checked, PublicKey, SecretKey);
COMPILE_WHOLE(Glitching, PublicKey, SecretKey);
COMPILE_WHOLE(Glitching, PreparedPublicKey, PreparedSecretKey);
COMPILE_WHOLE(Control, PublicKey, SecretKey);
#endif

template Status compiled::audit<44>(ByteView, ByteView, const rf::MlDsa44::SecretKey&);
template Status compiled::audit<65>(ByteView, ByteView, const rf::MlDsa65::SecretKey&);
template Status compiled::audit<87>(ByteView, ByteView, const rf::MlDsa87::SecretKey&);
