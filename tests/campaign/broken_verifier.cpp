// A self-test that must fail, for campaign_test.py to skip each of its instructions.
#include <ringfence/schemes/self_test.hpp>

namespace rf = ringfence;

struct AcceptsAll : rf::MlDsa44 {
  static rf::Status verify(const auto&... /*arguments*/) { return rf::Status::ok; }
};

extern "C" rf::Status reset() { return rf::self_test_verification<AcceptsAll>(); }
