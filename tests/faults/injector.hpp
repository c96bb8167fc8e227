// Runs one call of a firmware image again and again, each time with one fault.
#pragma once

#include <algorithm>
#include <optional>

#include "emulator/machine.hpp"

namespace faults {

using namespace emulator;

struct Fault {
  std::uint64_t step;  ///< which executed instruction, from 0
  u32 address;
  int reg = -1;  ///< -1 for a skip, and else the register whose `bit` flips just before
  int bit = 0;
  u32 value = 0;                ///< what that register held
  std::optional<u32> memory{};  ///< if set, `bit` flips in the byte of RAM or flash at this address
};

/// A call: where it starts, its arguments, and what RAM holds.
struct Call {
  u32 entry;
  std::vector<u32> arguments;
  Buffer ram = Buffer(ram_size);
  u32 stack = ram_start + ram_size - 64;  ///< the arguments after the fourth lie from here on
  Machine::Registers stale{};             ///< what the other registers hold
  /// A call that takes more basic blocks than this is taken never to return.
  std::uint64_t most_blocks = 50'000'000;

  Region stacked() const {
    return {stack, 4 * static_cast<u32>(std::max<std::size_t>(arguments.size(), 4) - 4)};
  }
  /// Says whether it returned.
  bool run(const Image& image, Machine& machine) const;

  void put(u32 address, std::span<const std::uint8_t> bytes) {
    std::ranges::copy(bytes, ram.begin() + (address - ram_start));
  }
};

/// Runs a call without a fault, one instruction at a time.
class Walker {
 public:
  /// Sees the step and address of each instruction, and the address at which the guide stands.
  /// Those differ within an IT block, which Unicorn can only run whole.
  using Visit = std::function<void(std::uint64_t step, u32 address, u32 position)>;

  explicit Walker(Image& image);

  void walk(const Call& call, Visit visit);
  /// For each instruction address of the call, its first and its last step.
  std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> first_and_last(const Call& call);

  Machine guide;

 protected:
  Image& image_;

 private:
  const Instruction& instruction(u32 address);

  Visit visit_;
  std::uint64_t step_ = 0;
  std::pair<u32, u32> it_block_;
  std::vector<std::pair<u32, const Instruction*>> recent_{1 << 15};
};

/// One machine runs the call without a fault. At each instruction, a second one takes a copy of its
/// state, applies a fault and runs to the end.
class Injector : public Walker {
 public:
  /// Whether to try a fault.
  using Filter = std::function<bool(const Fault&)>;
  /// Sees the worker after a faulted run, and whether the call returned.
  using Judge = std::function<void(const Fault&, bool returned)>;

  explicit Injector(Image& image) : Walker(image), worker(image) {}

  /// Runs the call with no fault, on the worker. Says whether it returned.
  bool run_clean(const Call& call);
  void inject(const Call& call, bool with_flips, const Filter& filter, const Judge& judge);
  /// During a walk, with the guide's position and registers. Says whether the call returned.
  bool run_faulted(const Fault& fault, u32 position, const Machine::Registers& registers);

  Machine worker;
  /// After so many basic blocks a faulted run counts as hung. `run_clean` sets it.
  std::uint64_t block_budget = 0;
};

}  // namespace faults
