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
RINGFENCE_NOINLINE void select_key(std::span<u8, 32> out, FixedBytes<32> accepted,
                                   FixedBytes<32> rejected, const u8* c, const u8* again) {
  SecretScratch<ByteArray<32>> first;
  copy_bytes(*first, rejected);
  touch(&*first);
  const auto anew = [](const u8* key) { return FixedBytes<32>(afresh(key), 32); };
  // A skipped move can leave one ciphertext's address in place of the other's.
  const auto equal = [&] {
    const auto apart =
        reinterpret_cast<std::uintptr_t>(afresh(c)) ^ reinterpret_cast<std::uintptr_t>(again);
    return zero_mask(difference(c, again, Size)) & ~zero_mask(fold_to_32(apart));
  };
  select<32>(*first, equal(), accepted, anew(rejected.data()));
  select<32>(out, equal(), anew(first->data()), anew(rejected.data()));
  // The same can happen to the two keys.
  if (afresh(accepted.data()) == rejected.data()) wipe(out);
}

}  // namespace ringfence::detail
