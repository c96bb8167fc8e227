// The three signature schemes and their verifiers. The full sizes run under `exhaustive`.
#include <map>

#include "keys.hpp"
#include "samplers.hpp"

namespace signatures_test {

using namespace rf::detail;
using namespace rf::moduli;
using test::Buffer;
using test::Keys;
using test::require_every_bit_matters;
namespace fv = test::fv;

#ifdef EXHAUSTIVE
#define SCHEMES                                                                           \
  rf::Gpv<64>, rf::FiatShamir<64>, rf::Cocyclic<64>, rf::Gpv<1152>, rf::FiatShamir<1088>, \
      rf::Cocyclic<1280>
#else
#define SCHEMES rf::Gpv<64>, rf::FiatShamir<64>, rf::Cocyclic<64>
#endif

template <class Sig, class Moduli>
void check_policy(const Keys<Sig>& keys) {
  const auto verifier = std::make_unique<rf::FreivaldsVerifier<Sig, Moduli>>();
  Buffer extended;
  REQUIRE(verifier->compress(keys.pk, test::Seeded()) == Status::ok);
  REQUIRE(Sig::template extend<Moduli>(extended, keys.signature, "message", keys.pk) == Status::ok);
  require_every_bit_matters(extended, [&](auto& x) { return verifier->verify(x, "message"); });
  CHECK(verifier->verify(extended, "massage") == Status::invalid_signature);
  CHECK(verifier->error_bits >= 128);
}

template <class Sig>
std::string fingerprint() {
  const Keys<Sig> keys;
  const Buffer all = test::join(keys.pk.bytes(), keys.sk.bytes(), keys.signature, keys.extended,
                                keys.verifier->bytes());
  return test::hex(test::model::shake128(all, 12));
}

/// The figures of docs/freivalds.md: the bytes of the compressed key and of a signature, and the
/// bound.
template <class Sig, class Moduli, class Verifier = rf::FreivaldsVerifier<Sig, Moduli>>
constexpr bool has(size_t size, size_t signature_size, int error_bits) {
  return Verifier::size == size && Verifier::signature_size == signature_size &&
         Verifier::error_bits == error_bits;
}
static_assert(has<rf::Gpv<1152>, SecretPrimes<>>(138'424, 19'336, 180));
static_assert(has<rf::Gpv<1152>, Coprimes<>>(161'496, 19'336, 131));
static_assert(has<rf::Gpv<1152>, ModQ<>>(103'888, 15'160, 143));
static_assert(has<rf::FiatShamir<1088>, SecretPrimes<>>(58'552, 11'832, 180));
static_assert(has<rf::FiatShamir<1088>, Coprimes<>>(68'312, 11'832, 136));
static_assert(has<rf::FiatShamir<1088>, ModQ<>>(43'984, 8'024, 137));
static_assert(has<rf::Cocyclic<1280>, SecretPrimes<>>(30'928, 2'124, 142));
static_assert(rf::Gpv<1152>::PublicKey::size == 11'943'968);
static_assert(rf::FiatShamir<1088>::PublicKey::size == 800'800);
static_assert(rf::Cocyclic<1280>::PublicKey::size == 1'190'400);

TEMPLATE_TEST_CASE("classic and fast verification agree", "", SCHEMES) {
  using Sig = TestType;
  const Keys<Sig> keys;
  CHECK(keys.extended == test::model::extend(Sig{}, keys.signature, "message", keys.pk.bytes()));
  test::Seeded random;
  for (size_t length = 0; length < 200; ++length) {
    const Buffer message = random.bytes(length);
    Buffer signature;
    REQUIRE(Sig::sign(signature, message, keys.sk, random) == Status::ok);
    REQUIRE(Sig::verify(signature, "another", keys.pk) == Status::invalid_signature);
    REQUIRE(Sig::extend(signature, signature, message, keys.pk) == Status::ok);
    REQUIRE(keys.verifier->verify(signature, message) == Status::ok);
  }
  require_every_bit_matters(keys.signature,
                            [&](auto& x) { return Sig::verify(x, "message", keys.pk); });
  check_policy<Sig, SecretPrimes<>>(keys);
  if constexpr (!std::string_view(Sig::name).starts_with("Cocyclic")) {
    check_policy<Sig, Coprimes<>>(keys);
    check_policy<Sig, ModQ<>>(keys);
  }
}

TEMPLATE_TEST_CASE("unstructured keys are saved, loaded and streamed", "", SCHEMES) {
  using Sig = TestType;
  Keys<Sig> keys;
  auto& [pk, sk, verifier, signature, extended] = keys;
  const Buffer key = test::join(pk.bytes());
  const Buffer compressed = test::join(verifier->bytes());
  Buffer again;
  REQUIRE(first_failure(pk.load(pk.bytes()), sk.load(sk.bytes())) == Status::ok);
  REQUIRE(Sig::sign(again, "message", sk, rf::SeededRandom("coins")) == Status::ok);
  CHECK(again == signature);

  for (const size_t size : {size_t{0}, key.size() - 1, key.size() + 1, key.size()}) {
    size_t given = 0;
    const auto read = [&](rf::MutableBytes room) {
      const size_t count = std::min<size_t>({room.size(), size - given, 1 + given % 97});
      for (u8& byte : room.first(count)) byte = key[given++ % key.size()];
      return count;
    };
    const Status status = verifier->compress_stream(read, rf::SeededRandom("verifier"));
    CHECK(status == (size == key.size() ? Status::ok : Status::wrong_length));
    CHECK(test::all_zero(verifier->bytes()) == (status != Status::ok));
  }
  CHECK(test::join(verifier->bytes()) == compressed);
  CHECK(verifier->key_digest() == pk.digest());

  Buffer other = key;
  other[key.size() / 2 + 2] ^= 1;
  REQUIRE(first_failure(pk.load(other), verifier->compress(other, test::Seeded())) == Status::ok);
  CHECK(Sig::extend(again, signature, "message", pk) == Status::invalid_signature);
  CHECK(again.empty());
  CHECK(verifier->verify(extended, "message") == Status::invalid_signature);
  REQUIRE(verifier->load(compressed) == Status::ok);
  const auto moved = std::make_unique<rf::FreivaldsVerifier<Sig>>(std::move(*verifier));
  CHECK(moved->verify(extended, "message") == Status::ok);
  CHECK(verifier->verify(extended, "message") == Status::key_not_set);
  CHECK(test::all_zero(verifier->bytes()));
}

TEST_CASE("an unstructured key goes with a move, and a public one outlives the key it copied") {
  using Sig = rf::FiatShamir<64>;
  Keys<Sig> keys;
  auto& [pk, sk, verifier, signature, extended] = keys;
  const Sig::PublicKey copy = pk;
  const auto take = [](auto& key) { return std::move(key); };
  Sig::PublicKey moved_pk = take(pk);
  const Sig::SecretKey moved_sk = take(sk);
  CHECK(moved_pk == copy);
  CHECK(Sig::verify(signature, "message", pk) == Status::key_not_set);
  CHECK(pk.bytes().empty());
  CHECK(Sig::sign(extended, "message", sk, test::Seeded()) == Status::key_not_set);
  CHECK(test::all_zero(sk.bytes()));

  moved_pk.wipe();
  CHECK_FALSE(moved_pk.is_set());
  REQUIRE(Sig::sign(signature, "another", moved_sk, test::Seeded()) == Status::ok);
  CHECK(Sig::verify(signature, "another", copy) == Status::ok);
}

TEST_CASE("unstructured keys report progress, and are not set after a failure") {
  using Sig = rf::Cocyclic<64>;
  Keys<Sig> keys;
  auto& [pk, sk, verifier, signature, extended] = keys;
  const Buffer secret = test::join(sk.bytes());
  CHECK(rf::Gpv<64>::SecretKey().load(secret) == Status::invalid_key);
  CHECK(Sig::sign(signature, "message", sk, test::Replay({})) == Status::random_failure);
  CHECK(signature.empty());
  for (size_t bit = 0; bit < 8 * secret.size(); ++bit) {
    Buffer damaged = secret;
    damaged[bit / 8] ^= static_cast<u8>(1 << bit % 8);
    REQUIRE(sk.load(damaged) == Status::invalid_key);
  }
  CHECK(Sig::sign(signature, "message", sk, test::Seeded()) == Status::key_not_set);

  std::vector<rf::KeyProgress> reports;
  const auto note = [&](const rf::KeyProgress& report) { reports.push_back(report); };
  REQUIRE(Sig::generate(pk, sk, test::Seeded(), note) == Status::ok);
  CHECK(std::ranges::is_sorted(reports, {}, &rf::KeyProgress::attempt));
  CHECK(
      (reports.size() > 64 && reports[0].done == 1 && reports.back().done == reports.back().total));
  CHECK_THROWS(Sig::generate(pk, sk, test::Seeded(), [](auto&) { throw std::exception(); }));
  CHECK((!pk.is_set() && !sk.is_set() && test::all_zero(sk.bytes())));
  CHECK(Sig::generate(pk, sk, test::Replay({})) == Status::random_failure);
  CHECK(Sig::verify(extended, "message", pk) == Status::key_not_set);
  CHECK(verifier->compress(pk, test::Seeded()) == Status::key_not_set);
}

TEST_CASE("the formats of unstructured signatures and keys do not change") {
  CHECK(fingerprint<rf::Gpv<64>>() == "e693a873034351921b955e13");
  CHECK(fingerprint<rf::FiatShamir<64>>() == "88f7b94bb14d3ea6f0d83b04");
  CHECK(fingerprint<rf::Cocyclic<64>>() == "0d0a444f242c7a916e40ef75");
}

TEST_CASE("a signature whose equation holds is refused if it is too long") {
  test::Dice dice;
  const Buffer salt(40);
  const Keys<rf::Gpv<64>> gpv;
  const Keys<rf::Cocyclic<64>> cocyclic;
  for (const auto& [stretch, status] :
       {std::pair{1.0, Status::ok}, {1.4, Status::invalid_signature}}) {
    fv::IntegerArray<64> h{};
    fv::IntegerArray<320> s{};
    fv::GpvFormat<64>::hash_to_target(
        h, fv::MessageHash(gpv.pk.digest(), rf::ByteView("message")).finish(salt));
    for (i32& value : s)
      value = static_cast<i32>(fv::integer_gaussian(0, 15'000 * stretch - 4000, dice.coins));
    test::trapdoor_of(gpv.sk)->add_preimage(s, h, fv::nearest_plane);
    gpv.expect(status, test::join(salt, test::model::packed({s.begin(), s.end()}, 21)));

    fv::CocyclicFormat<64>::hash_to_target(
        h, fv::MessageHash(cocyclic.pk.digest(), rf::ByteView("message")).finish(salt));
    test::trapdoor_of(cocyclic.sk)->shorten(h, fv::klein(30 * stretch * stretch, dice.coins));
    cocyclic.expect(status, test::join(salt, test::model::packed({h.begin(), h.end()}, 13)));
  }

  // With y1 = 0, w is y2. Its second entry is varied until the first of z2 is at the edge.
  using Format = fv::FiatShamirFormat<64>;
  const Keys<rf::FiatShamir<64>> keys;
  const auto trapdoor = test::trapdoor_of(keys.sk);
  for (const i32 edge : {(1 << 17) - 79, (1 << 17) - 78}) {
    fv::IntegerArray<128> z{};
    fv::Seed seed{};
    for (i32 variant = 0; z[64] != edge; ++variant) {
      z = {};
      z[64] = edge;
      z[65] = variant;
      fv::MessageHash hash(keys.pk.digest(), rf::ByteView("message"));
      seed = Format::commit(test::model::packed({z.begin() + 64, z.end()}, 23), hash);
      std::array<i32, 256> c{};
      Format::challenge<1>(c.data(), seed);
      Format::add_columns(part<64>(z, 0), trapdoor->s1, c.data());
      Format::add_columns(part<64>(z, 1), trapdoor->s2, c.data());
    }
    keys.expect(edge < (1 << 17) - 78 ? Status::ok : Status::invalid_signature,
                test::join(seed, test::model::packed({z.begin(), z.end()}, 18)));
  }
}

TEST_CASE("a GPV target with a field of q or more comes from the next stream") {
  fv::Seed seed{};
  fv::IntegerArray<1152> h{};
  for (u32 i = 0; *std::ranges::max_element(h) < 16'777'213; ++i) {
    fv::write_number<4>(seed.data(), i);
    fv::expand_target<24, false>(h, seed, 0);
  }
  fv::GpvFormat<1152>::hash_to_target(h, seed);
  CHECK(std::ranges::equal(h, test::model::target(test::join(seed), 1152, 24, 1)));
}

TEST_CASE("a linear system is solved exactly, and a singular one is refused") {
  namespace fv = rf::detail::freivalds;
  constexpr std::size_t n = 32;
  using Solution = fv::RationalSolution<n, 120>;
  test::Seeded random;
  for (int trial = 0; trial < 20; ++trial) {
    fv::IntegerMatrix<n, n> matrix{};
    fv::IntegerArray<n> target{};
    for (auto& entry : matrix.entries) entry = static_cast<int>(random() % 9) - 4;
    for (auto& entry : target) entry = static_cast<int>(random() % 65535) - 32767;
    for (std::size_t i = 0; i < 8 && trial % 2 == 1; ++i) {
      std::fill_n(matrix[i].begin(), 3, 0);  // so that rows must be exchanged
    }
    const auto solution = std::make_unique<Solution>();
    REQUIRE(solution->find(matrix, target, {{}, 1}));
    Solution::Integer sum;
    Solution::Integer term;
    for (std::size_t i = 0; i < n; ++i) {
      mpz_mul_si(sum, solution->denominator, -target[i]);
      for (std::size_t j = 0; j < n; ++j) {
        mpz_mul_si(term, solution->numerators[j], matrix[i][j]);
        mpz_add(sum, sum, term);
      }
      REQUIRE(mpz_get_d(sum) == 0);
    }
    mpz_set(sum, solution->denominator);
    for (const auto& numerator : solution->numerators) mpz_gcd(sum, sum, numerator);
    CHECK((mpz_get_d(sum) == 1 && mpz_get_d(solution->denominator) > 0));
    std::ranges::copy(matrix[3], matrix[20].begin());
    CHECK(!std::make_unique<Solution>()->find(matrix, target, {{}, 1}));
  }
}

TEST_CASE("the integer Gaussian has the right weights at any centre") {
  test::Dice dice;
  constexpr int samples = 100'000;
  for (const double centre : {0.0, -7.3, 1e6 + 0.5}) {
    std::map<double, int> counts;
    for (int i = 0; i < samples; ++i) ++counts[fv::integer_gaussian(centre, 1.5, dice.coins)];
    for (int offset = -8; offset <= 8; ++offset) {
      const double z = std::floor(centre) + offset;
      const double expected = samples * std::exp(-(z - centre) * (z - centre) / 4.5) /
                              std::sqrt(4.5 * std::numbers::pi);
      CHECK(std::abs(counts[z] - expected) < 4.5 * std::sqrt(expected) + 1);
    }
  }
}

TEST_CASE("GPV signatures are spherical only with both the perturbation and Klein's sampler") {
  const Keys<rf::Gpv<64>> keys;
  const auto trapdoor = test::trapdoor_of(keys.sk);
  const auto span = std::make_unique<fv::Basis<320>>();  // of the columns of [R; I], to begin with
  for (size_t j = 0; j < 320; ++j) {
    for (size_t i = 0; i < 128 && j < 192; ++i) span->vectors[j * 320 + i] = trapdoor->r[i][j];
    span->vectors[j * 320 + (j + 128) % 320] = 1;
  }
  REQUIRE(span->orthogonalise(0, 100, {{}, 1}));
  const auto measure = [&](int samples, const std::function<void(fv::IntegerArray<320>&)>& sample) {
    return test::deviations<320>(samples, 15'000, std::span(span->directions).first(192 * 320),
                                 sample);
  };
  test::Seeded random;
  const auto whole = measure(3000, [&](auto& s) {
    Buffer signature;
    REQUIRE(rf::Gpv<64>::sign(signature, "message", keys.sk, random) == Status::ok);
    rf::detail::unpack_integers<21, true>(s, &signature[40]);
  });
  CHECK(std::max<double>({whole.mean, whole.covariance, whole.trapdoor}) < 5.5);

  test::Dice dice;
  const auto klein = fv::klein(1.5 * std::sqrt(65'537.0), dice.coins);
  const auto without = [&](const auto& perturb, const auto& round) {
    return measure(1000,
                   [&](auto& s) {
                     fv::IntegerArray<64> h{};
                     fv::draw_uniform<8'388'606>(h, dice.coins);
                     perturb(s);
                     trapdoor->add_preimage(s, h, round);
                   })
        .trapdoor;
  };
  const auto perturb = [&](auto& p) { trapdoor->perturb(p, dice.coins); };
  const auto spherical = [&](auto& p) {  // as long, but blind to the trapdoor
    for (i32& value : p) value = static_cast<i32>(fv::integer_gaussian(0, 13'700, dice.coins));
  };
  CHECK(without(perturb, klein) < 5.5);
  CHECK(without([](auto&) {}, klein) > 15);
  CHECK(without(spherical, klein) > 7);
  CHECK(without(perturb, fv::nearest_plane) > 15);
}

TEST_CASE("co-cyclic signatures are spherical only with Klein's sampler") {
  const Keys<rf::Cocyclic<64>> keys;
  const auto trapdoor = test::trapdoor_of(keys.sk);
  test::Seeded random;
  const double sigma = test::sigma_within(316, 36, 64);
  const auto whole = test::deviations<64>(3000, sigma, trapdoor->basis.directions, [&](auto& s) {
    Buffer signature;
    REQUIRE(rf::Cocyclic<64>::sign(signature, "message", keys.sk, random) == Status::ok);
    rf::detail::unpack_integers<13, true>(s, &signature[40]);
  });
  CHECK(std::max<double>({whole.mean, whole.covariance, whole.trapdoor}) < 5.5);

  // The nearest plane is judged by its own mean variance, so that only its shape can fail it.
  test::Dice dice;
  double variance = 0;
  for (const double length : trapdoor->basis.lengths) variance += length * length / 12 / 64;
  const auto bare =
      test::deviations<64>(3000, std::sqrt(variance), trapdoor->basis.directions, [&](auto& s) {
        fv::draw_uniform<32'767>(s, dice.coins);
        trapdoor->shorten(s, fv::nearest_plane);
      });
  CHECK(bare.trapdoor > 15);
}

}  // namespace signatures_test
