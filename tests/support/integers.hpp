// Residues and rounding, straight from their definitions.
#pragma once

#include <cstdint>

namespace test::model {

constexpr std::int64_t mod(std::int64_t x, std::int64_t q) { return (x % q + q) % q; }
constexpr std::int64_t centred(std::int64_t x, std::int64_t q) {
  return mod(x, q) > q / 2 ? mod(x, q) - q : mod(x, q);
}
/// x·to/from, rounded half up.
constexpr std::int64_t rescale(std::int64_t x, std::int64_t from, std::int64_t to) {
  return (2 * to * mod(x, from) + from) / (2 * from) % to;
}

}  // namespace test::model
