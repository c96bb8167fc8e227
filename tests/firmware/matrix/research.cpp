// The other checked KEMs, and plain ML-KEM as a control.
#include "entries.hpp"

EXCHANGE(nttru, rf::checked::Nttru)
EXCHANGE(nttru_sha3, rf::checked::NttruSha3)
EXCHANGE(fo_kem, rf::FoKem<rf::checked::MlwrP1>)
EXCHANGE(plain, rf::MlKem512)

int main() { return 0; }
