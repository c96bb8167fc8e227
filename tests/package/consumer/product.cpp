#include <ringfence/ringfence.hpp>

ringfence::Poly<4, 17> square(const ringfence::Poly<4, 17>& f) { return f * f; }
