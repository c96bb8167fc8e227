// NTL's product, as the outside reference.
#pragma once

#include <cstdint>
#include <vector>

#include <ringfence/ring/primes.hpp>

namespace test {

using Values = std::vector<std::uint64_t>;

Values ntl_product(ringfence::Shape shape, std::uint64_t q, const Values& f, const Values& g);

/// Pairs of operands: all q - 1, alternating, at either end of the centred range, and random.
std::vector<std::pair<Values, Values>> hard_operands(std::size_t n, std::uint64_t q);

}  // namespace test
