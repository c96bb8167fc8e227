#include "schedule.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstdio>
#include <random>
#include <set>

namespace faults {
namespace {

/// A function's name without its types.
std::string bare(const std::string& name) {
  std::string text;
  int depth = 0;
  for (const char c : name) {
    depth += c == '(' || c == '[' ? 1 : 0;
    if (depth == 0) text += c;
    depth -= c == ')' || c == ']' ? 1 : 0;
    if (text.ends_with(" const")) text.resize(text.size() - 6);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text.substr(text.rfind(' ') + 1);
}

class Scheduler {
 public:
  Scheduler(Image& image, const WholeCall& target, const Trace& trace)
      : image_(image), target_(target), trace_(trace) {
    // Sites are in the order of their first steps, so most are in the function of the one before.
    const Trace::Site* before = nullptr;
    for (const Trace::Site& site : trace.sites) {
      const bool follows = before != nullptr && before->path == site.path &&
                           before->address + before->instruction->size == site.address;
      aimed_.push_back(!target.aim ||
                       (follows ? aimed_.back() : target.aim(path_of(image, trace, site))));
      before = &site;
    }
    for (u32 step = 0; step < trace.steps.size(); ++step) {
      if (aimed_[trace.steps[step]]) moments_.push_back(step);
    }
    if (moments_.empty())
      throw std::runtime_error("no instruction is on the path that is aimed at");
  }

  Scheduler& seeded(std::uint64_t seed) {
    random_.seed(seed);
    return *this;
  }

  void skip_edges(double share) {
    for (std::size_t i = 0; i < trace_.sites.size(); ++i) {
      const Trace::Site& site = trace_.sites[i];
      if (!aimed_[i]) continue;
      if (chance(share)) add(Kind::edge_skip, site.first);
      if (site.last != site.first && chance(share)) add(Kind::edge_skip, site.last);
    }
  }

  void skip_at_random(std::size_t count, double middles) {
    for (const u32 step : middles > 0 ? std::span(moments_) : std::span<u32>()) {
      const Trace::Site& site = trace_.at(step);
      if (step != site.first && step != site.last && chance(middles)) add(Kind::random_skip, step);
    }
    while (count-- > 0) add(Kind::random_skip, moment());
  }

  /// Half of the flips are in a register that the next instruction reads, and half in any live one.
  void flip_registers(std::size_t count) {
    std::vector<u32> moments(count);
    std::ranges::generate(moments, [&] { return moment(); });
    std::ranges::sort(moments);
    std::uint64_t live = 1 | 1 << stack_pointer;
    for (auto step = static_cast<u32>(trace_.steps.size()); !moments.empty() && step-- > 0;) {
      const std::uint64_t read = trace_.at(step).instruction->needs;
      if (!trace_.at(step).conditional) live &= ~trace_.at(step).instruction->writes;
      live |= read | 1 << stack_pointer;
      for (; !moments.empty() && moments.back() == step; moments.pop_back()) {
        std::uint64_t choice = read != 0 && chance(0.5) ? read : live;
        for (u32 n = below(static_cast<u32>(std::popcount(choice))); n > 0; --n) {
          choice &= choice - 1;
        }
        Fault& fault = add(Kind::register_flip, step).fault;
        fault.reg = std::countr_zero(choice);
        // The stack pointer has no bits 0 and 1.
        fault.bit = static_cast<int>(fault.reg == stack_pointer ? 2 + below(30) : below(32));
      }
    }
  }

  /// Half of the flips are in the live stack, and the other regions have equal parts of the rest.
  void flip_memory(std::size_t count) {
    Regions regions;
    for (const auto* some : {&target_.outputs, &target_.inputs, &target_.keys, &target_.scratch}) {
      std::ranges::copy_if(*some, std::back_inserter(regions),
                           [](const Region& region) { return region.size > 0; });
    }
    while (count-- > 0) {
      u32 step = moment();
      while (trace_.at(step).conditional) --step;
      Scheduled& flip = add(Kind::memory_flip, step);
      flip.fault.bit = static_cast<int>(below(8));
      if (regions.empty() || chance(0.5)) {
        flip.depth = static_cast<u32>(random_());
      } else {
        const Region& region = regions[below(regions.size())];
        flip.fault.memory = region.start + below(region.size);
      }
    }
  }

  void flip_waiting(double share) {
    if (share <= 0) return;
    std::set<u32> bytes = table_bytes();
    for (const Region& key : target_.keys) {
      for (u32 i = 0; i < key.size; ++i) bytes.insert(key.start + i);
    }
    for (const u32 address : bytes) {
      if (!chance(share)) continue;
      Fault& fault = add(Kind::waiting_flip, 0).fault;
      fault.memory = address;
      fault.bit = static_cast<int>(below(8));
    }
  }

  void replay(const std::string& text) {
    u32 address = 0;
    u32 step = 0;
    u32 reg = 0;
    u32 bit = 0;
    // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the text is written back
    const Kind kind = std::sscanf(text.c_str(), "skip:%u", &step) == 1 ? Kind::random_skip
                      : std::sscanf(text.c_str(), "r%u:%u:%u", &reg, &step, &bit) == 3
                          ? Kind::register_flip
                          : Kind::memory_flip;
    if (kind == Kind::memory_flip) std::sscanf(text.c_str(), "%x:%u:%u", &address, &step, &bit);
    // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
    if (step >= trace_.steps.size()) throw std::runtime_error("the call ends before " + text);
    Fault& fault = add(kind, step).fault;
    fault.bit = static_cast<int>(bit % (kind == Kind::memory_flip ? 8 : 32));
    if (kind == Kind::register_flip) fault.reg = static_cast<int>(reg % 48);
    if (kind == Kind::memory_flip) fault.memory = address;
    if (replay_of(fault) != text) {
      throw std::runtime_error(text + " is no fault: write skip:STEP, rN:STEP:BIT or " +
                               "0xADDRESS:STEP:BIT, as the report of a slip does");
    }
  }

  std::vector<Scheduled> faults;

 private:
  /// What the call reads of the flash, but for the constants that lie within functions.
  std::set<u32> table_bytes() const {
    std::set<u32> bytes;
    for (const Trace::Access& access : trace_.accesses) {
      if (!offset_in(image_.flash_regions, access.address)) continue;
      for (u32 i = 0; i < access.size; ++i) bytes.insert(access.address + i);
    }
    for (const auto& [name, symbol] : image_.symbols()) {
      if (!symbol.is_function) continue;
      bytes.erase(bytes.lower_bound(symbol.address),
                  bytes.lower_bound(symbol.address + symbol.size));
    }
    return bytes;
  }

  Scheduled& add(Kind kind, u32 step) {
    return faults.emplace_back(Scheduled{kind, {step, trace_.at(step).address}});
  }
  // The standard's distributions differ from one library to the next.
  u32 below(std::size_t bound) { return static_cast<u32>(random_() % bound); }
  bool chance(double share) { return static_cast<double>(random_() >> 11) * 0x1p-53 < share; }
  u32 moment() { return moments_[below(moments_.size())]; }

  Image& image_;
  const WholeCall& target_;
  const Trace& trace_;
  std::mt19937_64 random_;
  std::vector<bool> aimed_;
  std::vector<u32> moments_;
};

}  // namespace

std::vector<Scheduled> schedule(Image& image, const WholeCall& target, const Trace& trace,
                                const Plan& plan) {
  Scheduler scheduler(image, target, trace);
  if (plan.replay.empty()) {
    // The faults of one kind do not depend on how many there are of another.
    scheduler.seeded(5 * plan.seed).skip_edges(plan.edges);
    scheduler.seeded(5 * plan.seed + 1).skip_at_random(plan.skips, plan.middles);
    scheduler.seeded(5 * plan.seed + 2).flip_registers(plan.register_flips);
    scheduler.seeded(5 * plan.seed + 3).flip_memory(plan.memory_flips);
    scheduler.seeded(5 * plan.seed + 4).flip_waiting(plan.waiting);
  } else {
    scheduler.replay(plan.replay);
  }
  std::ranges::stable_sort(scheduler.faults, {}, [](const auto& one) { return one.fault.step; });
  return std::move(scheduler.faults);
}

std::string path_of(Image& image, const Trace& trace, const Trace::Site& site) {
  std::string text;
  for (const u32 address : trace.route(site)) {
    text += text.empty() ? "" : " > ";
    text += bare(image.function_at(address));
  }
  return text;
}

std::string replay_of(const Fault& fault) {
  if (fault.memory) return fmt::format("{:#x}:{}:{}", *fault.memory, fault.step, fault.bit);
  if (fault.reg >= 0) return fmt::format("r{}:{}:{}", fault.reg, fault.step, fault.bit);
  return fmt::format("skip:{}", fault.step);
}

}  // namespace faults
