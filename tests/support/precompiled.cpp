// Owns the precompiled test.hpp, which the test programs reuse.
