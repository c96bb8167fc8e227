// The secret key of a masked scheme.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/masking/shares.hpp"

namespace ringfence::masked {

/// A secret key that is held only as shares. It has no `bytes()`.
///
/// `Format` is the plain key's, with a `Content` and `mask<Backend>(content, encoding, masks)`.
template <class Format>
class MaskedKey : public KeyBase<typename Format::Content, true> {
 public:
  static constexpr std::size_t size = Format::size;

  /// Validates and masks the plain scheme's encoding, which passes through the processor unmasked
  /// this once. After a failure the key is unusable.
  template <RandomSource Random>
  Status load(ByteView encoding, Random&& random) {
    return load_on<backend::Auto>(encoding, random);
  }

  /// The same, with a ceiling on the back end.
  template <class Backend, RandomSource Random>
  Status load_on(ByteView encoding, Random&& random) {
    using detail::KeyAccess;
    if (encoding.size() != size) return KeyAccess::conclude(Status::wrong_length, *this);
    const auto bytes = encoding.first<size>();
    if (!Format::template valid<Backend>(bytes)) {
      return KeyAccess::conclude(Status::invalid_key, *this);
    }
    Masks masks(random);
    Format::template mask<Backend>(KeyAccess::content(*this), bytes, masks);
    return KeyAccess::conclude(masks.status(), *this);
  }
};

}  // namespace ringfence::masked
