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
  u32 value = 0;  ///< what that register held
};

/// A call: where it starts, its arguments, and what RAM holds.
struct Call {
  u32 entry;
  std::vector<u32> arguments;
  Buffer ram = Buffer(ram_size);

  void put(u32 address, std::span<const std::uint8_t> bytes) {
    std::ranges::copy(bytes, ram.begin() + (address - ram_start));
  }
};

/// One machine runs the call without a fault. At each instruction, a second one takes a copy of its
/// state, applies a fault and runs to the end.
class Injector {
 public:
  /// Whether to try a fault.
  using Filter = std::function<bool(const Fault&)>;
  /// Sees the worker after a faulted run, and whether the call returned.
  using Judge = std::function<void(const Fault&, bool returned)>;

  explicit Injector(Image& image);

  /// Runs the call with no fault, on the worker. Says whether it returned.
  bool run_clean(const Call& call);
  /// For each instruction address of the call, its first and its last step.
  std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> first_and_last(const Call& call);
  void inject(const Call& call, bool with_flips, const Filter& filter, const Judge& judge);

  Machine guide;
  Machine worker;

 private:
  /// Calls `visit` with the step and address of each instruction, and the address at which the
  /// guide stands. Those differ within an IT block, which Unicorn can only run whole.
  void walk(const Call& call, std::function<void(std::uint64_t, u32, u32)> visit);
  bool run_faulted(const Fault& fault, u32 start, const Machine::Registers& registers);
  static bool start(Machine& machine, const Call& call);

  Image& image_;
  std::function<void(std::uint64_t, u32, u32)> visit_;
  std::uint64_t step_ = 0;
  std::pair<u32, u32> it_block_;
  std::uint64_t block_budget_ = 0;
};

}  // namespace faults
