// What the keys of all schemes have in common.
//
// A *format* gives the `size` of an encoding and `static bool valid<Backend>(FixedBytes<size>)`,
// and for a secret key the `seed_size`. If it is `hardened`, its keys may meet hardened calls, and
// so loading them is one.
#pragma once

#include "ringfence/compose/policies/once.hpp"
#include "ringfence/compose/policies/twice.hpp"

namespace ringfence {
namespace detail {

/// Whether a part of a key is what it was derived to be.
inline bool key_parts_agree(Bytes stated, Bytes derived) noexcept {
  return stated.size() == derived.size() &&
         declassify(difference(stated.data(), derived.data(), stated.size()) == 0,
                    "a key that was generated always passes");
}

/// The first test of every call that takes a key, and a ciphertext or a signature.
Status usable(const auto& key, Bytes bytes, size_t size) noexcept {
  if (!key.is_set()) return Status::key_not_set;
  return bytes.size() == size ? Status::ok : Status::wrong_length;
}

/// Whether an encoding is one that loads. To tell, it is decoded, and even a public key may be
/// confidential.
template <class Format, class Backend>
bool is_valid_encoding(FixedBytes<Format::size> encoding, auto&... memo) {
  const bool valid = Format::template valid<Backend>(encoding, memo...);
  wipe_dead_stack();
  return valid;
}

template <class Format>
struct SecretKeyContent {
  ByteArray<Format::size> encoding;
  ByteArray<Format::seed_size> seed;
  u32 has_seed;  ///< not a bool, which would leave padding that no tag covers
};

template <class Format, class Backend>
struct Load {
  using Encoding = FixedBytes<Format::size>;

  Status operator()(ByteArray<Format::size>& key, Encoding encoding, auto&... memo) const {
    copy_bytes(key, encoding);
    return is_valid_encoding<Format, Backend>(key, memo...) ? Status::ok : Status::invalid_key;
  }
  Status operator()(SecretKeyContent<Format>& key, Encoding encoding, auto&... memo) const {
    ringfence::wipe(key.seed);
    key.has_seed = 0;
    return (*this)(key.encoding, encoding, memo...);
  }
};

/// The plan for a format whose `valid` hands a `Memo` from the first pass to the second.
template <class Format, class Backend>
struct LoadWithMemo : compose::Plan {
  Status first(auto& key, auto encoding) { return Load<Format, Backend>{}(key, encoding, *memo); }
  Status second(auto& key, auto encoding) { return first(key, encoding); }

  Secret<typename Format::Memo> memo;
};

template <class Format, class Backend>
RINGFENCE_INLINE Status load_key(auto& key, Bytes encoding) {
  using namespace compose;
  using Protection =
      std::conditional_t<requires { Format::hardened; }, Twice<Backend>, Once<Backend>>;
  using Work = std::conditional_t<requires {
    typename Format::Memo;
  }, std::type_identity<LoadWithMemo<Format, Backend>>, Load<Format, Backend>>;
  return Protection::call(Work{}, makes(key), copied_to(key.bytes(), encoding));
}

}  // namespace detail

/// The base of every key: it is usable only once it is complete. A secret one wipes itself and
/// cannot be copied.
template <class Content, bool IsSecret>
class KeyBase {
 public:
  /// Whether the key was generated, loaded or prepared, and not moved from or wiped since.
  constexpr bool is_set() const noexcept { return sealed().is_set(); }
  void wipe() noexcept { sealed().wipe(); }

 private:
  friend detail::KeyAccess;

  constexpr auto& sealed() noexcept {
    if constexpr (IsSecret) return *stored_;
    if constexpr (!IsSecret) return stored_;
  }
  constexpr const auto& sealed() const noexcept {
    if constexpr (IsSecret) return *stored_;
    if constexpr (!IsSecret) return stored_;
  }

  using Sealed = detail::Sealed<Content>;
  std::conditional_t<IsSecret, Secret<Sealed>, Sealed> stored_{};
};

template <class Format>
class BasicPublicKey : public KeyBase<std::array<std::uint8_t, Format::size>, false> {
 public:
  static constexpr std::size_t size = Format::size;

  /// Validates and copies an encoding. After a failure the key is unusable.
  RINGFENCE_INLINE Status load(ByteView encoding) { return load_on<backend::Auto>(encoding); }

  /// The same, with a ceiling on the back end.
  template <class Backend>
  RINGFENCE_INLINE Status load_on(ByteView encoding) {
    return detail::load_key<Format, Backend>(*this, encoding);
  }

  /// The standard's encoding, or zeros if the key is not set.
  std::span<const std::uint8_t, size> bytes() const noexcept {
    return detail::KeyAccess::content(*this);
  }

  friend bool operator==(const BasicPublicKey& a, const BasicPublicKey& b) noexcept {
    return a.is_set() == b.is_set() && std::ranges::equal(a.bytes(), b.bytes());
  }
};

template <class Format>
class BasicSecretKey : public KeyBase<detail::SecretKeyContent<Format>, true> {
 public:
  static constexpr std::size_t size = Format::size;
  static constexpr std::size_t seed_size = Format::seed_size;

  /// Checks and copies an encoding, which has no seed. After a failure the key is unusable.
  /// Whether its parts belong together is for the scheme's `validate` to say.
  RINGFENCE_INLINE Status load(ByteView encoding) { return load_on<backend::Auto>(encoding); }

  /// The same, with a ceiling on the back end.
  template <class Backend>
  RINGFENCE_INLINE Status load_on(ByteView encoding) {
    return detail::load_key<Format, Backend>(*this, encoding);
  }

  /// The standard's encoding, or zeros if the key is not set.
  std::span<const std::uint8_t, size> bytes() const noexcept {
    return detail::KeyAccess::content(*this).encoding;
  }

  /// The seed that the key was made from, or nothing if it was loaded.
  Bytes seed() const noexcept {
    const auto& key = detail::KeyAccess::content(*this);
    return key.has_seed != 0 ? Bytes(key.seed) : Bytes();
  }
};

/// A key with its matrix and spectra worked out once, for use many times. It has no encoding:
/// store the ordinary key. A secret one wipes itself and cannot be copied.
template <class Content, bool IsSecret>
class PreparedKey : public KeyBase<Content, IsSecret> {};

/// The 32 bytes that a KEM agrees on.
class SharedSecret {
 public:
  static constexpr std::size_t size = 32;

  std::span<const std::uint8_t, size> bytes() const noexcept { return *bytes_; }
  void wipe() noexcept { bytes_.wipe(); }

  /// Takes constant time.
  friend bool operator==(const SharedSecret& a, const SharedSecret& b) noexcept {
    return detail::difference(a.bytes_->data(), b.bytes_->data(), size) == 0;
  }

 private:
  friend struct detail::KeyAccess;
  Secret<detail::ByteArray<size>> bytes_;
};

}  // namespace ringfence
