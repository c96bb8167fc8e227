#include "trace.hpp"

namespace faults {
namespace {

bool is_call(const Instruction& instruction) {
  const std::string_view text = instruction.text;
  const std::size_t length = text.find_first_of(" .");
  // With a condition, `bl` has four letters: `blt` and `bls` are branches.
  return text.starts_with("blx") || (text.starts_with("bl") && length != 3);
}

/// The index that `items` has for a pair of numbers. If it has none, `item` is added.
template <class T>
u32 index_of(std::unordered_map<std::uint64_t, u32>& known, std::uint64_t high, u32 low,
             std::vector<T>& items, const T& item) {
  const auto [entry, added] = known.try_emplace(high << 32 | low, static_cast<u32>(items.size()));
  if (added) items.push_back(item);
  return entry->second;
}

}  // namespace

Trace::Trace(Image& image, Walker& walker, const Call& call, const Regions& callers)
    : paths{{0, 0, call.entry}} {
  struct Open {
    u32 path;
    u32 back;
    u32 begin;
  };
  std::vector<Open> stack;
  std::unordered_map<std::uint64_t, u32> known_paths;
  std::unordered_map<std::uint64_t, u32> known_sites;
  u32 path = 0;
  u32 opened = 0;
  const auto visit = [&](std::uint64_t wide_step, u32 address, u32 position) {
    const auto step = static_cast<u32>(wide_step);
    const u32 before = step == 0 ? 0 : steps.back();
    const u32 next = step == 0 ? address : sites[before].address + sites[before].instruction->size;
    const std::size_t depth = stack.size();
    if (!stack.empty() && address == stack.back().back) {
      frames.push_back({stack.back().begin, step});
      path = stack.back().path;
      stack.pop_back();
    } else if (address != next && is_call(*sites[before].instruction)) {
      stack.push_back({path, next, step});
      path = index_of(known_paths, path, next, paths, {path, sites[before].address, address});
    }
    if (any_contains(callers, address)) opened = step;
    if (stack.size() != depth || step - opened <= opening) {
      registers.emplace(step, walker.guide.registers());
    }

    u32 site = step == 0 ? 0 : sites[before].successor;
    if (step == 0 || sites[site].address != address || sites[site].path != path) {
      site =
          index_of(known_sites, path, address, sites,
                   {path, address, step, step, &image.instruction(address), address != position});
      sites[before].successor = site;
    }
    sites[site].last = step;
    steps.push_back(site);
  };
  walker.guide.on_access([&](bool store, u32 address, u32 size, u32 value) {
    accesses.push_back({static_cast<u32>(steps.size() - 1), address, value,
                        static_cast<std::uint8_t>(size), store});
  });
  walker.walk(call, visit);
}

std::span<const Trace::Access> Trace::accesses_from(std::uint64_t step) const {
  return {std::ranges::lower_bound(accesses, step, {}, &Access::step), accesses.end()};
}

std::vector<u32> Trace::route(const Site& site) const {
  std::vector<u32> addresses{site.address};
  for (u32 path = site.path; path != 0; path = paths[path].parent) {
    addresses.insert(addresses.begin(), paths[path].call);
  }
  return addresses;
}

}  // namespace faults
