// Joined to a unity build, this compiles the schemes that it uses in place, and with its own flags.
#include "compiled/ml_dsa_definitions.hpp"
