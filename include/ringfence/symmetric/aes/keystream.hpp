// The keystream of AES-256 in counter mode (FIPS 197, SP 800-38A).
#pragma once

#include "ringfence/arch/backend.hpp"
#include "ringfence/symmetric/aes/bitsliced.hpp"
#include "ringfence/symmetric/aes/kernels/arm64.hpp"
#include "ringfence/symmetric/aes/kernels/x86.hpp"

namespace ringfence::detail::aes {

/// Fills `out`, which must not overlap `key`, with the encryptions of `first`, `first` + 1 and so
/// on. It takes constant time. Every back end but the portable one uses the CPU's AES instructions
/// if it has them.
template <class Backend>
void keystream(MutableBytes out, FixedBytes<32> key, Counter first = {}) {
#if RINGFENCE_X86
  if constexpr (Backend::level >= backend::Avx2::level) {
    const AesUnit unit = aes_unit();
    if constexpr (Backend::level >= backend::Avx512::level) {
      if (unit == AesUnit::wide && backend::Avx512::available()) {
        return vaes512::keystream(out, key, first);
      }
    }
    if (unit == AesUnit::wide) return vaes256::keystream(out, key, first);
    if (unit == AesUnit::narrow) return sse::keystream(out, key, first);
  }
#elif RINGFENCE_ARM_AES
  if (Backend::level != backend::Portable::level && arm64::available()) {
    return arm64::keystream(out, key, first);
  }
#endif
  sliced_keystream<std::conditional_t<sizeof(size_t) >= 8, u64, u32>>(out, key, first);
}

}  // namespace ringfence::detail::aes
