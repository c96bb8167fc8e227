// The front end of an encryption scheme: its keys, its checks of input, and its wiping.
#pragma once

#include "ringfence/compose/detail/toolkit.hpp"
#include "ringfence/encode/serialize.hpp"

namespace ringfence {
namespace detail {

/// The bits that a uniform residue is drawn from.
template <u64 q>
inline constexpr int candidate_bits = q <= (1U << 16) ? 16 : 24;

template <class T>
inline constexpr u32 message_modulus_of = 256;
template <class T>
  requires requires { T::message_modulus; }
inline constexpr u32 message_modulus_of<T> = T::message_modulus;

template <class Set>
struct PkePublicFormat {
  static constexpr size_t size = Set::public_size;
  template <class Backend>
  static bool valid([[maybe_unused]] Bytes pk) {
    if constexpr (requires { Set::template valid_public<Backend>(pk); }) {
      return Set::template valid_public<Backend>(pk);
    } else if constexpr (requires { Set::valid_public(pk); }) {
      return Set::valid_public(pk);
    } else {
      return true;
    }
  }
};

template <class Set>
struct PkeSecretFormat {
  static constexpr size_t size = Set::secret_size;
  static constexpr size_t seed_size = Set::seed_size;
  template <class Backend>
  static bool valid([[maybe_unused]] Bytes sk) {
    if constexpr (requires { Set::template valid_secret<Backend>(sk); }) {
      return Set::template valid_secret<Backend>(sk);
    } else if constexpr (requires { Set::valid_secret(sk); }) {
      return Set::valid_secret(sk);
    } else {
      return true;
    }
  }
};

}  // namespace detail

/// Makes an encryption scheme of three algorithms on bytes. After a failure, a call's outputs are
/// wiped.
///
/// `Set` has `public_size`, `secret_size`, `seed_size`, `ciphertext_size` and `message_size`. It
/// may have a `message_modulus` below 256, and `valid_public`, `valid_secret` and
/// `valid_ciphertext`, each perhaps a template on a back end. `Core` has `generate(pk, sk, seed)`,
/// `encrypt(ciphertext, message, pk, coins)` and `decrypt(message, ciphertext, sk)`. They get spans
/// of the right lengths, and return a `Status`.
template <class Core, class Set = Core>
class BasicPke {
  static_assert(Set::seed_size > 0 && Set::seed_size % 32 == 0,
                "A scheme's seed_size must be a multiple of 32, such as 64.");
  using Access = detail::KeyAccess;

 public:
  using PublicKey = BasicPublicKey<detail::PkePublicFormat<Set>>;
  using SecretKey = BasicSecretKey<detail::PkeSecretFormat<Set>>;
  using Ciphertext = std::array<std::uint8_t, Set::ciphertext_size>;
  using Message = std::array<std::uint8_t, Set::message_size>;
  using Backend = typename detail::BackendOf<Core>::Type;
  using Keccak = typename detail::KeccakOf<Core>::Type;
  /// Each byte of a message is below this.
  static constexpr std::uint32_t message_modulus = detail::message_modulus_of<Set>;

  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::generate_from_seed<BasicPke>(pk, sk, random);
  }

  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    Status status = detail::set_seed(sk, seed);
    if (status == Status::ok) {
      status = Fresh().core.generate(Access::content(pk), Access::content(sk).encoding, sk.seed());
    }
    return Access::conclude(status, pk, sk);
  }

  /// Draws 32 bytes of coins. `ciphertext` must not overlap `message`.
  template <RandomSource Random>
  static Status encrypt(MutableBytes ciphertext, ByteView message, const PublicKey& pk,
                        Random&& random) {
    detail::SecretScratch<detail::ByteArray<32>> coins;
    Status status = usable(message, ciphertext, pk);
    if (status == Status::ok && !in_range(message)) status = Status::out_of_range;
    if (status == Status::ok) status = draw(*coins, random);
    if (status == Status::ok)
      status = Fresh().core.encrypt(ciphertext, message, pk.bytes(), *coins);
    return wipe_unless_ok(status, ciphertext);
  }

  /// A ciphertext with a coefficient out of range gives `out_of_range`.
  static Status decrypt(MutableBytes message, ByteView ciphertext, const SecretKey& sk) {
    Status status = usable(message, ciphertext, sk);
    if (status == Status::ok && !well_formed(ciphertext)) status = Status::out_of_range;
    if (status == Status::ok) status = Fresh().core.decrypt(message, ciphertext, sk.bytes());
    return wipe_unless_ok(status, message);
  }

 private:
  /// A new core for one call. It is default-initialised: `Core()` would clear all its scratch
  /// space.
  struct Fresh {
    Fresh() {}
    Core core;
  };

  static Status usable(Bytes message, Bytes ciphertext, const auto& key) {
    return first_failure(detail::usable(key, message, Set::message_size),
                         detail::usable(key, ciphertext, Set::ciphertext_size));
  }

  static bool well_formed([[maybe_unused]] Bytes c) {
    if constexpr (requires { Set::template valid_ciphertext<Backend>(c); }) {
      return Set::template valid_ciphertext<Backend>(c);
    } else if constexpr (requires { Set::valid_ciphertext(c); }) {
      return Set::valid_ciphertext(c);
    } else {
      return true;
    }
  }

  static bool in_range(Bytes message) {
    std::uint32_t borrows = 0;
    if constexpr (message_modulus < 256) {
      for (const std::uint8_t digit : message) {
        borrows = detail::opaque(borrows | (message_modulus - 1 - digit));
      }
    }
    return detail::declassify(detail::is_below(borrows, 1U << 31), "a valid message always passes");
  }
};

}  // namespace ringfence
