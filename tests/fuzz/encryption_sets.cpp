#include "encryption_sets.hpp"

#include "compiled/definitions.hpp"

COMPILE_PKE(fuzz::SmallLwe);
COMPILE_PKE(rf::checked::Mlwe768);
COMPILE_PKE(rf::MlwrP1);
COMPILE_KEM(rf::FoKem<fuzz::SmallLwe>);
COMPILE_KEM(rf::FoKem<rf::checked::Mlwe768>);
COMPILE_KEM(rf::FoKem<rf::MlwrP1>);
