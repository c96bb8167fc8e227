#include "whole_call.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include <ringfence/core/bytes.hpp>

#include "exclusions.hpp"
#include "fast_forward.hpp"
#include "schedule.hpp"

namespace faults {
namespace {

/// Compares the end of a faulted run with that of the clean one.
class Referee {
 public:
  Referee(const Image& image, const WholeCall& target, const Trace& trace, Machine& clean)
      : status(target.status_in(clean)),
        image_(image),
        target_(target),
        exclusions_(target, trace),
        last_block_(clean.last_block) {
    for (const Region& output : target.outputs) {
      const auto bytes = clean.memory(output.start, output.size);
      right_.emplace_back(bytes.begin(), bytes.end());
    }
  }

  /// For a slip, also says what was wrong.
  Outcome judge(const Fault& fault, Machine& machine, std::string& result) const {
    const u32 given = target_.status_in(machine);
    const bool ok = given == target_.ok;
    const bool accepted = ok && status != target_.ok;
    const std::vector<u32> wrong = wrong_bytes(machine, !ok);
    if (wrong.empty() && !accepted) return given == status ? Outcome::harmless : Outcome::detected;
    if (!accepted && exclusions_.after_last_check(fault, wrong)) return Outcome::unseeable;
    if (ok && !accepted && target_.also_right && target_.also_right(machine)) {
      return Outcome::harmless;
    }
    if (exclusions_.cover(fault)) return Outcome::unseeable;
    if (!ok && has_escaped(fault, machine)) return Outcome::escaped;
    if (target_.attack && !target_.attack(fault, machine, given)) {
      return ok ? Outcome::harmless : Outcome::detected;
    }
    result = accepted ? fmt::format("ok in place of {:#x}", status)
             : ok     ? fmt::format("ok, with wrong bytes from {:#x}", wrong[0])
                      : fmt::format("{:#x}, with bytes from {:#x} not wiped", given, wrong[0]);
    return Outcome::slipped;
  }

  const u32 status;

 private:
  /// Whether a flip of the stack pointer or of a return address led an inner function to return
  /// from the whole call. No instruction of the library runs after that.
  bool has_escaped(const Fault& fault, const Machine& machine) const {
    return exclusions_.hits_way_back(fault) &&
           image_.function_at(machine.last_block) != image_.function_at(last_block_);
  }

  /// The first few addresses at which an output is not right, nor wiped if that is allowed.
  std::vector<u32> wrong_bytes(Machine& machine, bool may_be_wiped) const {
    std::vector<u32> wrong;
    for (std::size_t i = 0; i < right_.size(); ++i) {
      const Region& output = target_.outputs[i];
      const auto bytes = machine.memory(output.start, output.size);
      if (std::ranges::equal(bytes, right_[i])) continue;
      const auto differences = [&](auto expected) {
        std::vector<u32> found;
        for (u32 at = 0; at < output.size && found.size() < 2; ++at) {
          if (bytes[at] != expected(at)) found.push_back(output.start + at);
        }
        return found;
      };
      auto found = differences([&](u32 at) { return right_[i][at]; });
      if (may_be_wiped) {
        auto left = differences([](u32) { return 0; });
        if (left.size() <= found.size()) found = std::move(left);
      }
      wrong.insert(wrong.end(), found.begin(), found.end());
    }
    return wrong;
  }

  const Image& image_;
  const WholeCall& target_;
  Exclusions exclusions_;
  u32 last_block_;
  std::vector<Buffer> right_;
};

}  // namespace

u32 WholeCall::status_in(Machine& machine) const {
  if (!status_at) return machine.get(0);
  return ringfence::detail::load_as<u32>(machine.memory(*status_at, 4).data());
}

Plan Plan::scaled(double share) const {
  Plan plan = *this;
  plan.edges *= share;
  plan.middles *= share;
  plan.waiting *= share;
  for (std::size_t* count : {&plan.skips, &plan.register_flips, &plan.memory_flips}) {
    *count = static_cast<std::size_t>(std::ceil(static_cast<double>(*count) * share));
  }
  return plan;
}

std::string Slip::text() const {
  constexpr std::array names{"a skip", "a skip", "a register flip", "a memory flip",
                             "a flip while waiting"};
  return fmt::format("{} ({}) at {}: {}\n    path: {}", names.at(static_cast<std::size_t>(kind)),
                     replay, place, result, path);
}

std::uint64_t Findings::count(Kind kind, Outcome outcome) const {
  return counts.at(static_cast<std::size_t>(kind)).at(static_cast<std::size_t>(outcome));
}

std::uint64_t Findings::count(Kind kind) const {
  const auto& row = counts.at(static_cast<std::size_t>(kind));
  return std::reduce(row.begin(), row.end());
}

std::uint64_t Findings::count(Outcome outcome) const {
  return totals().at(static_cast<std::size_t>(outcome));
}

Counts Findings::totals() const {
  Counts sum{};
  for (const Counts& row : counts) std::ranges::transform(sum, row, sum.begin(), std::plus{});
  return sum;
}

std::string outcome_heads() { return fmt::format("{:>9} |", fmt::join(outcome_names, " | ")); }

std::string outcome_rule() {
  return fmt::format("{} |",
                     fmt::join(std::vector<std::string>(outcome_names.size(), "--------:"), " | "));
}

std::string outcome_cells(const Counts& counts) {
  return fmt::format("{:9} |", fmt::join(counts, " | "));
}

u32 follow(Call& call, const Call& earlier, const Image& image, Machine& machine, u32 ok) {
  if (!earlier.run(image, machine))
    throw std::runtime_error("a call did not return without a fault");
  call.ram = machine.ram;
  call.stale = machine.registers();
  std::fill(&call.stale[4], &call.stale[12], ok);
  std::fill(call.stale.end() - 16, call.stale.end(), ok);
  return machine.get(0);
}

Findings attack_whole_call(Image& image, const WholeCall& target, const Plan& plan,
                           const std::function<void(Machine&)>& prepare) {
  Injector injector(image);
  Walker recorder(image);
  for (Machine* machine : {&injector.guide, &injector.worker, &recorder.guide}) {
    if (prepare) prepare(*machine);
  }
  if (!injector.run_clean(target.call)) {
    throw std::runtime_error("the call does not return even without a fault");
  }
  injector.block_budget *= target.patience;
  const Trace trace(image, recorder, target.call, target.callers);
  const Referee referee(image, target, trace, recorder.guide);
  std::vector<Scheduled> faults = schedule(image, target, trace, plan);
  std::optional<FastForward> fast_forward;
  if (plan.shortcuts) fast_forward.emplace(image, target.call, trace, injector.worker);

  Findings findings{trace.steps.size(), referee.status, {}, {}};
  auto next = faults.begin();
  injector.walk(target.call, [&](std::uint64_t step, u32, u32 position) {
    if (next == faults.end()) return injector.guide.stop();
    if (next->fault.step != step) return;
    const Machine::Registers registers = injector.guide.registers();
    for (; next != faults.end() && next->fault.step == step; ++next) {
      auto& [kind, fault, depth] = *next;
      const u32 top = target.call.stacked().end();
      if (depth) fault.memory = top - 1 - *depth % std::max(top - registers[stack_pointer], 1U);
      if (fault.reg >= 0) fault.value = registers.at(static_cast<std::size_t>(fault.reg));
      if (fast_forward) fast_forward->expect(fault);
      std::string result;
      const bool returned = injector.run_faulted(fault, position, registers);
      if (returned && target.watch) target.watch(fault, injector.worker);
      const Outcome outcome =
          returned ? referee.judge(fault, injector.worker, result) : Outcome::crashed;
      ++findings.counts.at(static_cast<std::size_t>(kind)).at(static_cast<std::size_t>(outcome));
      if (outcome != Outcome::slipped) continue;
      const std::string path = path_of(image, trace, trace.at(step));
      const std::string place =
          fmt::format("{:#x} `{}` in {}", fault.address, trace.at(step).instruction->text,
                      path.substr(path.rfind(' ') + 1));
      findings.slips.push_back({kind, fault, replay_of(fault), place, path, result});
      if (plan.stop_at_slip) next = faults.end() - 1;
    }
  });
  return findings;
}

}  // namespace faults
