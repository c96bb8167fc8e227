// A verification accepts only if every test that it lists was made, and passed, and none besides.
#include <ringfence/compose/policies/verifying.hpp>

#include "support/test.hpp"

namespace verifying_test {

using namespace rf::detail::compose;
using Ntt = rf::NTT<rf::MlDsaRing>;
using Plain = VerifyingOps<Ntt, rf::memory::Low>;
using Checked = VerifyingOps<rf::CheckedNTT<Ntt>, rf::memory::Low>;

TEMPLATE_TEST_CASE("a verification that leaves out a test rejects", "", Plain, Checked) {
  rf::detail::ByteArray<512> bytes{};
  const auto outcome = [&](auto conclude) {
    return decide<TestType>([&](auto& ops) {
      const auto fields = packed_vector<rf::detail::Verbatim<8>, 2>(bytes);
      const auto z = ops.decode(norm_below<100>(fields));
      const auto z_hat = ops.ntt(z);
      conclude(ops, z.is_small);
    });
  };
  const auto in_full = [](auto& ops, auto is_small) {
    ops.accept_if(is_small, ops.equal(std::size_t{1}, std::size_t{1}));
  };
  CHECK(outcome(in_full) == Status::ok);

  const auto rejects = [&](auto conclude) {
    return outcome(conclude) == Status::invalid_signature;
  };
  CHECK(rejects([](auto& ops, auto is_small) {
    ops.accept_if(is_small, ops.equal(std::size_t{1}, std::size_t{2}));
  }));
  CHECK(rejects([](auto& /*ops*/, auto /*is_small*/) {}));
  CHECK(rejects([](auto& ops, auto is_small) { ops.accept_if(is_small, Tested<1>{}); }));
  CHECK(rejects([](auto& ops, auto /*is_small*/) {
    ops.accept_if(ops.equal(std::size_t{1}, std::size_t{1}));
  }));
  bytes.back() = 100;
  CHECK(rejects(in_full));
}

TEST_CASE("a tested vector that changes before it is transformed is a fault") {
  rf::detail::ByteArray<512> bytes{};
  const Status status = decide<Checked>([&](auto& ops) {
    const auto fields = packed_vector<rf::detail::Verbatim<8>, 2>(bytes);
    const auto z = ops.decode(norm_below<100>(fields));
    bytes.back() = 100;
    const auto z_hat = ops.ntt(z);
    ops.accept_if(z.is_small);
  });
  CHECK(status == Status::fault_detected);
}

TEST_CASE("the findings of a verification, if wiped, accept nothing") {
  Findings found;
  rf::wipe(found);
  CHECK(found.verdict() == Status::invalid_signature);
}

}  // namespace verifying_test
