// The encodings of NTTRU's keys. Each suite has its own types, since no key may serve both.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/schemes/nttru/codec.hpp"

namespace ringfence::detail::nttru {

/// pk = Pack13(2^16·ĥ).
template <class Suite>
struct PublicFormat {
  static constexpr size_t size = spectrum_size;

  template <class Backend>
  static bool valid(FixedBytes<size> pk) {
    return declassify(Codec<Backend>::flaws(pk) == 0, "a key that was generated always passes");
  }
};

/// sk = Pack13(f̂) ‖ pk.
template <class Suite>
struct SecretFormat {
  static constexpr size_t size = 2 * spectrum_size;
  static constexpr size_t seed_size = nttru::seed_size;
  static auto f(auto sk) { return sk.template first<spectrum_size>(); }
  static auto pk(auto sk) { return sk.template last<spectrum_size>(); }

  template <class Backend>
  static bool valid(FixedBytes<size> sk) {
    return PublicFormat<Suite>::template valid<Backend>(f(sk)) &&
           PublicFormat<Suite>::template valid<Backend>(pk(sk));
  }
};

}  // namespace ringfence::detail::nttru
