// The front end of an encryption scheme: its keys, its checks of input, and its wiping.
#pragma once

#include "ringfence/compose/detail/pke_parts.hpp"

namespace ringfence {

/// Makes an encryption scheme of three algorithms on bytes. After a failure, a call's outputs are
/// wiped.
///
/// `Set` has `public_size`, `secret_size`, `seed_size`, `ciphertext_size` and `message_size`. It
/// may have a `message_modulus` below 256, and `valid_public`, `valid_secret` and
/// `valid_ciphertext`, each perhaps a template on a back end. `Core` has `generate(pk, sk, seed)`,
/// `encrypt(ciphertext, message, pk, coins)` and `decrypt(message, ciphertext, sk)`. They get spans
/// of the right lengths, and return a `Status`. Each call has a new, default-initialised `Core`.
template <class Core, class Set = Core>
class BasicPke {
  static_assert(Set::seed_size > 0 && Set::seed_size % 32 == 0,
                "A scheme's seed_size must be a multiple of 32, such as 64.");
  using Generation = detail::pke::Generation<Core>;
  using Protection = detail::compose::Once<typename detail::BackendOf<Core>::Type>;

 public:
  using PublicKey = BasicPublicKey<detail::pke::PublicFormat<Set>>;
  using SecretKey = BasicSecretKey<detail::pke::SecretFormat<Set>>;
  using Ciphertext = std::array<std::uint8_t, Set::ciphertext_size>;
  using Message = std::array<std::uint8_t, Set::message_size>;
  using Backend = typename detail::BackendOf<Core>::Type;
  using Keccak = typename detail::KeccakOf<Core>::Type;
  /// Each byte of a message is below this.
  static constexpr std::uint32_t message_modulus = detail::pke::message_modulus_of<Set>;

  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::compose::generate_keys<Generation, Protection>(pk, sk, random);
  }

  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    return detail::compose::keys_from_seed<Generation, Protection>(pk, sk, seed);
  }

  /// Draws 32 bytes of coins. `ciphertext` must not overlap `message`.
  template <RandomSource Random>
  static Status encrypt(MutableBytes ciphertext, ByteView message, const PublicKey& pk,
                        Random&& random) {
    detail::SecretScratch<detail::ByteArray<32>> coins;
    Status status = usable(message, ciphertext, pk);
    if (status == Status::ok && !in_range(message)) status = Status::out_of_range;
    if (status == Status::ok) status = draw(*coins, random);
    if (status == Status::ok) {
      Core core;
      status = core.encrypt(ciphertext, message, pk.bytes(), *coins);
    }
    return wipe_unless_ok(status, ciphertext);
  }

  /// A ciphertext with a coefficient out of range gives `out_of_range`.
  static Status decrypt(MutableBytes message, ByteView ciphertext, const SecretKey& sk) {
    using Tests = detail::pke::Tests<Set, Backend>;
    Status status = usable(message, ciphertext, sk);
    if (status == Status::ok && !Tests::valid_ciphertext(ciphertext)) status = Status::out_of_range;
    if (status == Status::ok) {
      Core core;
      status = core.decrypt(message, ciphertext, sk.bytes());
    }
    return wipe_unless_ok(status, message);
  }

 private:
  static Status usable(Bytes message, Bytes ciphertext, const auto& key) {
    return first_failure(detail::usable(key, message, Set::message_size),
                         detail::usable(key, ciphertext, Set::ciphertext_size));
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
