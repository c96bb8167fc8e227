// The description of a linear relation over the integers.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence {

/// The relation A·x - q·k = t, for a fixed matrix A, an input x, a target t and quotients k. Each
/// bound is on the magnitude of an entry, and is enforced. The error bounds rest on them.
struct LinearRelation {
  /// At most 40 characters. It goes into the compressed key, so that no other relation loads that.
  const char* name = "";
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// 0 for a relation with no quotients.
  std::uint64_t q = 0;
  /// Each entry of A is below 2^`entry_bits` in magnitude.
  std::size_t entry_bits = 0;
  std::int32_t input_bound = 0;
  std::int32_t target_bound = 0;
  std::int64_t quotient_bound = 0;
};

}  // namespace ringfence
