// The invalid signatures that NIST's vectors lack.
#include "compiled/ml_dsa.hpp"
#include "support/forger.hpp"
#include "support/schemes.hpp"

namespace ml_dsa_forgery_test {

#define SET_TEST(name) TEMPLATE_TEST_CASE_SIG(name, "", ((int Name), Name), 44, 65, 87)

template <int Name>
struct Fixture : test::KeyPair<compiled::MlDsa<Name>> {
  static constexpr auto set = rf::detail::ml_dsa::parameter_set<Name>();

  /// All three levels must agree.
  Status verify(rf::Bytes signature) const {
    const Status status = compiled::MlDsa<Name>::verify(signature, rf::ExternalMu(mu), this->pk);
    REQUIRE(compiled::CheckedMlDsa<Name>::verify(signature, rf::ExternalMu(mu), this->pk) ==
            status);
    REQUIRE(compiled::HardenedMlDsa<Name>::verify(signature, rf::ExternalMu(mu), this->pk) ==
            status);
    return status;
  }

  test::Buffer mu = test::Seeded().bytes(64);
  test::Forger<Name> forger{this->pk, this->sk, mu};
};

/// An engine that loses the challenge, as if one instruction had been skipped: anyone can then
/// forge.
struct DropsChallenge : rf::NTT<rf::MlDsaRing> {
  static void forward(Spectrum& out, const Poly& f) {
    const bool is_challenge =
        std::ranges::all_of(f, [](auto c) { return std::abs(c.centered()) <= 1; });
    NTT::forward(out, is_challenge ? Poly{} : f);
  }
};

SET_TEST("ML-DSA refuses z at its bound and accepts one less") {
  Fixture<Name> f;
  constexpr int bound = Fixture<Name>::set.gamma1 - Fixture<Name>::set.beta;
  for (const int sign : {1, -1}) {
    CHECK(f.verify(f.forger.with_first_z(sign * (bound - 1))) == Status::ok);
    CHECK(f.verify(f.forger.with_first_z(sign * bound)) == Status::invalid_signature);
  }
}

SET_TEST("a forgery that passes without the term c·t1·2^d is refused") {
  Fixture<Name> f;
  const auto forged = f.forger.for_factor(0);
  CHECK(f.verify(forged) == Status::invalid_signature);
  CHECK(f.verify(f.forger.for_factor(1)) == Status::invalid_signature);
  const rf::ExternalMu mu(f.mu);
  CHECK(rf::MlDsa<Name, DropsChallenge>::verify(forged, mu, f.pk) == Status::ok);
  CHECK(rf::MlDsa<Name, rf::CheckedNTT<DropsChallenge>>::verify(forged, mu, f.pk) ==
        Status::fault_detected);
}

SET_TEST("ML-DSA refuses every edit of a signature's hints") {
  Fixture<Name> f;
  constexpr std::size_t omega = Fixture<Name>::set.omega;
  constexpr std::size_t k = Fixture<Name>::set.k;
  auto valid = f.forger.with_first_z(0);
  while (valid.back() == omega || valid[valid.size() - k] < 2) valid = f.forger.with_first_z(0);
  REQUIRE(f.verify(valid) == Status::ok);
  const auto edited = [&](auto edit) {
    auto signature = valid;
    edit(std::span(signature).last(omega + k).first(omega), std::span(signature).last(k));
    return f.verify(signature);
  };
  CHECK(edited([](auto positions, auto counts) {  // the same hints, one of them twice
          std::shift_right(positions.begin(), positions.end(), 1);
          for (auto& count : counts) ++count;
        }) == Status::malformed_hint);
  CHECK(edited([](auto positions, auto) { std::swap(positions[0], positions[1]); }) ==
        Status::malformed_hint);
  CHECK(edited([](auto, auto counts) { counts[1] = 1; }) == Status::malformed_hint);
  CHECK(edited([](auto, auto counts) { counts.back() = omega + 1; }) == Status::malformed_hint);
  CHECK(edited([](auto, auto counts) { counts[0] = 255; }) == Status::malformed_hint);
  CHECK(edited([](auto positions, auto) { positions.back() = 1; }) == Status::malformed_hint);
  CHECK(edited([](auto positions, auto counts) { positions[--counts.back()] = 0; }) ==
        Status::invalid_signature);
}

SET_TEST("ML-DSA refuses a change in any byte of a signature") {
  Fixture<Name> f;
  const auto valid = f.forger.with_first_z(0);
  for (std::size_t i = 0; i < valid.size(); i += test::rounds(5, 1)) {
    auto signature = valid;
    signature[i] ^= static_cast<std::uint8_t>(1U << (i % 8));
    REQUIRE(f.verify(signature) != Status::ok);
  }
}

}  // namespace ml_dsa_forgery_test
