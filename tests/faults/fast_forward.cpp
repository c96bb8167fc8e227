#include "fast_forward.hpp"

#include <bit>
#include <cstring>
#include <set>
#include <utility>

#include <ringfence/core/bytes.hpp>

namespace faults {
namespace {

using ringfence::detail::load_as;

constexpr u32 shortest_frame = 100;  // a shorter one is quicker to emulate
constexpr int most_tries = 12;
constexpr std::uint64_t stack_bit = 1 << stack_pointer;
constexpr std::uint64_t flags_bit = 1 << 15;

template <class Action>
void for_each_register(std::uint64_t mask, Action action) {
  for (; mask != 0; mask &= mask - 1) action(static_cast<std::size_t>(std::countr_zero(mask)));
}

}  // namespace

/// Each access to the emulator's registers is slow.
class FastForward::LazyRegisters {
 public:
  explicit LazyRegisters(Machine& machine) : machine_(machine) {}

  bool agree(std::uint64_t mask, const Machine::Registers& with) {
    for (; mask != 0; mask &= mask - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(mask));
      if ((known_ >> i & 1) == 0) values_[i] = machine_.get(static_cast<int>(i));
      known_ |= std::uint64_t{1} << i;
      if (values_[i] != with[i]) return false;
    }
    return true;
  }
  void take(std::uint64_t mask, const Machine::Registers& from) {
    for_each_register(mask, [&](std::size_t i) { values_[i] = from[i]; });
    known_ |= mask;
    changed_ |= mask;
  }
  void write_back() {
    for_each_register(changed_,
                      [&](std::size_t i) { machine_.set(static_cast<int>(i), values_[i]); });
  }

 private:
  Machine& machine_;
  Machine::Registers values_{};
  std::uint64_t known_ = 0;
  std::uint64_t changed_ = 0;
};

FastForward::FastForward(const Image& image, const Call& call, const Trace& trace, Machine& worker)
    : worker_(worker) {
  cut(trace);
  record_memory(image, call, trace);
  for (u32 i = 0; i < stretches_.size(); ++i) {
    stations_[trace.at(stretches_[i].begin).address].candidates.push_back(candidate(i));
  }
  for (const auto& [address, interleaved] : Machine::permutations(image)) {
    stations_[address].interleaved = interleaved;
  }
  for (const auto& entry : stations_)
    maybe_station_[entry.first / 2 % maybe_station_.size()] = true;
  worker.on_block([this](u32 address) {
    // The first block has the fault.
    if (maybe_station_[address / 2 % (1 << 19)] && worker_.blocks_run > 1) arrive(address);
  });
}

void FastForward::cut(const Trace& trace) {
  std::set<u32> cuts;
  for (const auto [begin, end] : trace.frames) {
    if (end - begin >= shortest_frame) cuts.insert({begin, end});
  }
  for (auto at = cuts.begin(); at != cuts.end() && std::next(at) != cuts.end(); ++at) {
    const u32 end = *std::next(at);
    // No function is given anything in the flags, nor returns anything there.
    Stretch stretch{*at,
                    end,
                    trace.at(end).address,
                    &trace.registers.at(*at),
                    &trace.registers.at(end),
                    stack_bit,
                    stack_bit | flags_bit};
    for (u32 step = stretch.begin; step < end; ++step) {
      const Instruction& instruction = *trace.at(step).instruction;
      const std::uint64_t all = instruction.names | instruction.writes;
      stretch.needs |= (trace.at(step).conditional ? all : instruction.needs) & ~stretch.changes;
      stretch.changes |= all;
    }
    for_each_register(~stretch.changes & 0xFFFF'FFFF'FFFF, [&](std::size_t i) {
      stretch.copyable &= (*stretch.before)[i] == (*stretch.after)[i];
    });
    stretches_.push_back(std::move(stretch));
  }
}

void FastForward::record_memory(const Image& image, const Call& call, const Trace& trace) {
  // The stretch in which each byte was last loaded or stored, and where `stores` has it.
  std::vector<const Stretch*> seen(call.ram.size());
  std::vector<std::pair<const Stretch*, std::size_t>> stored(call.ram.size());
  for (Stretch& stretch : stretches_) {
    std::vector<std::pair<u32, std::uint8_t>> loads;
    std::vector<std::pair<u32, std::uint8_t>> stores;
    for (const Trace::Access& access : trace.accesses_from(stretch.begin)) {
      if (access.step >= stretch.end) break;
      const auto offset = offset_in(image.ram_regions, access.address, access.size);
      if (!offset) {
        stretch.copyable &= offset_in(image.flash_regions, access.address).has_value();
        if (stretch.tables.empty() || stretch.tables.back().end() != access.address) {
          stretch.tables.push_back({access.address, 0});
        }
        stretch.tables.back().size += access.size;
        continue;
      }
      for (u32 i = 0; i < access.size; ++i) {
        const auto at = static_cast<u32>(*offset + i);
        const auto value = static_cast<std::uint8_t>(access.value >> 8 * i);
        if (std::exchange(seen[at], &stretch) != &stretch && !access.store) {
          loads.emplace_back(at, value);
        }
        if (!access.store) continue;
        if (stored[at].first != &stretch) {
          stored[at] = {&stretch, stores.size()};
          stores.emplace_back(at, 0);
        }
        stores[stored[at].second].second = value;
      }
    }
    stretch.loads = pieces_of(loads);
    stretch.stores = pieces_of(stores);
  }
}

std::vector<FastForward::Piece> FastForward::pieces_of(
    std::vector<std::pair<u32, std::uint8_t>>& bytes) {
  std::ranges::sort(bytes, {}, &std::pair<u32, std::uint8_t>::first);
  std::vector<Piece> pieces;
  for (const auto& [offset, value] : bytes) {
    if (pieces.empty() || pieces.back().offset + pieces.back().size != offset) {
      pieces.push_back({offset, 0, values_.size()});
    }
    ++pieces.back().size;
    values_.push_back(value);
  }
  return pieces;
}

FastForward::Candidate FastForward::candidate(u32 index) const {
  const Stretch& stretch = stretches_[index];
  Candidate result{index, (*stretch.before)[stack_pointer]};
  const auto longest = std::ranges::max_element(stretch.loads, {}, &Piece::size);
  if (longest != stretch.loads.end() && longest->size >= 4) {
    result.offset = longest->offset + longest->size / 8 * 4 % (longest->size - 3);
    result.word = load_as<u32>(&values_[longest->values + result.offset - longest->offset]);
    result.mask = ~u32{0};
  }
  return result;
}

void FastForward::expect(const Fault& fault) {
  cursor_ = static_cast<u32>(std::ranges::upper_bound(stretches_, fault.step, {}, &Stretch::end) -
                             stretches_.begin());
  damaged_ = fault.memory && !worker_.in_ram(*fault.memory, 1) ? fault.memory : std::nullopt;
  // The permutation's own frame may then fall on live data.
  stack_moved_ = fault.reg == stack_pointer;
}

bool FastForward::reads_damage(const Stretch& stretch) const {
  return damaged_ && any_contains(stretch.tables, *damaged_);
}

bool FastForward::applies(const Stretch& stretch, LazyRegisters& registers) const {
  return stretch.copyable && registers.agree(stretch.needs, *stretch.before) &&
         std::ranges::all_of(stretch.loads,
                             [&](const Piece& piece) {
                               return std::memcmp(&worker_.ram[piece.offset],
                                                  &values_[piece.values], piece.size) == 0;
                             }) &&
         !reads_damage(stretch);
}

void FastForward::arrive(u32 address) {
  const auto found = stations_.find(address);
  if (found == stations_.end() || !worker_.is_thumb()) return;
  const auto& [candidates, interleaved] = found->second;
  LazyRegisters registers(worker_);
  const u32 stack = worker_.get(stack_pointer);
  std::optional<u32> match;
  int tries = 0;
  const auto ends_search = [&](const Candidate& one) {
    if (one.stack != stack || (load_as<u32>(&worker_.ram[one.offset]) & one.mask) != one.word) {
      return false;
    }
    if (applies(stretches_[one.stretch], registers)) match = one.stretch;
    return match || ++tries == most_tries;
  };
  const auto next = std::ranges::lower_bound(candidates, cursor_, {}, &Candidate::stretch);
  if (std::none_of(next, candidates.end(), ends_search)) {
    std::ignore = std::any_of(candidates.begin(), next, ends_search);
  }
  if (!match) {
    const bool sound =
        candidates.empty() ? !damaged_ : !reads_damage(stretches_[candidates[0].stretch]);
    if (interleaved && sound && !stack_moved_) worker_.permute_on_host(*interleaved);
    return;
  }
  cursor_ = *match;
  do {
    const Stretch& stretch = stretches_[cursor_++];
    for (const Piece& piece : stretch.stores) {
      std::memcpy(&worker_.ram[piece.offset], &values_[piece.values], piece.size);
    }
    registers.take(stretch.changes, *stretch.after);
  } while (cursor_ < stretches_.size() && applies(stretches_[cursor_], registers));
  registers.write_back();
  worker_.jump(stretches_[cursor_ - 1].next | 1);
}

}  // namespace faults
