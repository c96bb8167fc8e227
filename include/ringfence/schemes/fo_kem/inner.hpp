// The encryption scheme inside `FoKem`, as calls on bytes. Its keys and arrays may be a user's own.
#pragma once

#include "ringfence/compose/pke.hpp"
#include "ringfence/sample/source.hpp"

namespace ringfence::detail::fo {

/// A call holds several keys and ciphertexts beside all that the inner scheme holds.
inline constexpr size_t parts = 8;

/// A key or an array of the inner scheme, which starts as `T()` and ends wiped.
template <class T>
using Temporary = Scratch<WipedBlock<T>, parts>;

/// Whether `bytes` load into `key`. A key of the user's own need not know of back ends.
template <class Backend>
bool loads(auto& key, Bytes bytes) {
  if constexpr (requires { key.template load_on<Backend>(bytes); }) {
    return key.template load_on<Backend>(bytes) == Status::ok;
  } else {
    return key.load(bytes) == Status::ok;
  }
}

/// Whether a scheme is one of the library's, on a checked engine.
template <class Algorithms, class Set>
constexpr bool is_checked(const BasicPke<pke::CoreOf<Algorithms>, Set>* /*scheme*/) {
  return Algorithms::Ops::is_checked;
}
constexpr bool is_checked(const void* /*scheme*/) { return false; }

/// A source of uniform messages: their bytes, or their digits by rejection.
template <u32 Modulus, class Random>
struct Messages {
  bool fill(MutableBytes m) {
    if constexpr (Modulus == 256) {
      return random.fill(m);
    } else {
      NumberStream<Random> numbers(random);
      for (u8& digit : m) digit = static_cast<u8>(numbers.template below<Modulus>());
      return numbers.status() == Status::ok;
    }
  }

  Random& random;
};

/// Each call that needs randomness takes SHAKE256(seed) as its source. None branches on the status
/// of `Pke::encrypt` or `Pke::decrypt`, which may be a secret.
template <class Pke>
struct Inner {
  using Backend = typename BackendOf<Pke>::Type;
  using Keccak = typename KeccakOf<Pke>::Type;
  static constexpr bool checked = is_checked(static_cast<const Pke*>(nullptr));
  static constexpr size_t message_size = sizeof(typename Pke::Message);
  static constexpr size_t ciphertext_size = sizeof(typename Pke::Ciphertext);

  RINGFENCE_NOINLINE static Status generate(MutableBytes pk, MutableBytes sk, Bytes seed) {
    Temporary<typename Pke::PublicKey> public_key;
    Temporary<typename Pke::SecretKey> secret_key;
    BasicSeededRandom<Keccak> random(seed);
    const Status status = Pke::generate(public_key->value, secret_key->value, random);
    if (status != Status::ok) return refusal(status);
    copy_bytes(pk, public_key->value.bytes());
    copy_bytes(sk, secret_key->value.bytes());
    return status;
  }

  RINGFENCE_NOINLINE static Status encrypt(MutableBytes c, Bytes m, Bytes pk, Bytes seed) {
    Temporary<typename Pke::PublicKey> key;
    Temporary<typename Pke::Message> message;
    Temporary<typename Pke::Ciphertext> ciphertext;
    BasicSeededRandom<Keccak> coins(seed);
    copy_bytes(message->value, m);
    const Status status = loads<Backend>(key->value, pk)
                              ? Pke::encrypt(ciphertext->value, message->value, key->value, coins)
                              : Status::invalid_key;
    copy_bytes(c, ciphertext->value);
    return status;
  }

  RINGFENCE_NOINLINE static Status decrypt(MutableBytes m, Bytes c, Bytes sk) {
    Temporary<typename Pke::SecretKey> key;
    Temporary<typename Pke::Message> message;
    Temporary<typename Pke::Ciphertext> ciphertext;
    copy_bytes(ciphertext->value, c);
    const Status status = loads<Backend>(key->value, sk)
                              ? Pke::decrypt(message->value, ciphertext->value, key->value)
                              : Status::invalid_key;
    copy_bytes(m, message->value);
    return status;
  }

  template <class Random>
  static auto messages(Random& random) {
    return Messages<pke::message_modulus_of<Pke>, Random>{random};
  }
};

/// All ones if `status` is `expected`, else zero.
inline u32 status_mask(Status status, Status expected) noexcept {
  return zero_mask(static_cast<u32>(status) ^ static_cast<u32>(expected));
}

/// `status`, but `ok` in place of `out_of_range`, without a branch.
inline Status unless_rejection(Status status) noexcept {
  constexpr u32 distance = static_cast<u32>(Status::ok) ^ static_cast<u32>(Status::out_of_range);
  const u32 bits =
      static_cast<u32>(status) ^ (status_mask(status, Status::out_of_range) & distance);
  return declassify(static_cast<Status>(bits), "what is left does not depend on the ciphertext");
}

}  // namespace ringfence::detail::fo
