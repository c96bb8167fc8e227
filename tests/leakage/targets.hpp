// What is tested, and what its two classes of traces are.
#pragma once

#include <functional>

#include "recorder.hpp"

namespace leakage {

struct Target {
  enum class Kind { gadget, decapsulation, planted };

  std::string name;
  Kind kind;
  std::string image;
  /// Records one trace of the fixed class or of the random one. Both have the same public inputs.
  std::function<void(Recorder&, bool fixed)> trace;
  /// Where a leak must be found with masks on.
  ByModel<bool> leaks{};
};

std::vector<Target> all_targets();

/// Checks that the recorder refuses traces which do not line up.
void require_refusal_of_branches(const std::string& folder);

}  // namespace leakage
