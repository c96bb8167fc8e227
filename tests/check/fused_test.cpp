// Fused products, and simulated faults in their spectra.
#include "support/rings.hpp"

namespace fused_test {

template <int Bits, std::size_t N = 1024>
using Largest = rf::Negacyclic<N, rf::largest_ntt_prime(N, Bits)>;
using InBlocks = Largest<47, 2048>;
template <int Bits>
using Smallest =
    rf::Cyclic<1024, rf::smallest_ntt_prime(1024, rf::Shape::cyclic, 1ULL << (Bits - 1))>;

/// The result replaces each operand in turn.
template <class Ring>
void require_checked_products() {
  static_assert(rf::detail::multiplies_fused<Ring> == rf::detail::has_vectors);
  using Poly = typename Ring::Poly;
  test::require_products<Poly>([](Poly& h, const Poly& f, const Poly& g) {
    using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
    Poly other = g;
    h = f;
    const std::array statuses{Checked::multiply(h, h, g), Checked::multiply(other, f, other)};
    if (std::ranges::count(statuses, Status::ok) != 2) throw std::runtime_error("a false alarm");
    if (h != other) throw std::runtime_error("the result depends on where it is written");
  });
}

BACKEND_TEST("checked fused products equal NTL's in each kind of lane") {
  require_checked_products<Largest<30>>();
  require_checked_products<Largest<31>>();
  require_checked_products<InBlocks>();
  require_checked_products<Largest<51>>();
  require_checked_products<Largest<62>>();
#ifdef EXHAUSTIVE
  test::for_each<15, 16, 25, 26, 29, 30, 31, 32, 33, 47, 48, 49, 50, 51, 52, 61, 62>([]<int Bits> {
    require_checked_products<Smallest<Bits>>();
    require_checked_products<Largest<Bits>>();
  });
#endif
}

enum class Fault { none, in_f, in_g, opposite, f_once_seen, g_once_seen, out_of_range, unseen };

/// Whether the check of f·g passes, with a fault at entry `at` of the spectra.
template <class Ring>
bool passes(const typename Ring::Poly& f, const typename Ring::Poly& g, Fault fault,
            std::size_t at) {
  using namespace rf::detail;
  using Word = FusedWord<Ring::q>;
  typename Ring::Poly h;
  std::array<Word, Ring::n> f_hat{};
  std::array<Word, Ring::n> g_hat{};
  std::array<rf::Checksum<Ring>, 4> sums;
  auto& [predicted, actual, of_f, of_g] = sums;
  of_f.compute(f);
  of_g.compute(g);
  WatchedProduct<Ring, Auto>::predict(predicted, of_f, of_g, [&](auto isa, auto& watch) {
    const auto faulty = [&](auto spectra, std::size_t start, std::size_t count) {
      const auto strikes = [&](auto... kinds) {
        return at - start < count && ((fault == kinds) || ...);
      };
      if (strikes(Fault::in_f, Fault::opposite)) ++f_hat[at];
      if (strikes(Fault::in_g, Fault::opposite)) --g_hat[at];
      if (strikes(Fault::out_of_range)) {
        const rf::Zq<Ring::q> residue = f_hat[at];
        f_hat[at] = static_cast<Word>(residue.value() + 2 * Ring::q);
      }
      if (!strikes(Fault::unseen)) watch(spectra, start, count);
      if (strikes(Fault::f_once_seen)) ++f_hat[at];
      if (strikes(Fault::g_once_seen)) ++g_hat[at];
    };
    fused_product<Ring>(isa, h.data(), f_hat.data(), g_hat.data(), f.data(), g.data(), faulty);
  });
  actual.template compute<Auto, true>(h);
  return mismatch(predicted, actual) == 0;
}

template <class Ring>
void require_faults_caught() {
  INFO("q = " << Ring::q);
  test::Seeded random;
  const auto f = random.poly<typename Ring::Poly>();
  const auto g = random.poly<typename Ring::Poly>();
  REQUIRE(passes<Ring>(f, g, Fault::none, 0));
  for (int fault = 1; fault <= static_cast<int>(Fault::unseen); ++fault) {
    std::size_t slips = 0;
    for (std::size_t at = 0; at < Ring::n; at += test::sanitized ? 97 : test::rounds(7, 1)) {
      slips += passes<Ring>(f, g, static_cast<Fault>(fault), at);
    }
    INFO("fault " << fault);
    CHECK(slips == 0);
  }
}

BACKEND_TEST("a fault in either spectrum of a fused product is caught, before and after its sum") {
  require_faults_caught<Largest<31>>();
  require_faults_caught<InBlocks>();
}

BACKEND_TEST("a fused product refuses a carried operand that has changed, and wipes its result") {
  using Checked = rf::CheckedNTT<rf::NTT<InBlocks>>;
  auto f = Checked::carry(test::Seeded().poly<Checked::Poly>());
  Checked::CarriedPoly h;
  REQUIRE(Checked::multiply(h, f, f) == Status::ok);
  CHECK(Checked::verify(h) == Status::ok);
  f.value[1000] += 1;
  CHECK(Checked::multiply(h, f, f) == Status::fault_detected);
  CHECK(h.value == Checked::Poly{});
}

}  // namespace fused_test
