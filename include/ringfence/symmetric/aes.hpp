// The keystream of AES-256 in counter mode (FIPS 197, SP 800-38A).
#pragma once

#include "ringfence/arch/backend.hpp"
#include "ringfence/symmetric/aes/bitsliced.hpp"

namespace ringfence::detail::aes {

/// Fills `out` with the encryptions of `first`, `first` + 1 and so on. It takes constant time.
template <class Backend>
void keystream(MutableBytes out, FixedBytes<32> key, Counter first = {}) {
  sliced_keystream<std::conditional_t<sizeof(size_t) >= 8, u64, u32>>(out, key, first);
}

}  // namespace ringfence::detail::aes
