// The Fujisaki–Okamoto transform with implicit rejection, for any encryption scheme. Its algorithms
// are in fo_kem/algorithms.hpp.
#pragma once

#include "ringfence/compose/kem.hpp"
#include "ringfence/compose/pke.hpp"
#include "ringfence/schemes/fo_kem/algorithms.hpp"

namespace ringfence {

/// What `FoKem` needs. `Message` and `Ciphertext` are arrays of bytes, and keys have `size`, `load`
/// and `bytes`. `encrypt` takes all its randomness from its source, and `decrypt` refuses a
/// malformed ciphertext with `out_of_range`. A `message_modulus` limits each byte of a message.
template <class Pke>
concept EncryptionScheme =
    requires(typename Pke::PublicKey pk, typename Pke::SecretKey sk, typename Pke::Message message,
             typename Pke::Ciphertext ciphertext, SeededRandom random) {
      { Pke::generate(pk, sk, random) } -> std::same_as<Status>;
      { Pke::encrypt(ciphertext, message, pk, random) } -> std::same_as<Status>;
      { Pke::decrypt(message, ciphertext, sk) } -> std::same_as<Status>;
      { pk.load(Bytes(pk.bytes()).first(Pke::PublicKey::size)) } -> std::same_as<Status>;
      { sk.load(Bytes(sk.bytes()).first(Pke::SecretKey::size)) } -> std::same_as<Status>;
    };

namespace detail::fo {

/// Names the algorithms only if `Pke` suits them, so that the first error is one of these.
template <class Pke>
struct AlgorithmsFor {
  static_assert(EncryptionScheme<Pke>,
                "FoKem needs generate, encrypt, decrypt and the types of MlwrP3: BasicPke makes "
                "them from three functions on bytes.");
  static constexpr size_t digit_bits = std::bit_width(pke::message_modulus_of<Pke>) - 1;
  static_assert(sizeof(typename Pke::Message) * digit_bits >= 128,
                "The shared secret could be guessed: FoKem needs messages of 128 bits or more.");
  using Type = Algorithms<Pke>;
};

}  // namespace detail::fo

/// A `BasicKem` from the encryption scheme `Pke`.
///
/// `generate` draws d and then z, and `from_seed` takes the 64 bytes d ‖ z. `encapsulate` draws m:
/// its bytes, or its digits by rejection. An invalid ciphertext of the right length gives `ok` and
/// SHAKE256(z ‖ ciphertext). Without a seed, `validate` tries whether the inner keys agree on one
/// message, and nothing vouches for z.
template <class Pke>
class FoKem : public BasicKem<typename detail::fo::AlgorithmsFor<Pke>::Type> {
 public:
  using Ciphertext = typename Pke::Ciphertext;
};

}  // namespace ringfence
