// What a scheme relies on: a value checks and wipes itself, and a lazy factor is as good as a held
// one.
#include <ringfence/compose/policies/ring.hpp>

#include "support/test.hpp"

namespace values_test {

using namespace rf::detail::compose;
using rf::detail::ByteArray;
using rf::detail::Verbatim;
using Ring = rf::MlKemRing;
using Poly = Ring::Poly;
using Ntt = rf::NTT<Ring>;
using Plain = RingOps<Ntt, rf::memory::Fast>;
using Checked = RingOps<rf::CheckedNTT<Ntt>, rf::memory::Fast>;

const ByteArray<32> seed{1, 2, 3};
constexpr HashFunction<rf::detail::shake256_kind, 64> shake;

/// Two polynomials, as they are and packed.
struct Sample {
  explicit Sample(std::uint64_t which) {
    test::Seeded random(which);
    for (Poly& f : values) f = random.poly<Poly>();
    REQUIRE(rf::pack(bytes, values) == Status::ok);
  }
  auto fields() const { return packed_vector<Verbatim<12>, 2>(bytes); }

  rf::PolyVector<Poly, 2> values;
  ByteArray<768> bytes;
};

void damage(const auto& x) {
  const_cast<std::uint8_t&>(reinterpret_cast<const std::uint8_t*>(&tracked(x).value)[10]) ^= 1;
}

/// `scenario(ops, fault)` calls `fault` on one value. Only the checked policy may notice.
void require_noticed(auto scenario) {
  CHECK(run<Checked>([&](auto& ops) { scenario(ops, [](const auto& /*x*/) {}); }) == Status::ok);
  const auto faulty = [&](auto& ops) { scenario(ops, [](const auto& x) { damage(x); }); };
  CHECK(run<Checked>(faulty) == Status::fault_detected);
  CHECK(run<Plain>(faulty) == Status::ok);
}

TEST_CASE("a value that changes is noticed when its scope ends, with no word from the scheme") {
  const Sample f(1);
  require_noticed([&](auto& ops, auto fault) { fault(ops.decode(f.fields()[0])); });
  require_noticed([&](auto& ops, auto fault) { fault(ops.ntt(f.fields())[1]); });
  require_noticed(
      [&](auto& ops, auto fault) { fault(ops.cache(UniformMatrix<2, 2, 12>{seed})[1][0]); });
  require_noticed([&]<class Ops>(Ops& ops, auto fault) {
    StoredVector<typename Ops::Transformed, 2> stored;
    ops.store(stored, ntt_of(f.fields()));
    const auto borrowed = ops.open(stored);
    fault(stored[1]);
  });
}

TEST_CASE("a temporary that changes before it is added is noticed in the sum") {
  const Sample f(1);
  require_noticed([&](auto& ops, auto fault) {
    auto sum = ops.decode(f.fields()[0]);
    auto term = ops.decode(f.fields()[1]);
    fault(term);
    sum -= std::move(term);
  });
}

/// Makes a value in memory that outlives it, and says whether a part of it is zero afterwards.
bool ends_wiped(auto make, auto part) {
  using Made = decltype(make());
  rf::detail::Uninitialized<Made> memory;
  const Made* made = new (&memory) Made(make());
  const rf::Bytes bytes = part(*made);
  REQUIRE(!test::all_zero(bytes));
  made->~Made();
  rf::detail::touch(&memory);
  return test::all_zero(bytes);
}

TEST_CASE("a value wipes itself") {
  const Sample f(1);
  const auto bytes_of = [](const auto& x) {
    return rf::Bytes(reinterpret_cast<const std::uint8_t*>(&tracked(x)), sizeof(tracked(x)));
  };
  Checked ops;
  CHECK(ends_wiped([&] { return ops.decode(f.fields()[0]); }, bytes_of));
  CHECK(ends_wiped([&] { return ops.ntt(f.fields()); }, [&](auto& v) { return bytes_of(v[1]); }));
  CHECK(ends_wiped([&] { return ops.hash(shake, seed); }, [](auto& h) { return h.view(); }));
  CHECK(ends_wiped([&] { return ops.sample(sampled<Verbatim<4>>(streams<2, 1>(seed, 0))); },
                   [](auto& noise) { return noise[1].bytes; }));
  CHECK(!ends_wiped([] { return seed; }, [](auto& bare) { return rf::Bytes(bare); }));
}

TEMPLATE_TEST_CASE("sums of products agree, whether their factors are held or lazy", "", Plain,
                   Checked) {
  const Sample a(1);
  const Sample b(2);
  const Poly sum = rf::dot(a.values, b.values);
  const Poly last = a.values[0] * b.values[1];
  const Status status = run<TestType>([&](auto& ops) {
    const auto is = [](const auto& x, const Poly& expected) {
      return x.tracked().value == expected;
    };
    const auto a_hat = ops.ntt(a.fields());
    const auto b_hat = ops.ntt(b.fields());
    ByteArray<768> a_bytes;
    ops.write(packed_vector<Verbatim<12>, 2>(a_bytes), a_hat);
    const auto lazy_a = in_ntt_domain(packed_vector<Verbatim<12>, 2>(a_bytes));
    const auto test = [&](const auto& left, const auto& right) {
      CHECK(is(ops.inverse_ntt(dot(left, right)), sum));
      CHECK(is(ops.inverse_ntt(ops.multiply(dot(left, right))), sum));
      CHECK(is(ops.inverse_ntt(product(a_hat[0], right[1])), last));
      CHECK(is(ops.inverse_ntt(dot(left, right) + product(a_hat[0], ntt_of(b.fields())[1])),
               sum + last));
    };
    test(a_hat, b_hat);
    test(a_hat, ntt_of(b.fields()));
    test(lazy_a, b_hat);
    test(lazy_a, ntt_of(b.fields()));
  });
  CHECK(status == Status::ok);
}

BACKEND_TEST("a hash that is never read writes nothing after its scope") {
  Plain ops;
  const test::Buffer long_input(1000);
  const rf::Bytes input = long_input;
  using Unread = decltype(ops.start_hash(shake, input));
  rf::detail::Uninitialized<Unread> memory;
  const Unread* unread = new (&memory) Unread(ops.start_hash(shake, input));
  const auto short_hash = ops.hash(shake, seed);  // which takes the other through one block
  unread->~Unread();
  rf::wipe_bytes(&memory, sizeof memory);

  ByteArray<64> expected;
  rf::Shake256::hash(expected, test::join(input, input));
  CHECK(std::ranges::equal(ops.hash(shake, input, input).view(), expected));
  CHECK(test::all_zero(rf::Bytes(reinterpret_cast<std::uint8_t*>(&memory), sizeof memory)));
}

BACKEND_TEST("the hash of an output is that of all its parts, in whatever order they are written") {
  const Sample f(1);
  for (const std::size_t first : {0U, 1U}) {
    Plain ops;
    ByteArray<32 + 768> output{};
    const auto [head, tail] = split<32, 768>(output);
    const auto hash = ops.hash_when_written(shake, output);
    ops.begin_output(head, seed);
    for (const std::size_t i : {first, 1 - first}) {
      ops.write(packed_vector<Verbatim<12>, 2>(tail)[i], ops.decode(f.fields()[i]));
      const auto other = ops.hash(shake, f.bytes);  // which the first may run beside
    }
    ByteArray<64> expected;
    rf::Shake256::hash(expected, test::join(seed, f.bytes));
    CHECK(std::ranges::equal(hash.view(), expected));
  }
}

TEST_CASE("a matrix that changes is noticed in each row that was read") {
  for (std::size_t row = 0; row < 3; ++row) {
    require_noticed([&](auto& ops, auto fault) {
      const auto matrix = ops.cache(UniformMatrix<3, 3, 12>{seed});
      fault(matrix[row][2]);
      (void)matrix[2];
    });
  }
}

BACKEND_TEST("noise in turn has the nonces that are asked for, in any order") {
  Plain ops;
  auto masks = ops.sample_in_turn(sampled<Verbatim<8>>(streams<3, 2>(seed, 0)));
  for (const std::size_t first : {0U, 3U, 6U, 0U, 300U, 303U}) {
    const ByteArray<2> nonce{static_cast<std::uint8_t>(first + 2),
                             static_cast<std::uint8_t>((first + 2) >> 8)};
    ByteArray<256> expected;
    rf::Shake256::hash(expected, test::join(seed, nonce));
    CHECK(std::ranges::equal(masks.at(first)[2].bytes, expected));
  }
}

TEST_CASE("a call keeps its first failure, draws nothing after it, and puts a fault before it") {
  const Sample f(1);
  test::Replay empty({});
  const auto fail_twice = [&](auto& ops) {
    ByteArray<32> unfilled{};
    ops.require(false, Status::wrong_length);
    ops.draw(unfilled, empty);
    test::Seeded working;
    ops.draw(unfilled, working);
    CHECK(ops.failed());
    ByteArray<32> next{};
    ByteArray<32> first{};
    CHECK((working.fill(next) && test::Seeded().fill(first) && next == first));
  };
  CHECK(run<Plain>(fail_twice) == Status::wrong_length);
  CHECK(run<Checked>(fail_twice) == Status::wrong_length);
  CHECK(run<Checked>([&](auto& ops) {
          const auto x = ops.decode(f.fields()[0]);
          damage(x);
          ops.require_of_key(norm_below<2>(x));
        }) == Status::fault_detected);
  CHECK(run<Checked>([](auto& /*ops*/) {}) == Status::fault_detected);
}

}  // namespace values_test
