// Which faults to try on a whole call.
#pragma once

#include "whole_call.hpp"

namespace faults {

struct Scheduled {
  Kind kind;
  Fault fault;
  /// For a flip in the stack, whose extent is known only when its moment comes: picks the byte.
  std::optional<u32> depth{};
};

/// The faults of a plan, in the order of their steps.
std::vector<Scheduled> schedule(Image& image, const WholeCall& target, const Trace& trace,
                                const Plan& plan);

/// The names of the functions that lead to a site, outermost first.
std::string path_of(Image& image, const Trace& trace, const Trace::Site& site);
/// What `Plan::replay` takes.
std::string replay_of(const Fault& fault);

}  // namespace faults
