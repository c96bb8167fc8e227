// Every operation that handles a secret, with each secret marked as one.
#include "probe.hpp"
// The library comes after the probe.
#include <ringfence/freivalds/linear_verifier.hpp>
#include <ringfence/interop/pem.hpp>
#include <ringfence/ringfence.hpp>

namespace probe {
namespace {

namespace rf = ringfence;
using rf::Status;

Bytes bytes_of(const auto& range) {
  return {reinterpret_cast<const std::uint8_t*>(range.data()), range.size() * sizeof range[0]};
}

void seek_tag_of_key(const auto& key) {
  const auto& content = rf::detail::KeyAccess::content(key);
  seek_tag({{reinterpret_cast<const std::uint8_t*>(&content), sizeof content}});
}

/// What the first pass of a hardened decapsulation hands to the second.
template <class Kem>
struct Witness {
  static void seek_for(const auto& /*sk*/, const auto& /*ciphertext*/) {}
};
template <int Size, class E, class Memory>
struct Witness<rf::hardened::MlKem<Size, E, Memory>> {
  [[gnu::noinline]] static void seek_for(const auto& sk, const auto& ciphertext) {
    namespace ml_kem = rf::detail::ml_kem;
    if (!searching() || !requires { sk.bytes(); }) return;  // a prepared key has none
    ml_kem::Decapsulation<ml_kem::parameter_set<Size>(),
                          ml_kem::AlgorithmsFor<Size, rf::Hardened<E>, Memory>>
        plan;
    std::array<std::uint8_t, 32> secret{};
    (void)plan.first(sk, std::span(ciphertext), std::span(secret));
    // It starts with its secrets: a product, two tags, and with lanes some hashes.
    constexpr std::size_t size = 384 * ml_kem::parameter_set<Size>().k +
                                 2 * sizeof(rf::detail::Tag) +
                                 sizeof(rf::detail::compose::RidingHashes);
    seek({reinterpret_cast<const std::uint8_t*>(&plan), std::min(size, sizeof plan)});
  }
};

/// A pair of keys. The whole secret key is hidden, its copy of the public one too.
template <class Scheme>
struct Keys {
  explicit Keys(const char* name) {
    begin(name);
    call("generate", [&] { return Scheme::generate(pk, sk, Coins()); });
    hide(sk.bytes());
    publish(pk.bytes());
    static std::array<std::uint8_t, 64> key_hash;  // either is part of some secret key
    rf::Shake256::hash(key_hash, pk.bytes());
    publish(key_hash);
    publish(rf::Sha3_256::hash(pk.bytes()));
    seek_tag_of_key(sk);
    search();

    if constexpr (requires { typename Scheme::PreparedSecretKey; }) {
      call("from_seed", [&] { return Scheme::from_seed(pk, sk, sk.seed()); });
      RINGFENCE_DECLASSIFY(pk.bytes().data(), pk.size);
      PROBE_UNDEFINE(sk.bytes().data(), sk.size);
      seek_tag({sk.seed()});
      search();
    }
    call("load", [&] { return sk.load(sk.bytes()); });
    seek_tag_of_key(sk);
    search();
    if constexpr (requires { Scheme::validate(sk); }) {
      call("validate", [&] { return Scheme::validate(sk); });
      search();
    }
    if constexpr (requires { Scheme::public_key(pk, sk); }) {
      call("public_key", [&] { return Scheme::public_key(pk, sk); });
      RINGFENCE_DECLASSIFY(pk.bytes().data(), pk.size);
      search();
    }
  }

  /// Calls `use` with the secret key, and with the prepared one if there is such a thing.
  void with_each_secret_key(auto use) {
    use(sk);
    if constexpr (prepares_keys && requires { typename Scheme::PreparedSecretKey; }) {
      typename Scheme::PreparedSecretKey prepared;
      call("prepare", [&] { return Scheme::prepare(prepared, sk); });
      seek_tag_of_key(prepared);
      search();
      use(prepared);
    }
  }

  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
};

template <class Kem>
[[gnu::noinline]] void kem(const char* name, Status rejection = Status::ok) {
  Keys<Kem> keys(name);
  typename Kem::Ciphertext ciphertext;
  rf::SharedSecret secret;
  call("encapsulate", [&] { return Kem::encapsulate(ciphertext, secret, keys.pk, Coins()); });
  hide(secret.bytes());
  publish(ciphertext);
  seek_tag({ciphertext, secret.bytes()});
  search();
  keys.with_each_secret_key([&](const auto& sk) {
    for (const bool altered : {false, true}) {
      auto received = ciphertext;
      received[0] ^= altered ? 1 : 0;
      call(
          altered ? "decapsulate an altered ciphertext" : "decapsulate",
          [&] { return Kem::decapsulate(secret, received, sk); }, altered ? rejection : Status::ok);
      hide(secret.bytes());
      seek_tag({secret.bytes()});
      Witness<Kem>::seek_for(sk, received);
      search();
    }
  });
}

/// The masked schemes take turns in this, since a microcontroller has no room for all their keys.
[[maybe_unused]] alignas(64) std::uint8_t masked_room[7680];

template <class Plain, class Masked>
[[gnu::noinline]] void masked(const char* name, Status rejection = Status::ok) {
  struct Kept {
    typename Masked::SecretKey sk;
    typename Masked::Ciphertext ciphertext;
  };
  static_assert(sizeof(Kept) <= sizeof masked_room);
  Kept& kept = *new (masked_room) Kept;
  auto& sk = kept.sk;
  auto& ciphertext = kept.ciphertext;
  rf::SharedSecret secret;
  [&]() __attribute__((noinline)) {
    Keys<Plain> keys(name);
    call("encapsulate", [&] { return Plain::encapsulate(ciphertext, secret, keys.pk, Coins()); });
    hide(secret.bytes());
    publish(ciphertext);
    call("mask", [&] { return sk.load(keys.sk.bytes(), Masks()); });
    search();
  }();
  [&]() __attribute__((noinline)) {
    std::array<std::uint8_t, Masked::SecretKey::shares_size> saved;
    call("save shares", [&] { return sk.save_shares(saved, Masks()); });
    seek(std::span(saved).subspan(8, 256));
    search();
    call("load shares", [&] { return sk.load_shares(saved); });
    search();
  }();
  for (const Status expected : {Status::ok, rejection}) {
    call(
        "decapsulate", [&] { return Masked::decapsulate(secret, ciphertext, sk, Masks()); },
        expected);
    hide(secret.bytes());
    search();
    ciphertext[0] ^= 1;
  }
}

constexpr rf::LinearRelation relation{.name = "probe",
                                      .rows = 40,
                                      .columns = 40,
                                      .q = 12289,
                                      .entry_bits = 40,
                                      .input_bound = 100,
                                      .target_bound = 12289,
                                      .quotient_bound = 100};

/// The matrix is all twos, so each row of the true claim is 2·40·3 - q·1 = t.
template <class Moduli>
[[gnu::noinline]] void fast_verifier(const char* name) {
  using Verifier = rf::LinearVerifier<relation, Moduli>;
  using Key = rf::detail::freivalds::SavedKey<relation, Moduli>;
  static Verifier verifier;
  static std::array<std::int32_t, 40> row, x, t, k;  // NOLINT(readability-isolate-declaration)
  row.fill(2);
  x.fill(3);
  k.fill(1);
  begin(name);
  call("compress", [] {
    Status status = verifier.start(Coins());
    for (std::size_t i = 0; i < relation.rows; ++i) {
      status = first_failure(status, verifier.add_digits(i, 0, std::span(row).first(1)));
      status = first_failure(status, verifier.add(i, 1, std::span(row).subspan(1)));
    }
    return first_failure(status, verifier.finish());
  });
  hide(verifier.bytes().subspan(Key::tag_at + 64, Key::checksum_at - Key::tag_at - 64));
  search();
  call("load", [] { return verifier.load(verifier.bytes()); });
  search();
  for (const Status expected : {Status::ok, Status::invalid_signature}) {
    t.fill(240 - 12289 + (expected == Status::ok ? 0 : 1));
    const std::span<const std::int32_t> quotients(k.data(), Verifier::quotient_count);
    call("verify", [&] { return verifier.verify(x, t, quotients); }, expected);
    search();
  }
}

template <class Dsa>
[[gnu::noinline]] void dsa(const char* name) {
  Keys<Dsa> keys(name);
  typename Dsa::Signature signature;
  keys.with_each_secret_key([&](const auto& sk) {
    call("sign", [&] { return Dsa::sign(signature, "message", "", sk, Coins()); });
    publish(signature);
    search();
  });
}

template <class Pke>
[[gnu::noinline]] void encryption(const char* name) {
  Keys<Pke> keys(name);
  typename Pke::Message message;
  typename Pke::Ciphertext ciphertext;
  Masks().fill(message);
  for (auto& digit : message)
    digit = static_cast<std::uint8_t>((digit * Pke::message_modulus) >> 8);
  hide(message);
  call("encrypt", [&] { return Pke::encrypt(ciphertext, message, keys.pk, Coins()); });
  publish(ciphertext);
  search();
  call("decrypt", [&] { return Pke::decrypt(message, ciphertext, keys.sk); });
  record(message);
  search();
}

/// Values do not wipe themselves, so the stack is not searched for these.
template <class Poly>
[[gnu::noinline]] void arithmetic(const char* name) {
  begin(name);
  static Poly f;
  static Poly g;
  static std::array<std::uint64_t, 4> results;
  const auto sample = [](auto sampler) {
    call("sample", [&] { return sampler(g, Masks()); });
    f += g;
  };
  sample([](Poly& out, Masks source) { return rf::sample::uniform(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::bounded<2>(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::ternary(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::binomial<3>(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::fixed_weight<9>(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::gaussian<3, 2>(out, source); });
  sample([](Poly& out, Masks source) { return rf::sample::Gaussian(25, 2)(out, source); });
  call("arithmetic", [] {
    f = rf::centered_lift<Poly::q>(rf::switch_modulus<257>(f * g - f * g[0].pow(g[1].value())));
    results = {infinity_norm(f), one_norm(f), squared_norm(f), f[0].inverse().value()};
    f[1] = rf::switch_modulus<Poly::q>(rf::switch_modulus<(1ULL << 61) - 1>(f[1]));
    f[2] = f[2].pow(static_cast<std::int8_t>(f[3].value())) * f[4].centered();
    const Status inverted = invert(g, g);  // whether g is a unit is secret too
    results[0] ^= static_cast<std::uint32_t>(inverted);
    results[1] ^= std::uint32_t{f[0] == g[0]} + 2 * std::uint32_t{f == g};
    g = rf::decompose<3, 2>(f)[0] + rf::decompose<3, 2>(g)[1] - evaluate(f, g[0]);
    f += multiply_by_x(pow(g, 2), -3);
    return automorphism(f, f, 5);
  });
  record(bytes_of(f));
  record(bytes_of(g));
  record(bytes_of(results));
}

template <class Ring>
[[gnu::noinline]] void spectra(const char* name) {
  begin(name);
  static rf::Spectrum<Ring> s;
  static typename Ring::Poly f;
  call("sample", [] { return rf::sample::uniform(s, Masks()); });
  call("arithmetic", [] {
    s = multiply_by_x(s * s, 3) + evaluate(s, s[0]);
    return automorphism(s, s, 5);
  });
  rf::NTT<Ring>::inverse(f, s);
  record(bytes_of(f));
}

template <class Ring>
[[gnu::noinline]] void checked_product(const char* name) {
  begin(name);
  static typename Ring::Poly f;
  call("sample", [] { return rf::sample::uniform(f, Masks()); });
  call("multiply", [] { return rf::CheckedNTT<rf::NTT<Ring>>::multiply(f, f, f); });
  record(bytes_of(f));
}

[[maybe_unused]] void key_text() {
  begin("PEM");
  static std::array<std::uint8_t, 302> key;
  static std::array<std::uint8_t, rf::pem::size(rf::pem::secret_key_label, key.size())> text;
  Coins().fill(key);
  call("write", [] { return rf::pem::write(text, rf::pem::secret_key_label, key); });
  search();
  call("decode", [] {
    rf::pem::Block block;
    std::size_t size = 0;
    return rf::pem::Reader(text).next(block) ? rf::pem::decode(key, size, block)
                                             : Status::no_key_found;
  });
  search();
}

}  // namespace

#ifdef SHORT_LIST
void run_operations() {
  dsa<rf::checked::MlDsa44>("checked ML-DSA-44");
  arithmetic<rf::Poly<16, rf::largest_ntt_prime(16, 62)>>("a prime of 62 bits");
}
#else
using rf::memory::Low;

void run_main_schemes() {
  kem<rf::MlKem512>("ML-KEM-512");
  kem<rf::checked::MlKem768>("checked ML-KEM-768");
  kem<rf::MlKem<1024, rf::NTT<rf::MlKemRing>, Low>>("ML-KEM-1024 in low memory");
  dsa<rf::MlDsa44>("ML-DSA-44");
  dsa<rf::checked::MlDsa65>("checked ML-DSA-65");
  dsa<rf::MlDsa<87, rf::NTT<rf::MlDsaRing>, Low>>("ML-DSA-87 in low memory");
  kem<rf::hardened::MlKem512>("hardened ML-KEM-512");
  dsa<rf::hardened::MlDsa44>("hardened ML-DSA-44");
#if RINGFENCE_HOSTED && !defined(WITH_TRACER)  // on a microcontroller, those two are in low memory
  kem<rf::hardened::MlKem<1024, rf::NTT<rf::MlKemRing>, Low>>("hardened ML-KEM-1024 in low memory");
  dsa<rf::hardened::MlDsa<87, rf::NTT<rf::MlDsaRing>, Low>>("hardened ML-DSA-87 in low memory");
#endif
  using CheckedNttruRing = rf::CheckedNTT<rf::NTT<rf::NttruRing>>;
  kem<rf::Nttru>("Nttru", Status::invalid_ciphertext);
  kem<rf::checked::NttruSha3>("checked NttruSha3", Status::invalid_ciphertext);
  masked<rf::Nttru, rf::masked::Nttru>("masked Nttru", Status::invalid_ciphertext);
  masked<rf::checked::NttruSha3, rf::masked::BasicNttru<rf::suite::Sha3Shake, CheckedNttruRing>>(
      "masked and checked NttruSha3", Status::invalid_ciphertext);
  masked<rf::MlKem512, rf::masked::MlKem512>("masked ML-KEM-512");
  masked<rf::checked::MlKem768, rf::masked::checked::MlKem768>("masked and checked ML-KEM-768");
  masked<rf::MlKem<1024, rf::NTT<rf::MlKemRing>, Low>,
         rf::masked::MlKem<1024, rf::NTT<rf::MlKemRing>, Low>>("masked ML-KEM-1024 in low memory");
}

void run_the_rest() {
  fast_verifier<rf::moduli::SecretPrimes<>>("secret primes");
  fast_verifier<rf::moduli::Coprimes<>>("coprimes");
  fast_verifier<rf::moduli::ModQ<>>("mod q");
  encryption<rf::Mlwe768>("Mlwe768");
  encryption<rf::checked::MlwrP1>("checked MlwrP1");
  encryption<rf::Lwe<64, 16, 16, 7681, 3, 2>>("LWE");
  kem<rf::FoKem<rf::checked::Mlwe768>>("FoKem of checked Mlwe768");
  kem<rf::FoKem<rf::MlwrP1>>("FoKem of MlwrP1");
  arithmetic<rf::Poly<64, 8192>>("a power of two");
  arithmetic<rf::Poly<64, rf::largest_ntt_prime(64, 50)>>("a prime of 50 bits");
  arithmetic<rf::Poly<64, rf::largest_ntt_prime(64, 62)>>("a prime of 62 bits");
  spectra<rf::Negacyclic<64, rf::largest_ntt_prime(64, 50)>>("a complete spectrum");
  spectra<rf::MlKemRing>("a truncated spectrum");
  key_text();
#ifdef WITH_TRACER  // where each width has products of its own
  arithmetic<rf::Poly<16, 12289>>("a prime of 14 bits");
  arithmetic<rf::Poly<16, rf::largest_ntt_prime(16, 29)>>("a prime of 29 bits");
  arithmetic<rf::Poly<16, rf::largest_ntt_prime(16, 32)>>("a prime of 32 bits");
  arithmetic<rf::Poly<12, 1'000'000'000'000, rf::Shape::trinomial>>("a composite of 40 bits");
  checked_product<rf::Cyclic<16, rf::largest_ntt_prime(16, 29)>>("a checked product of 29 bits");
  checked_product<rf::Negacyclic<32, rf::largest_ntt_prime(16, 60)>>(
      "a checked product of 60 bits");
  encryption<rf::Lwe<64, 16, 16, 8380417, 3, 2>>("LWE with sums of 64 bits");
#else
  checked_product<rf::Negacyclic<1024, rf::largest_ntt_prime(1024, 31)>>("a fused product");
  checked_product<rf::Negacyclic<64, rf::largest_ntt_prime(64, 40)>>(
      "a checked product of 40 bits");
#endif
}

void run_operations() {
#ifdef ONLY
  ONLY();
#else
  run_main_schemes();
  run_the_rest();
#endif
}
#endif

}  // namespace probe

#include "leaks.inl"
