#include "results.hpp"

#include <chrono>
#include <map>
#include <numeric>

#include "faults/schedule.hpp"

namespace faults {
namespace {

Plan plan_for(const CallRow& row, const Options& options) {
  // A control needs enough faults to slip, whatever the share.
  const bool is_control = row.demand == CallRow::must_slip;
  Plan plan = row.plan.scaled(!is_control          ? options.share
                              : row.attack.empty() ? std::max(options.share, 0.05)
                                                   : 1);
  const auto left_out = [&](Kind kind) {
    return !is_control && !options.kind.empty() &&
           options.kind != kinds.at(static_cast<std::size_t>(kind));
  };
  if (left_out(Kind::edge_skip)) plan.edges = 0;
  if (left_out(Kind::random_skip)) {
    plan.skips = 0;
    plan.middles = 0;
  }
  if (left_out(Kind::register_flip)) plan.register_flips = 0;
  if (left_out(Kind::memory_flip)) plan.memory_flips = 0;
  if (left_out(Kind::waiting_flip)) plan.waiting = 0;
  plan.shortcuts = !options.exact;
  plan.seed = options.seed;
  plan.replay = options.replay;
  plan.stop_at_slip |= options.first_slip;
  return plan;
}

/// The faults after which the status or an output depends on whether shortcuts are taken.
std::string disagreements(Rig& rig, WholeCall target, Plan plan, Findings& findings) {
  std::array<std::map<std::string, std::pair<u32, Buffer>>, 2> ends;
  const auto run = [&](bool shortcuts) {
    target.watch = [&](const Fault& fault, Machine& machine) {
      auto& [status, outputs] = ends.at(shortcuts ? 1 : 0)[replay_of(fault)];
      status = target.status_in(machine);
      for (const Region output : target.outputs) {
        std::ranges::copy(output_of(machine, output), std::back_inserter(outputs));
      }
    };
    plan.shortcuts = shortcuts;
    return attack_whole_call(rig.image, target, plan);
  };
  run(false);
  findings = run(true);
  // Shortcuts take fewer blocks, so a slow run may end with them and count as hung without.
  target.patience *= 100;
  for (const auto& end : ends[1]) {
    plan.replay = end.first;
    if (!ends[0].contains(plan.replay)) run(false);
  }
  std::map<std::string, std::pair<u32, Buffer>> odd;
  std::ranges::set_symmetric_difference(ends[0], ends[1], std::inserter(odd, odd.end()));
  return odd.empty() ? "" : "the shortcuts change what comes of " + odd.begin()->first;
}

std::string name_of(const CallResult& result) { return result.row->name() + ", " + result.level; }

void print_counts(const std::vector<CallResult>& results) {
  fmt::print("\nSimulated faults in whole calls.\n\n");
  fmt::print("| {:88} | Instructions | {}\n", "Call", outcome_heads());
  fmt::print("| {:-<88} | -----------: | {}\n", "", outcome_rule());
  const auto print = [](const std::string& name, const std::string& steps, const Findings& found) {
    fmt::print("| {:88} | {:>12} | {}\n", name, steps, outcome_cells(found.totals()));
  };
  Findings total;
  for (const CallResult& result : results) {
    print(name_of(result), std::to_string(result.findings.steps), result.findings);
    if (result.row->demand != CallRow::must_hold || !result.row->attack.empty()) continue;
    for (std::size_t kind = 0; kind < total.counts.size(); ++kind) {
      std::ranges::transform(total.counts[kind], result.findings.counts[kind],
                             total.counts[kind].begin(), std::plus{});
    }
  }
  print("All hardened calls, without the attacks", "", total);
}

void print_shares(const std::vector<CallResult>& results) {
  std::map<std::string, std::map<std::string, std::string>> shares;
  for (const auto& [row, level, findings, error] : results) {
    const std::uint64_t skips = findings.count(Kind::random_skip);
    const bool is_control = row->demand == CallRow::must_slip || row->demand == CallRow::may_slip;
    if (!is_control || !row->attack.empty() || skips == 0) continue;
    shares[fmt::format("{}: {}, {}", row->subject.name, row->call, level)][row->subject.level] =
        fmt::format("{}% of {}",
                    (100 * findings.count(Kind::random_skip, Outcome::slipped) + skips / 2) / skips,
                    skips);
  }
  if (shares.empty()) return;
  fmt::print("\n| {:40} | {:>12} | {:>12} |\n", "Random skips that slip", "checked", "plain");
  fmt::print("| {:-<40} | -----------: | -----------: |\n", "");
  for (auto& [name, share] : shares) {
    fmt::print("| {:40} | {:>12} | {:>12} |\n", name, share["checked"], share["plain"]);
  }
}

/// One slip for each instruction that has any, or one for each kind of flip in memory.
void print_slips(std::FILE* to, const CallResult& result, std::size_t most) {
  std::map<std::string, std::size_t> seen;
  const auto key = [](const Slip& slip) {
    return slip.fault.memory ? fmt::format("{:#x}", *slip.fault.memory / 32)
                             : fmt::format("{} {}", slip.fault.address, slip.fault.reg);
  };
  for (const Slip& slip : result.findings.slips) ++seen[key(slip)];
  for (const Slip& slip : result.findings.slips) {
    const std::size_t count = std::exchange(seen[key(slip)], 0);
    if (count == 0) continue;
    if (most-- == 0) return fmt::print(to, "  and others, which a larger --show lists\n");
    fmt::print(to, "  {}{}\n", count > 1 ? fmt::format("{} like ", count) : "", slip.text());
  }
}

}  // namespace

bool is_chosen(const CallRow& row, const Options& options) {
  if (!options.row.empty() && options.row != row.name()) return false;
  const bool quick_control = row.subject.level == "checked" && options.level == "-O2" &&
                             (row.attack.empty() || row.subject.name.starts_with("masked"));
  const bool in_main = row.subject.main && (row.subject.level == "hardened" || quick_control);
  if (options.main_sets && !in_main) return false;
  return (row.name() + ", " + options.level).find(options.only) != std::string::npos;
}

CallResult run_row(const CallRow& row, const Options& options) {
  const auto began = std::chrono::steady_clock::now();
  CallResult result{&row, options.level};
  Findings& findings = result.findings;
  try {
    Rig rig(options.build + "/whole_" + row.subject.image, row.subject.c_prefix);
    const Plan plan = plan_for(row, options);
    if (row.demand == CallRow::must_agree) {
      result.error = disagreements(rig, row.target(rig), plan, findings);
    } else {
      findings = attack_whole_call(rig.image, row.target(rig), plan);
    }
  } catch (const std::runtime_error& error) {
    result.error = error.what();
    return result;
  }
  if (row.demand == CallRow::must_hold && !findings.slips.empty()) {
    result.error = fmt::format("{} slipped", findings.slips.size());
  } else if (row.demand == CallRow::must_slip && findings.slips.empty() && options.replay.empty()) {
    result.error = "the control did not slip";
  }
  std::uint64_t runs = 0;
  for (const auto& kind : findings.counts) runs += std::reduce(kind.begin(), kind.end());
  fmt::print(stderr, "{}: {} runs in {:.1f} s, {} slipped\n", name_of(result), runs,
             std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(),
             findings.slips.size());
  if (row.demand == CallRow::must_hold) print_slips(stderr, result, 3);
  return result;
}

bool report(const std::vector<CallResult>& results, const Options& options) {
  print_counts(results);
  print_shares(results);
  bool well = true;
  for (const CallResult& result : results) {
    const bool failed = !result.error.empty();
    well &= !failed;
    if (failed) fmt::print("\nFAILED: {}: {}\n", name_of(result), result.error);
    if (result.findings.slips.empty() || result.row->demand == CallRow::must_agree) continue;
    if (!failed && result.row->attack.empty() && options.replay.empty()) continue;
    if (!failed) fmt::print("\nAs it must, a control slipped: {}\n", name_of(result));
    print_slips(stdout, result, options.show);
  }
  return well;
}

}  // namespace faults
