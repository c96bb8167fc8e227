// Simulated faults inside a transform, and in the tables of the engine and of the check.
#include <sys/mman.h>
#include <unistd.h>

#include "support/textbook.hpp"

namespace faults_test {

#define RING_TEST(name) TEMPLATE_TEST_CASE(name, "", rf::MlKemRing, rf::MlDsaRing, rf::NttruRing)

/// Runs both transforms of the textbook engine under a fault, and counts the results.
template <class Ring, std::size_t Points = 1>
struct Campaign {
  using Engine = test::Textbook<Ring>;
  using Checked = rf::CheckedNTT<Engine, Points>;

  explicit Campaign(const typename Ring::Poly& input) : f(input) { rf::NTT<Ring>::forward(s, f); }
  ~Campaign() {
    Engine::between_layers = nullptr;
    Engine::at_node = nullptr;
  }

  void run() {
    rf::Spectrum<Ring> spectrum;
    typename Ring::Poly poly;
    const Status forward = Checked::forward(spectrum, f);
    count(forward, spectrum, s);
    const Status inverse = Checked::inverse(poly, s);
    count(inverse, poly, f);
  }

  template <class T>
  void count(Status status, const T& result, const T& right) {
    if (status == Status::ok) {
      ++(result == right ? harmless : slipped);
    } else {
      ++(status == Status::fault_detected && result == T{} ? detected : slipped);
    }
  }

  typename Ring::Poly f;
  rf::Spectrum<Ring> s;
  std::size_t detected = 0;
  std::size_t harmless = 0;
  std::size_t slipped = 0;
};

template <class Poly>
Poly binomial(test::Seeded& random) {
  Poly f;
  for (auto& c : f) c = std::popcount(random() % 4) - std::popcount(random() % 4);
  return f;
}

/// Zeroes read-only memory for as long as it lives.
class Zeroed {
 public:
  template <class Table>
  explicit Zeroed(const Table& table)
      : bytes_(reinterpret_cast<std::uint8_t*>(const_cast<Table*>(rf::detail::opaque(&table))),
               sizeof table),
        saved_(bytes_.begin(), bytes_.end()) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(bytes_.data()) %
                               static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    REQUIRE(mprotect(bytes_.data() - offset, offset + bytes_.size(),
                     PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    rf::wipe(bytes_);
  }
  ~Zeroed() { std::ranges::copy(saved_, bytes_.begin()); }

 private:
  rf::MutableBytes bytes_;
  test::Buffer saved_;
};

RING_TEST("a fault in any coefficient at any layer is caught") {
  test::Seeded random;
  for (std::size_t round = 0; round < test::rounds(1, 20); ++round) {
    Campaign<TestType> campaign(random.poly<typename TestType::Poly>());
    for (std::size_t layer = 0; layer <= TestType::layers; ++layer) {
      for (std::size_t i = 0; i < TestType::n; ++i) {
        test::Textbook<TestType>::between_layers = [&](std::size_t done, auto& values) {
          if (done == layer) values[i] += 1 + random() % (TestType::q - 1);
        };
        campaign.run();
      }
    }
    REQUIRE(campaign.detected == 2 * (TestType::layers + 1) * TestType::n);
  }
}

TEST_CASE("the trinomial first layer's shared intermediate values have a weight") {
  // A fault in ζ·hi moves the two children by δ and -δ. One in A - B does so on the way back.
  using Ring = rf::NttruRing;
  Campaign<Ring> campaign(test::Seeded().poly<Ring::Poly>());
  for (const std::size_t layer : {std::size_t{1}, Ring::layers - 1}) {
    for (std::size_t i = 0; i < Ring::n / 2; ++i) {
      test::Textbook<Ring>::between_layers = [&](std::size_t done, auto& values) {
        if (done != layer) return;
        values[i] += 1;
        values[i + Ring::n / 2] -= 1;
      };
      campaign.run();
    }
  }
  CHECK(campaign.detected == 2 * Ring::n);
}

RING_TEST("a zeroed twiddle and a loop cut short are caught") {
  // These spread, so one point would miss about one in q. Two points miss none here.
  test::Seeded random;
  for (std::size_t round = 0; round < test::rounds(2, 200); ++round) {
    using Poly = typename TestType::Poly;
    Campaign<TestType, 2> campaign(round % 2 == 0 ? binomial<Poly>(random) : random.poly<Poly>());
    for (std::size_t node = 2; node < 2 * TestType::leaves; ++node) {
      test::Textbook<TestType>::at_node = [&](std::size_t layer, std::size_t j, auto& twiddle,
                                              std::size_t& count) {
        if ((std::size_t{1} << layer) + j != node / 2) return;
        if (node % 2 == 0) twiddle = 0;
        if (node % 2 == 1) count = random() % count;
      };
      campaign.run();
    }
    REQUIRE(campaign.slipped == 0);
    REQUIRE(campaign.detected > 100 * campaign.harmless);
  }
}

RING_TEST("there is no false alarm") {
  using Checked = rf::CheckedNTT<rf::NTT<TestType>>;
  using Poly = typename TestType::Poly;
  test::Seeded random;
  std::size_t alarms = 0;
  for (std::size_t round = 0; round < test::rounds(3000, 1'000'000); ++round) {
    Poly f = round % 2 == 0 ? random.poly<Poly>() : binomial<Poly>(random);
    if (round % 100 == 0) f = {};
    alarms += Checked::multiply(f, f, random.poly<Poly>()) != Status::ok;
  }
  CHECK(alarms == 0);
}

using FusedRing = rf::Negacyclic<1024, 8380417>;

TEMPLATE_TEST_CASE("zeroed tables, the engine's or the check's, are caught", "", rf::MlKemRing,
                   rf::MlDsaRing, rf::NttruRing, FusedRing) {
  using namespace rf::detail;
  using Ring = TestType;
  using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
  using Model = portable::Lanes<Ring::q>::Model;
  const auto f = test::Seeded().poly<typename Ring::Poly>();
  typename Ring::Poly h;
  rf::Spectrum<Ring> s;
  rf::Spectrum<Ring> t;
  REQUIRE(Checked::forward(s, f) == Status::ok);

  SECTION("the twiddles") {
    const Zeroed forward(constant_table<Twiddles<Ring, Model, false>>);
    const Zeroed inverse(constant_table<Twiddles<Ring, Model, true>>);
    CHECK(Checked::forward(t, f) == Status::fault_detected);
    CHECK(Checked::inverse(h, s) == Status::fault_detected);
    CHECK(Checked::multiply(h, f, f) == Status::fault_detected);
  }
  SECTION("the leaves' constants") {
    const Zeroed gamma(constant_table<LeafConstants<Ring, Model>>);
    CHECK((Checked::pointwise(t, s, s) == Status::fault_detected) == (Ring::leaf_degree > 1));
  }
  SECTION("every table of the check, so that all sums agree on zero") {
    std::vector<std::unique_ptr<Zeroed>> tables;
    test::for_each<Weighing::coefficients, Weighing::spectrum, Weighing::wrapped>(
        [&]<Weighing What> {
          test::for_each<std::size_t{1}, Ring::leaf_degree>([&]<std::size_t Repeat> {
            tables.push_back(std::make_unique<Zeroed>(
                constant_table<Weights<Ring, 0, What, Repeat, 0, Repeat == 2>>));
            tables.push_back(
                std::make_unique<Zeroed>(constant_table<Weights<Ring, 0, What, Repeat, 0>>));
            tables.push_back(std::make_unique<Zeroed>(
                constant_table<Weights<Ring, 0, What, Repeat, Model::radix_bits>>));
          });
        });
    CHECK(Checked::carry(f).checksum[0] == 0);
    CHECK(Checked::forward(t, f) == Status::fault_detected);
    CHECK(Checked::inverse(h, s) == Status::fault_detected);
    CHECK(Checked::pointwise(t, s, s) == Status::fault_detected);
    CHECK(Checked::multiply(h, f, f) == Status::fault_detected);
    while (!tables.empty()) tables.pop_back();
  }
  CHECK(Checked::multiply(h, f, f) == Status::ok);
}

}  // namespace faults_test
