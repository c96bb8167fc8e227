// All that a call does without a fault: its instructions, their call paths, and its accesses.
#pragma once

#include "injector.hpp"

namespace faults {

inline bool any_contains(const Regions& regions, u32 at) {
  return std::ranges::any_of(regions, [&](const Region& region) { return region.holds(at); });
}

class Trace {
 public:
  /// A call path: the path of the caller, the address of its call, and where that went.
  struct Path {
    u32 parent;
    u32 call;
    u32 callee;
  };
  /// An address on one call path, with the steps of its first and last execution.
  struct Site {
    u32 path;
    u32 address;
    u32 first;
    u32 last;
    const Instruction* instruction;
    bool conditional;  ///< whether it is in an IT block
    u32 successor = 0;
  };
  /// A word or less. One in an IT block has the block's last step.
  struct Access {
    u32 step;
    u32 address;
    u32 value;
    std::uint8_t size;
    bool store;
  };
  /// One execution of a function, from its first step to the step after its return.
  struct Frame {
    u32 begin;
    u32 end;
  };

  /// For so many steps after the start, or after an instruction of `callers`, registers are kept.
  static constexpr u32 opening = 256;

  /// Runs the call on `walker`, which is good for no other run afterwards.
  Trace(Image& image, Walker& walker, const Call& call, const Regions& callers);

  const Site& at(std::uint64_t step) const { return sites[steps[step]]; }
  /// The accesses of step `step` and all later ones.
  std::span<const Access> accesses_from(std::uint64_t step) const;
  /// The addresses of the calls that lead to a site, outermost first, and then its own.
  std::vector<u32> route(const Site& site) const;

  std::vector<Path> paths;  ///< the first is the entry's own
  std::vector<Site> sites;
  std::vector<u32> steps;  ///< indices of sites
  std::vector<Access> accesses;
  std::vector<Frame> frames;
  /// The registers before some steps: the openings, and the bounds of frames.
  std::unordered_map<u32, Machine::Registers> registers;
};

}  // namespace faults
