// The secret key of NTTRU, with f̂ in shares.
#pragma once

#include "ringfence/masking/shares.hpp"
#include "ringfence/schemes/nttru/keys.hpp"

namespace ringfence::detail::nttru {

struct MaskedParts {
  masked::Arithmetic<Spectrum<Ring>> f;
  ByteArray<spectrum_size> pk;
};

template <class Suite>
struct MaskedFormat : SecretFormat<Suite> {
  using Content = MaskedParts;

  template <class Backend>
  static void mask(Content& key, FixedBytes<2 * spectrum_size> sk, masked::Masks& masks) {
    const auto parts = split_sk(sk);
    SecretScratch<Spectrum<Ring>> f_hat;
    masked::detail::apart(masks,
                          [&] { Packing<Ring, Backend, Pack13<>>::decode(*f_hat, parts.first); });
    masked::mask(key.f, *f_hat, masks);
    copy_bytes(key.pk, parts.second);
  }
};

}  // namespace ringfence::detail::nttru
