// X-Wing and X25519MLKEM768. go_test.cpp compares them with another library.
#include "hybrid/schemes.hpp"

namespace hybrids::kems {

using rf::detail::hybrid::Owned;

/// X25519 by libcrypto's plainest calls, or nothing where it refuses.
Buffer x25519(rf::Bytes k, rf::Bytes u) {
  const Owned<EVP_PKEY> key(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, k.data(), 32));
  const Owned<EVP_PKEY> peer(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, u.data(), 32));
  const Owned<EVP_PKEY_CTX> exchange(EVP_PKEY_CTX_new(key.get(), nullptr));
  REQUIRE(EVP_PKEY_derive_init(exchange.get()) == 1);
  REQUIRE(EVP_PKEY_derive_set_peer(exchange.get(), peer.get()) == 1);
  Buffer out(32);
  std::size_t size = 32;
  if (EVP_PKEY_derive(exchange.get(), out.data(), &size) != 1) out.clear();
  ERR_clear_error();
  return out;
}

/// Keys from 96 bytes and an encapsulation from 64, by the drafts' text.
struct Model {
  Model(rf::Bytes expanded, rf::Bytes eseed) {
    const std::array<std::uint8_t, 32> base{9};
    MlKem768::PublicKey pk_M;
    MlKem768::SecretKey sk_M;
    MlKem768::Ciphertext ct_M;
    rf::SharedSecret ss_M;
    REQUIRE(MlKem768::from_seed(pk_M, sk_M, expanded.first(64)) == Status::ok);
    REQUIRE(MlKem768::encapsulate(ct_M, ss_M, pk_M, test::Replay(copy_of(eseed))) == Status::ok);
    const Buffer pk_X = x25519(expanded.last(32), base);
    const Buffer ct_X = x25519(eseed.last(32), base);
    pk = join(pk_M.bytes(), pk_X);
    ct = join(ct_M, ct_X);
    tls = join(ss_M.bytes(), x25519(eseed.last(32), pk_X));
    x_wing = copy_of(rf::Sha3_256::hash(join(tls, ct_X, pk_X, test::from_hex("5c2e2f2f5e5c"))));
  }

  Buffer pk, ct, tls, x_wing;
};

template <class Kem>
void require_exchange(const Buffer& seed, const Buffer& eseed, const Model& model,
                      const Buffer& secret) {
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Kem::PreparedPublicKey prepared_pk;
  typename Kem::PreparedSecretKey prepared_sk;
  REQUIRE(Kem::generate(pk, sk, test::Replay(seed)) == Status::ok);
  REQUIRE(join(pk.bytes(), sk.bytes(), sk.seed()) == join(model.pk, seed, seed));
  REQUIRE(Kem::validate(sk) == Status::ok);
  REQUIRE(Kem::prepare(prepared_pk, pk) == Status::ok);
  REQUIRE(Kem::prepare(prepared_sk, sk) == Status::ok);
  const auto exchange = [&](const auto& public_key, const auto& secret_key) {
    typename Kem::Ciphertext ct;
    typename Kem::SharedSecret sent;
    typename Kem::SharedSecret received;
    REQUIRE(Kem::encapsulate(ct, sent, public_key, test::Replay(eseed)) == Status::ok);
    REQUIRE(Kem::decapsulate(received, ct, secret_key) == Status::ok);
    REQUIRE(join(ct, sent.bytes(), received.bytes()) == join(model.ct, secret, secret));
  };
  exchange(pk, sk);
  exchange(prepared_pk, prepared_sk);
}

TEST_CASE("the hybrids follow their drafts at each level, and draw in their order") {
  Seeded random;
  for (std::size_t round = 0; round < test::rounds(3, 1000); ++round) {
    const Buffer seed = random.bytes(32);
    const Buffer eseed = random.bytes(64);
    Buffer expanded(96);
    rf::Shake256::hash(expanded, seed);
    const Model model(expanded, eseed);
    require_exchange<XWing>(seed, eseed, model, model.x_wing);
    require_exchange<CheckedXWing>(seed, eseed, model, model.x_wing);
    require_exchange<HardenedXWing>(seed, eseed, model, model.x_wing);
    require_exchange<Tls>(expanded, eseed, model, model.tls);
  }
}

TEST_CASE("a hybrid refuses just the points for which X25519 gives zeros") {
  const Keys<Tls> keys;
  Tls::Ciphertext ct;
  Tls::SharedSecret secret;
  Tls::PublicKey pk;
  const Buffer k = Seeded().bytes(32);
  for (const Buffer& point : small_points()) {
    REQUIRE(x25519(k, point).empty());
    REQUIRE(Tls::encapsulate(ct, secret, keys.pk, Seeded()) == Status::ok);
    REQUIRE(Tls::decapsulate(secret, with_point(ct, point), keys.sk) == Status::invalid_ciphertext);
    REQUIRE(pk.load(with_point(keys.pk.bytes(), point)) == Status::invalid_key);
    REQUIRE((all_zero(secret.bytes()) && all_zero(pk.bytes()) && !pk.is_set()));

    for (std::size_t i = 0; i < 32; ++i) {
      Buffer near = point;
      near[i] ^= 0x40;
      REQUIRE(pk.load(with_point(keys.pk.bytes(), near)) == Status::ok);
      REQUIRE(Tls::decapsulate(secret, with_point(ct, near), keys.sk) == Status::ok);
      REQUIRE(copy_of(secret.bytes().last(32)) == x25519(keys.sk.bytes().last(32), near));
    }
  }
}

TEST_CASE("a hybrid's public key gets the modulus check") {
  const Keys keys;
  XWing::PublicKey pk;
  for (const std::size_t place : {0U, 400U, 767U}) {
    for (const std::uint32_t value : {3328U, 3329U, 4095U}) {
      Buffer bytes = copy_of(keys.pk.bytes());
      test::set_field(bytes, 12, place, value);
      REQUIRE(pk.load(bytes) == (value == 3328 ? Status::ok : Status::invalid_key));
      REQUIRE(copy_of(pk.bytes()) == (value == 3328 ? bytes : Buffer(1216)));
    }
  }
}

TEST_CASE("a hybrid's key loads from itself, and a move wipes a secret one") {
  Keys keys;
  const Keys same;
  REQUIRE(keys.pk.load(keys.pk.bytes()) == Status::ok);
  REQUIRE(keys.sk.load(keys.sk.bytes()) == Status::ok);
  REQUIRE(keys.pk == same.pk);
  REQUIRE(XWing::from_seed(keys.pk, keys.sk, keys.sk.seed()) == Status::ok);
  REQUIRE((keys.pk == same.pk && keys.pk != Keys(2).pk));

  STATIC_REQUIRE(!std::is_copy_constructible_v<XWing::SecretKey>);
  STATIC_REQUIRE(!std::is_copy_constructible_v<XWing::PreparedSecretKey>);
  STATIC_REQUIRE(!std::is_copy_constructible_v<Tls::SharedSecret>);
  const XWing::SecretKey moved = std::move(keys.sk);
  REQUIRE(XWing::validate(moved) == Status::ok);
  REQUIRE((all_zero(memory_of(keys.sk)) && keys.sk.seed().empty()));
}

TEST_CASE("a hybrid's call that fails says why, and wipes its outputs") {
  const Keys good;
  Keys keys;
  XWing::Ciphertext ct;
  rf::SharedSecret secret;
  const auto refill = [&] {
    keys = Keys();
    REQUIRE(XWing::encapsulate(ct, secret, good.pk, Seeded()) == Status::ok);
  };
  const auto require = [&](Status status, Status cause, std::initializer_list<rf::Bytes> outputs) {
    REQUIRE(status == cause);
    for (const rf::Bytes output : outputs) REQUIRE(all_zero(output));
    refill();
  };
  const rf::Bytes pk = memory_of(keys.pk);
  const rf::Bytes sk = memory_of(keys.sk);
  const rf::Bytes ss = secret.bytes();
  refill();
  for (const std::size_t size : {0U, 31U, 33U, 1088U, 1119U, 1121U, 1184U, 1215U, 1217U}) {
    Buffer bytes(size, 1);
    require(keys.pk.load(bytes), Status::wrong_length, {pk});
    require(keys.sk.load(bytes), Status::wrong_length, {sk});
    require(XWing::from_seed(keys.pk, keys.sk, bytes), Status::wrong_length, {pk, sk});
    require(XWing::decapsulate(secret, bytes, good.sk), Status::wrong_length, {ss});
    require(XWing::encapsulate(bytes, secret, good.pk, Seeded()), Status::wrong_length,
            {bytes, ss});
  }
  require(XWing::generate(keys.pk, keys.sk, test::Replay(Buffer(31, 1))), Status::random_failure,
          {pk, sk});
  for (const std::size_t size : {0U, 31U, 32U, 63U}) {
    require(XWing::encapsulate(ct, secret, good.pk, test::Replay(Buffer(size, 1))),
            Status::random_failure, {ct, ss});
  }

  const XWing::PublicKey no_pk;
  const XWing::SecretKey no_sk;
  XWing::PreparedSecretKey prepared;
  require(XWing::encapsulate(ct, secret, no_pk, Seeded()), Status::key_not_set, {ct, ss});
  require(XWing::decapsulate(secret, ct, no_sk), Status::key_not_set, {ss});
  require(XWing::public_key(keys.pk, no_sk), Status::key_not_set, {pk});
  REQUIRE(XWing::validate(no_sk) == Status::key_not_set);
  REQUIRE(XWing::prepare(prepared, good.sk) == Status::ok);
  REQUIRE(XWing::prepare(prepared, no_sk) == Status::key_not_set);
  require(XWing::decapsulate(secret, ct, prepared), Status::key_not_set, {ss});
}

TEST_CASE("a hardened hybrid sees a flipped bit anywhere in a key, and so does validate") {
  using Hardened = hpke::Suite<HardenedXWing>;
  Keys keys;
  Buffer sealed;
  Buffer out;
  REQUIRE(Hardened::seal(sealed, "message", {}, keys.pk, Seeded()) == Status::ok);
  const auto each_flip = [](rf::MutableBytes key, const std::function<Status()>& use) {
    for (std::size_t i = 0; i < key.size(); i += test::rounds(13, 1)) {
      INFO("byte " << i);
      key[i] ^= 0x10;
      const Status status = use();
      REQUIRE((status == Status::fault_detected || status == Status::key_not_set));
      key[i] ^= 0x10;
    }
    REQUIRE(use() == Status::ok);
  };
  each_flip(memory_of(keys.pk), [&] { return Hardened::seal(out, "", {}, keys.pk, Seeded()); });
  each_flip(memory_of(keys.sk), [&] { return Hardened::open(out, sealed, {}, keys.sk); });

  using Parts = rf::detail::hybrid::Parts;
  auto& [seed, sk_X, pk_X] = Parts::own(keys.sk);
  for (std::uint8_t* byte : {&seed[31], &sk_X[5], &pk_X[0], &memory_of(keys.sk)[2399]}) {
    *byte ^= 1;
    REQUIRE(XWing::validate(keys.sk) == Status::invalid_key);
    *byte ^= 1;
  }
}

}  // namespace hybrids::kems
