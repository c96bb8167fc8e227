// Whether the parts of a secret key belong together.
#pragma once

#include "ringfence/compose/detail/generation.hpp"

namespace ringfence::detail::compose {

/// Whether the seed of `sk` gives its encoding.
template <class Algorithms, class Format>
RINGFENCE_NOINLINE Status compare_with_seed(const BasicSecretKey<Format>& sk) {
  SecretScratch<ByteArray<Algorithms::PublicFormat::size>, 8> pk;
  SecretScratch<SecretKeyContent<Format>, 8> again;
  const Status status = FromSeed<Algorithms>{}(*pk, *again, sk.seed());
  if (status == Status::not_invertible) return Status::invalid_key;
  if (status != Status::ok) return status;
  return key_parts_agree(sk.bytes(), again->encoding) ? Status::ok : Status::invalid_key;
}

/// A scheme's `validate`. A seed settles every byte. Without one, the encoding must still be one
/// that loads, and pass `Algorithms::check_key(ops, encoding)`.
template <class Algorithms, class Protection, class Format>
RINGFENCE_INLINE Status validate_key(const BasicSecretKey<Format>& key) {
  const auto work = [](const BasicSecretKey<Format>& sk) {
    if (!sk.seed().empty()) return compare_with_seed<Algorithms>(sk);
    if (!is_valid_encoding<Format, typename Algorithms::Backend>(sk.bytes())) {
      return Status::invalid_key;
    }
    return run<typename Algorithms::Ops>(
        [&](auto& ops) { Algorithms::check_key(ops, sk.bytes()); });
  };
  return Protection::call(work, reads(key));
}

}  // namespace ringfence::detail::compose
