// Whether the parts of a secret key belong together.
#pragma once

#include "ringfence/compose/keys.hpp"

namespace ringfence::detail {

/// Whether the seed of `sk` gives its encoding.
template <class Scheme>
RINGFENCE_NOINLINE Status compare_with_seed(const typename Scheme::SecretKey& sk) {
  SecretScratch<typename Scheme::PublicKey, 8> pk;
  Scratch<typename Scheme::SecretKey, 8> again;
  const Status status = Scheme::from_seed(*pk, *again, sk.seed());
  if (status == Status::not_invertible) return Status::invalid_key;
  const bool agree = key_parts_agree(sk.bytes(), again->bytes());
  return first_failure(status, agree ? Status::ok : Status::invalid_key);
}

/// A scheme's `validate`. A seed settles every byte. Without one, the encoding must still be one
/// that loads, and `compare_parts` gives the status of the scheme's own test.
template <class Scheme, class Backend, class Format>
Status validate_key(const BasicSecretKey<Format>& sk, auto compare_parts) {
  if (!sk.is_set()) return Status::key_not_set;
  if (!sk.seed().empty()) return compare_with_seed<Scheme>(sk);
  const bool loads = is_valid_encoding<Format, Backend>(sk.bytes());
  return loads ? compare_parts() : Status::invalid_key;
}

}  // namespace ringfence::detail
