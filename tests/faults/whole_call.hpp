// Single faults at any moment of a whole call, judged by the promise of the hardened schemes: the
// right result, or a failure whose outputs are wiped or right, or a crash.
#pragma once

#include <ringfence/core/require_ok.h>

#include "trace.hpp"

namespace faults {

struct WholeCall {
  Call call;
  /// Where the 32-bit status is after the call, if not in r0.
  std::optional<u32> status_at{};
  u32 ok = RINGFENCE_OK;
  /// A run counts as hung after twice as many basic blocks as the clean one has, times this.
  u32 patience = 1;

  /// Each is right if it has the bytes that it has without a fault, and wiped if it has zeros.
  Regions outputs{};
  /// Messages, ciphertexts and the like, which count from their first read.
  Regions inputs{};
  /// Keys, which count from before the call, in RAM or in flash.
  Regions keys{};
  /// What else the library works in, beside its stack.
  Regions scratch{};
  /// The code of the caller, if the entry is not the library's.
  Regions callers{};
  /// The code of the random source. What it calls belongs to it.
  Regions sources{};
  /// Arguments of the library, beside those of `call` and the addresses of the regions above.
  std::vector<u32> arguments{};

  /// Whether outputs that differ, and came with `ok`, are right too.
  std::function<bool(Machine&)> also_right{};
  /// If set, only what this accepts is a slip. It is asked whenever the promise is broken.
  std::function<bool(const Fault&, Machine&, u32 status)> attack{};
  /// If set, faults fall only where this accepts the names of the functions on the call path,
  /// outermost first and joined by " > ".
  std::function<bool(const std::string& path)> aim{};
  /// Sees the end of each run that returned.
  std::function<void(const Fault&, Machine&)> watch{};

  u32 status_in(Machine& machine) const;
};

/// How many faults of each kind to try.
struct Plan {
  double edges = 1;    ///< the share of the first and last executions of each address on each path
  double middles = 0;  ///< the share of the executions between those, counted as random skips
  std::size_t skips = 20'000;
  std::size_t register_flips = 20'000;
  std::size_t memory_flips = 20'000;
  /// The share of the bytes of the keys, and of the tables that the call reads, that lose a bit.
  double waiting = 1;
  std::uint64_t seed = 1;
  bool stop_at_slip = false;
  /// Without them every instruction is emulated, which is slow and must give the same outcomes.
  bool shortcuts = true;
  /// If not empty, the `replay` of a slip: the only fault to try.
  std::string replay{};

  /// A share of each count, rounded up.
  Plan scaled(double share) const;
};

enum class Kind : std::uint8_t { edge_skip, random_skip, register_flip, memory_flip, waiting_flip };
enum class Outcome : std::uint8_t { detected, harmless, crashed, unseeable, escaped, slipped };
inline constexpr std::array outcome_names{"Detected",  "Harmless", "Crashed",
                                          "Unseeable", "Escaped",  "Slipped"};
using Counts = std::array<std::uint64_t, outcome_names.size()>;

/// The outcomes' part of a line in a table: their names, the rule below those, or a row.
std::string outcome_heads();
std::string outcome_rule();
std::string outcome_cells(const Counts& counts);

struct Slip {
  Kind kind;
  Fault fault;
  std::string replay;  ///< such as skip:1200, r4:1200:31 or 0x20001000:1200:7
  std::string place;   ///< the address, the instruction and its function
  std::string path;
  std::string result;  ///< what was wrong

  /// All of that in two lines.
  std::string text() const;
};

struct Findings {
  std::uint64_t count(Kind kind, Outcome outcome) const;
  std::uint64_t count(Kind kind) const;
  std::uint64_t count(Outcome outcome) const;
  /// Over all kinds.
  Counts totals() const;

  std::uint64_t steps = 0;         ///< of the call without a fault
  u32 status = 0;                  ///< likewise
  std::array<Counts, 5> counts{};  ///< by kind
  std::vector<Slip> slips;
};

/// Leaves in `call` the RAM and the registers that `earlier` ends with, and `ok` in the registers
/// that a function must preserve. Gives the r0 of `earlier`. Put the call's own inputs afterwards.
u32 follow(Call& call, const Call& earlier, const Image& image, Machine& machine,
           u32 ok = RINGFENCE_OK);

/// Throws if the call does not return without a fault. `prepare` may add hooks to each machine.
Findings attack_whole_call(Image& image, const WholeCall& target, const Plan& plan,
                           const std::function<void(Machine&)>& prepare = {});

}  // namespace faults
