// The Fujisaki–Okamoto transform with implicit rejection, for any encryption scheme.
#pragma once

#include "ringfence/compose/detail/implicit_rejection.hpp"
#include "ringfence/compose/pke.hpp"
#include "ringfence/sample/source.hpp"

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

/// Room for a key of the inner scheme, which starts unset and is wiped at the end.
template <class Key>
class InnerKey {
 public:
  InnerKey() { new (&*room_) Key(); }
  InnerKey(const InnerKey&) = delete;
  InnerKey& operator=(const InnerKey&) = delete;
  ~InnerKey() {
    (**this).~Key();
    wipe(*room_);
  }
  Key& operator*() noexcept { return *std::launder(reinterpret_cast<Key*>(&*room_)); }
  Key* operator->() noexcept { return &**this; }

  /// Whether it loads. A key type of the user's own need not know of back ends.
  template <class Backend>
  bool loads(Bytes bytes) {
    if constexpr (requires(Key& key) { key.template load_on<Backend>(bytes); }) {
      return (**this).template load_on<Backend>(bytes) == Status::ok;
    } else {
      return (**this).load(bytes) == Status::ok;
    }
  }

 private:
  struct Room {
    alignas(Key) u8 bytes[sizeof(Key)];
  };
  Scratch<Room, 8> room_;
};

template <class InnerPublic>
struct PublicFormat {
  static constexpr size_t size = InnerPublic::size;
  template <class Backend>
  static bool valid(Bytes pk) {
    return InnerKey<InnerPublic>().template loads<Backend>(pk);
  }
};

/// The inner secret key ‖ the public key ‖ H ‖ z. Its seed is d ‖ z.
template <class InnerPublic, class InnerSecret>
struct SecretFormat {
  static constexpr size_t size = InnerSecret::size + InnerPublic::size + 64;
  static constexpr size_t seed_size = 64;
  static auto inner(auto sk) { return sk.first(InnerSecret::size); }
  static auto pk(auto sk) { return sk.subspan(InnerSecret::size, InnerPublic::size); }
  static auto h(auto sk) { return sk.subspan(size - 64, 32); }
  static auto z(auto sk) { return sk.last(32); }

  template <class Backend>
  static bool valid(Bytes sk) {
    return InnerKey<InnerSecret>().template loads<Backend>(inner(sk)) &&
           PublicFormat<InnerPublic>::template valid<Backend>(pk(sk)) &&
           key_parts_agree(h(sk), Sha3<256, Keccak<Backend>>::hash(pk(sk)));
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

}  // namespace detail::fo

/// A KEM from the encryption scheme `Pke`. After a failure, a call's outputs are wiped.
template <class Pke>
class FoKem {
  static_assert(EncryptionScheme<Pke>,
                "FoKem needs generate, encrypt, decrypt and the types of MlwrP3: BasicPke makes "
                "them from three functions on bytes.");
  using Message = typename Pke::Message;
  using InnerPublic = detail::fo::InnerKey<typename Pke::PublicKey>;
  using InnerSecret = detail::fo::InnerKey<typename Pke::SecretKey>;
  using Format = detail::fo::SecretFormat<typename Pke::PublicKey, typename Pke::SecretKey>;
  using Backend = typename detail::BackendOf<Pke>::Type;
  using Permutation = typename detail::KeccakOf<Pke>::Type;
  using Access = detail::KeyAccess;
  using Hash = detail::ByteArray<32>;
  static constexpr std::uint32_t modulus = detail::message_modulus_of<Pke>;
  static_assert(sizeof(Message) * (std::bit_width(modulus) - 1) >= 128,
                "The shared secret could be guessed: FoKem needs messages of 128 bits or more.");

 public:
  using PublicKey = BasicPublicKey<detail::fo::PublicFormat<typename Pke::PublicKey>>;
  using SecretKey = BasicSecretKey<Format>;
  using Ciphertext = typename Pke::Ciphertext;
  using SharedSecret = ringfence::SharedSecret;

  /// Draws d, then z.
  template <RandomSource Random>
  static Status generate(PublicKey& pk, SecretKey& sk, Random&& random) {
    return detail::generate_from_seed<FoKem>(pk, sk, random);
  }

  /// From the 64 bytes d ‖ z. The inner keys are generated with SHAKE256(d) as the random source.
  static Status from_seed(PublicKey& pk, SecretKey& sk, ByteView seed) {
    using namespace detail;
    const Status seeded = set_seed(sk, seed);
    if (seeded != Status::ok) return Access::conclude(refusal(seeded), pk, sk);
    InnerPublic inner_pk;
    InnerSecret inner_sk;
    BasicSeededRandom<Permutation> random(sk.seed().first(32));
    const Status status = Pke::generate(*inner_pk, *inner_sk, random);
    if (status != Status::ok) return Access::conclude(refusal(status), pk, sk);

    const MutableBytes out = Access::content(sk).encoding;
    copy_bytes(Access::content(pk), inner_pk->bytes());
    copy_bytes(Format::inner(out), inner_sk->bytes());
    copy_bytes(Format::pk(out), pk.bytes());
    copy_bytes(Format::h(out), Sha3<256, Permutation>::hash(pk.bytes()));
    copy_bytes(Format::z(out), sk.seed().last(32));
    return Access::conclude(status, pk, sk);
  }

  static Status public_key(PublicKey& pk, const SecretKey& sk) {
    detail::copy_bytes(Access::content(pk), Format::pk(sk.bytes()));
    return Access::conclude(sk.is_set() ? Status::ok : Status::key_not_set, pk);
  }

  /// `ok`, or `invalid_key` if the parts of `sk` disagree. Without a seed, it tries whether the
  /// inner keys agree on one message, and nothing vouches for z.
  static Status validate(const SecretKey& sk) {
    return detail::validate_key<FoKem, Backend>(sk, [&] { return try_exchange(sk); });
  }

  /// Draws m: its bytes, or its digits by rejection.
  template <RandomSource Random>
  static Status encapsulate(MutableBytes ciphertext, SharedSecret& secret, const PublicKey& pk,
                            Random&& random) {
    detail::SecretScratch<Work, 8> work;
    Status status = detail::usable(pk, ciphertext, sizeof(Ciphertext));
    if (status == Status::ok) status = draw_message(work->m, random);
    if (status == Status::ok) {
      status = derive_and_encrypt(*work, pk.bytes(), Sha3<256, Permutation>::hash(pk.bytes()));
      detail::copy_bytes(ciphertext, work->c);
      Access::secret(secret) = work->accepted;
    }
    return wipe_unless_ok(status, ciphertext, secret);
  }

  /// An invalid ciphertext of the right length gives `ok` and SHAKE256(z ‖ ciphertext).
  static Status decapsulate(SharedSecret& secret, ByteView ciphertext, const SecretKey& sk) {
    Status status = detail::usable(sk, ciphertext, sizeof(Ciphertext));
    if (status == Status::ok) status = decrypt_and_compare(secret, ciphertext, sk.bytes());
    return wipe_unless_ok(status, secret);
  }

 private:
  struct Work {
    Message m;
    Ciphertext c;
    detail::ByteArray<64> key_and_seed;
    Hash accepted, rejected;
  };

  template <class Random>
  static Status draw_message(Message& m, Random& random) {
    if constexpr (modulus == 256) {
      return draw(m, random);
    } else {
      detail::NumberStream<Random> numbers(random);
      for (auto& digit : m) digit = static_cast<std::uint8_t>(numbers.template below<modulus>());
      return numbers.status();
    }
  }

  RINGFENCE_NOINLINE static Status try_exchange(const SecretKey& sk) {
    detail::Scratch<PublicKey, 8> pk;
    detail::Scratch<Ciphertext, 8> c;
    SharedSecret sent;
    SharedSecret received;
    BasicSeededRandom<Permutation> coins(Format::h(sk.bytes()));
    Status status = public_key(*pk, sk);
    if (status == Status::ok) status = encapsulate(*c, sent, *pk, coins);
    if (status == Status::ok) status = decapsulate(received, *c, sk);
    return detail::key_status(status, detail::key_parts_agree(sent.bytes(), received.bytes()));
  }

  /// (K, seed) = SHA3-512(m ‖ H), and c is m encrypted with the coins SHAKE256(seed).
  static Status derive_and_encrypt(Work& work, Bytes pk, Bytes h) {
    using namespace detail;
    Sponge<sha3_kind<512>, Permutation>{}.absorb(work.m).absorb(h).squeeze(work.key_and_seed);
    copy_bytes(work.accepted, part<32>(work.key_and_seed, 0));
    BasicSeededRandom<Permutation> coins(part<32>(work.key_and_seed, 1));
    InnerPublic key;
    work.c = {};
    if (!key.template loads<Backend>(pk)) return Status::invalid_key;
    return Pke::encrypt(work.c, work.m, *key, coins);
  }

  static Status decrypt_and_compare(SharedSecret& secret, Bytes ciphertext, Bytes sk) {
    using namespace detail;
    InnerSecret key;
    if (!key.template loads<Backend>(Format::inner(sk))) return Status::invalid_key;
    SecretScratch<Work, 8> work;
    work->m = {};
    copy_bytes(work->c, ciphertext);
    const Status decrypted = Pke::decrypt(work->m, work->c, *key);
    const Status encrypted = derive_and_encrypt(*work, Format::pk(sk), Format::h(sk));

    Shake<256, Permutation>{}.absorb(Format::z(sk)).absorb(ciphertext).squeeze(work->rejected);
    const u32 sound =
        fo::status_mask(decrypted, Status::ok) & fo::status_mask(encrypted, Status::ok);
    select<32>(work->accepted, sound, work->accepted, work->rejected);
    select_key<sizeof(Ciphertext)>(Access::secret(secret), work->accepted, work->rejected,
                                   ciphertext.data(), work->c.data());
    return first_failure(fo::unless_rejection(decrypted), fo::unless_rejection(encrypted));
  }
};

}  // namespace ringfence
