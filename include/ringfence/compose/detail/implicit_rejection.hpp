// The last step of a decapsulation that hides whether the ciphertext was valid.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"
#include "ringfence/core/secret.hpp"

namespace ringfence::detail {

/// Gives `out` the key K' only if the ciphertexts are equal, and else the rejection key.
///
/// It compares twice and selects twice, each time from the rejection key. Whichever of its own
/// instructions a fault skips, one of the two still rejects. Nothing guards the call itself, or the
/// hashes that made the two keys.
template <size_t Size>
RINGFENCE_NOINLINE void select_key(ByteArray<32>& out, const ByteArray<32>& accepted,
                                   const ByteArray<32>& rejected, const u8* c, const u8* again) {
  SecretScratch<ByteArray<32>> first;
  *first = rejected;
  touch(&*first);
  select(*first, zero_mask(difference(c, again, Size)), accepted, *afresh(&rejected));
  select(out, zero_mask(difference(c, again, Size)), *afresh(&*first), *afresh(&rejected));
}

}  // namespace ringfence::detail
