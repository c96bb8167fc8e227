// The names that the declarations of the public calls are written in.
#include <ostream>

#include <ringfence/interop/ntl.hpp>
#include <ringfence/masking/masking.hpp>
#include <ringfence/ringfence.hpp>

#include "expect.hpp"

namespace {

using Poly = rf::MlKemRing::Poly;

static_assert(rf::ExtendedIntegral<short> && !rf::ExtendedIntegral<double>);
static_assert(rf::ResidueSource<rf::Zq<17>, 17> && !rf::ResidueSource<rf::Zq<19>, 17>);
static_assert(rf::OfResidues<rf::PolyVector<Poly, 2>> && !rf::OfResidues<rf::Zq<17>>);
static_assert(rf::OutputStream<std::ostream> && !rf::OutputStream<int>);
static_assert(rf::NtlPolynomial<NTL::zz_pX> && !rf::NtlPolynomial<Poly>);

struct Hashing {
  using Keccak = rf::Keccak<rf::backend::Portable>;
};
static_assert(std::same_as<rf::InheritKeccak<Hashing>::Keccak, Hashing::Keccak>);

template <class Isa>
const char* name_of(rf::backend::UpTo<Isa> backend) {
  return backend.name();
}

bool is_composite(rf::AnyInteger number) { return !rf::is_prime(number); }

// A program's own functions on keys keep their meaning: the schemes' are not found beside them.
template <class Key, std::size_t Size>
constexpr bool decrypt(rf::SharedSecret& /*secret*/, const Key& /*sk*/,
                       const std::array<std::uint8_t, Size>& /*ciphertext*/) {
  return true;
}
template <class Kem>
constexpr bool finds_its_own =
    requires(rf::SharedSecret secret, typename Kem::SecretKey sk, typename Kem::Ciphertext c) {
      { decrypt(secret, sk, c) } -> std::same_as<bool>;
    };
static_assert(finds_its_own<rf::Nttru> && finds_its_own<rf::masked::Nttru> &&
              finds_its_own<rf::MlKem768> && finds_its_own<rf::FoKem<rf::MlwrP3>>);

}  // namespace

int main() {
  EXPECT(is_composite(3327) && !is_composite(std::uint16_t{3329}));
  EXPECT(rf::most_layers(rf::Shape::negacyclic, 256, 3329) == 7);
  EXPECT(rf::most_layers(rf::Shape::negacyclic, std::uint64_t{1} << 63, 3329) == 7);
  EXPECT(std::string_view(name_of(rf::backend::Portable{})) == "Portable");

  using Words = std::array<std::uint32_t, 2>;
  rf::SeededRandom random("masks");
  rf::masked::Masks masks(random);
  rf::masked::Boolean<Words> shares(rf::masked::Unset{});
  rf::masked::mask(shares, Words{1, 2}, masks);
  Words opened{};
  EXPECT_OK(rf::masked::unmask(opened, shares, masks));
  EXPECT(opened == Words{1, 2});
}
