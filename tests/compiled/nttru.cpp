#include "compiled/nttru.hpp"

#include "compiled/definitions.hpp"
#include "support/glitching.hpp"

COMPILE_KEM(rf::Nttru);
COMPILE_KEM(rf::NttruSha3);
COMPILE_KEM(rf::checked::Nttru);
COMPILE_KEM(rf::checked::NttruSha3);
COMPILE_KEM(rf::BasicNttru<rf::suite::Sha2Aes, test::CheckedGlitching<rf::NttruRing>>);
COMPILE_KEM(rf::BasicNttru<rf::suite::Sha3Shake, test::CheckedGlitching<rf::NttruRing>>);
COMPILE_KEM(rf::BasicNttru<rf::suite::Sha2Aes, rf::NTT<rf::NttruRing, rf::backend::Portable>>);
COMPILE_KEM(rf::BasicNttru<rf::suite::Sha3Shake, rf::NTT<rf::NttruRing, rf::backend::Avx2>>);

COMPILE_KEM(rf::masked::Nttru);
COMPILE_KEM(rf::masked::NttruSha3);
COMPILE_KEM(rf::masked::BasicNttru<rf::suite::Sha3Shake, test::CheckedGlitching<rf::NttruRing>>);
