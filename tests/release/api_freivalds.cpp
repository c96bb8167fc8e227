#include <ringfence/freivalds.hpp>

#include "expect.hpp"

namespace {

static_assert(rf::Gpv<1152>::signature_size == 15160 && rf::Gpv<64>::PublicKey::size > 0);
static_assert(rf::Cocyclic<1280>::PublicKey::size == 1190400 &&
              rf::Cocyclic<64>::signature_size > 0);
static_assert(rf::FreivaldsVerifier<rf::FiatShamir<1088>>::error_bits == 180);
static_assert(rf::Status::unknown_version != rf::Status::ok);

void signatures() {
  using Sig = rf::FiatShamir<64>;
  using Moduli = rf::moduli::ModQ<6>;
  using Verifier = rf::FreivaldsVerifier<Sig, Moduli>;
  rf::SystemRandom random;
  Sig::PublicKey pk;
  Sig::SecretKey sk;
  const rf::KeyProgressCallback progress = [](const rf::KeyProgress& now) {
    EXPECT(now.attempt >= 1 && now.done <= now.total && !std::string_view(now.stage).empty());
  };
  EXPECT_OK(Sig::generate(pk, sk, random, progress));
  Sig::PublicKey again;
  EXPECT_OK(rf::first_failure(again.load(pk.bytes()), sk.load(sk.bytes(), progress)));
  EXPECT(again == pk && pk.is_set() && sk.is_set() && sk.bytes().size() == Sig::SecretKey::size);

  Sig::Signature signature;
  Sig::Signature extended;
  EXPECT_OK(Sig::sign(signature, "message", sk, random));
  EXPECT_OK(Sig::verify(signature, "message", pk));
  EXPECT_OK(Sig::extend(extended, signature, "message", pk));
  EXPECT_OK(Sig::extend<Moduli>(extended, signature, "message", pk));
  EXPECT(extended.size() == Verifier::signature_size &&
         std::string_view(Sig::name).ends_with("<64>"));

  Verifier verifier;
  Verifier loaded;
  EXPECT_OK(
      rf::first_failure(verifier.compress(pk, random), verifier.compress(pk.bytes(), random)));
  rf::Bytes rest = pk.bytes();
  const auto read = [&rest](rf::MutableBytes room) {
    const std::size_t count = std::min(room.size(), rest.size());
    std::ranges::copy(rest.first(count), room.begin());
    rest = rest.subspan(count);
    return count;
  };
  EXPECT_OK(verifier.compress_stream(read, random));
  EXPECT_OK(loaded.load(verifier.bytes()));
  EXPECT_OK(loaded.verify(extended, "message"));
  EXPECT(loaded.key_digest() == pk.digest() && loaded.bytes().size() == Verifier::size);
  loaded.wipe();
  pk.wipe();
  sk.wipe();
  EXPECT(!loaded.is_set() && !pk.is_set() && !sk.is_set());
}

constexpr rf::LinearRelation relation{.name = "mine",
                                      .rows = 1,
                                      .columns = 2,
                                      .q = 97,
                                      .entry_bits = 6,
                                      .input_bound = 10,
                                      .target_bound = 96,
                                      .quotient_bound = 13};

template <class Moduli>
void own_relation() {
  using Verifier = rf::LinearVerifier<relation, Moduli>;
  static_assert(Verifier::quotient_count == 1 && Verifier::digit_bits == 30);
  static_assert(Verifier::error_bits > 128);
  Verifier verifier;
  EXPECT_OK(verifier.start(rf::SystemRandom()));
  EXPECT_OK(verifier.add(0, 0, std::array{40}));
  EXPECT_OK(verifier.add_digits(0, 1, std::array{30}));
  EXPECT_OK(verifier.finish(typename Verifier::Tag{7}));
  EXPECT_OK(verifier.load(verifier.bytes()));
  EXPECT_OK(verifier.verify(std::array{2, 1}, std::array{13}, std::array{1}));
  EXPECT_OK(verifier.verify(std::array{2, 1}, std::array{13}, std::array<std::int64_t, 1>{1}));
  EXPECT(verifier.tag()[0] == 7);
}

void coprimes() {
  const rf::CoprimeGenerator generator(4);
  rf::SystemRandom random;
  std::array<std::uint64_t, 2> set{};
  EXPECT(generator.primorial() == 210 && generator.totient() == 48 && generator.max_k == 15);
  EXPECT_OK(rf::first_failure(generator.base_cop(set[0], random),
                              generator.mers_cop(set[1], 255, random)));
  EXPECT(set[0] % 2 == 1 && set[1] % 2 == 0);
  EXPECT_OK(generator.coprime_set(set, 100, random));
  EXPECT(rf::redundancy(set) == 0 && rf::coprime_probability(2, 4) < 1);
  rf::CoprimeChoice choice{};
  EXPECT_OK(rf::choose_coprimes(choice, 128, 32));
  EXPECT(choice.bits >= 128 && choice.bits < rf::combination_bits(choice.d, choice.k));
}

}  // namespace

void use_freivalds() {
  signatures();
  own_relation<rf::moduli::SecretPrimes<3>>();
  own_relation<rf::moduli::Coprimes<7, 9>>();
  coprimes();
}
