#include "exclusions.hpp"

#include <ranges>

namespace faults {
namespace {

bool touches(const Trace::Access& access, u32 address) {
  return address - access.address < access.size;
}

/// The accesses before a step, the latest first.
auto accesses_before(const Trace& trace, std::uint64_t step) {
  return trace.accesses | std::views::reverse | std::views::drop(trace.accesses_from(step).size());
}

}  // namespace

Exclusions::Exclusions(const WholeCall& target, const Trace& trace)
    : target_(target), trace_(trace), arguments_(target.arguments) {
  std::ranges::copy(target.call.arguments, std::back_inserter(arguments_));
  for (const auto* regions : {&target.outputs, &target.inputs, &target.keys}) {
    for (const Region& region : *regions) arguments_.push_back(region.start);
  }
}

bool Exclusions::cover(const Fault& fault) const {
  const auto step = static_cast<u32>(fault.step);
  if (fault.memory) return hits_unread_byte(fault);
  return in_source(step) || is_callers(step) || hits_argument(fault) ||
         hits_answer_of_source(fault);
}

bool Exclusions::after_last_check(const Fault& fault, std::span<const u32> wrong) const {
  return wrong.size() == 1 && wrong[0] == fault.memory &&
         std::ranges::none_of(trace_.accesses_from(fault.step),
                              [&](const auto& access) { return touches(access, wrong[0]); });
}

bool Exclusions::hits_way_back(const Fault& fault) const {
  // A call takes two or four bytes, and the address after it has its lowest bit set.
  const auto is_return_address = [&](u32 word) {
    return std::ranges::any_of(trace_.route(trace_.at(fault.step)),
                               [&](u32 call) { return word == call + 3 || word == call + 5; });
  };
  if (!fault.memory) {
    return fault.reg == stack_pointer ||
           (fault.reg == link_register && is_return_address(fault.value));
  }
  for (const auto& access : accesses_before(trace_, fault.step)) {
    if (touches(access, *fault.memory)) return is_return_address(access.value);
  }
  return false;
}

bool Exclusions::in_source(u32 step) const {
  return std::ranges::any_of(trace_.route(trace_.at(step)),
                             [&](u32 address) { return any_contains(target_.sources, address); });
}

bool Exclusions::is_callers(u32 step) const {
  return any_contains(target_.callers, trace_.at(step).address);
}

/// Whether the library has neither stored this argument nor used it as an address.
bool Exclusions::is_uncopied_argument(u32 value, u32 step) const {
  u32 opened = step;
  while (opened > 0 && step - opened < Trace::opening && !is_callers(opened - 1)) --opened;
  if (step - opened == Trace::opening || std::ranges::count(arguments_, value) == 0) return false;
  for (const Trace::Access& access : trace_.accesses_from(opened)) {
    if (access.step >= step) break;
    if (access.address == value || (access.store && access.value == value)) return false;
  }
  return true;
}

/// A flip of a register that holds such an argument, or a skip of what brings it there.
bool Exclusions::hits_argument(const Fault& fault) const {
  const auto step = static_cast<u32>(fault.step);
  if (fault.reg >= 0) return is_uncopied_argument(fault.value, step);
  const auto after = trace_.registers.find(step + 1);
  if (after == trace_.registers.end()) return false;
  return std::ranges::any_of(std::views::iota(0U, 15U), [&](u32 reg) {
    return (trace_.at(step).instruction->writes >> reg & 1) != 0 &&
           is_uncopied_argument(after->second[reg], step + 1);
  });
}

/// A flip of r0, between the return of the source and the first instruction that reads it.
bool Exclusions::hits_answer_of_source(const Fault& fault) const {
  if (fault.reg != 0) return false;
  for (auto step = static_cast<u32>(fault.step); step-- > 0;) {
    if (in_source(step)) return true;
    const Instruction& instruction = *trace_.at(step).instruction;
    if (((instruction.needs | instruction.writes) & 1) != 0) break;
  }
  return false;
}

/// A byte that the library has not yet read: of an input, of an argument on the stack, or one that
/// the source or the caller wrote last.
bool Exclusions::hits_unread_byte(const Fault& fault) const {
  const u32 address = fault.memory.value_or(0);
  for (const auto& access : accesses_before(trace_, fault.step)) {
    if (!touches(access, address)) continue;
    if (!in_source(access.step) && !is_callers(access.step)) return false;
    if (access.store) return true;
  }
  return any_contains(target_.inputs, address) || target_.call.stacked().holds(address);
}

}  // namespace faults
