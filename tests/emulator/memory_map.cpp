#include "memory_map.hpp"

#include <algorithm>
#include <stdexcept>

namespace emulator {
namespace {

constexpr u32 page = 4 << 10;
constexpr u32 megabyte = 1 << 20;
constexpr Region sram{0x2000'0000, 0x2000'0000};  // by the architecture
constexpr u32 system_start = 0xE000'0000;
constexpr u32 landing = 16;  // valid instructions, where calls return to

/// Whole pages, in which pieces less than a megabyte apart are one memory.
Regions joined(Regions pieces) {
  std::ranges::sort(pieces, {}, &Region::start);
  Regions regions;
  std::uint64_t total = 0;
  for (const Region piece : pieces) {
    if (!Region{0, system_start - megabyte}.holds(piece.start, piece.size)) {
      throw std::runtime_error("the firmware has memory among the processor's own registers");
    }
    const u32 end = (piece.end() + page - 1) / page * page;
    if (regions.empty() || piece.start >= regions.back().end() + megabyte) {
      regions.push_back({piece.start / page * page, 0});
    }
    regions.back().size = std::max(regions.back().size, end - regions.back().start);
  }
  for (const Region region : regions) total += region.size;
  if (total > most_bytes + megabyte) throw std::runtime_error("more than 64 MB of memory");
  return regions;
}

void bring_to_front(Regions& regions, u32 address) {
  for (Region& region : regions) {
    if (region.holds(address)) std::swap(region, regions.front());
  }
}

Buffer filled(const Regions& regions, std::uint8_t value) {
  Buffer bytes;
  for (const Region region : regions) bytes.resize(bytes.size() + region.size, value);
  return bytes;
}

/// The flag for writing says little next to code: a list of constructors in flash has it too.
bool runs_in_ram(const Elf& elf, const Elf::Segment& segment) {
  if (segment.address != segment.load_address || sram.holds(segment.address)) return true;
  const bool follows_code = std::ranges::any_of(elf.segments, [&](const Elf::Segment& code) {
    return code.executable && segment.address - code.address < code.size + megabyte;
  });
  return segment.writable && !segment.executable &&
         (segment.size > segment.bytes.size() || !follows_code);
}

/// The stack reaches down to the data below it, and without any to where such a memory begins.
Region stack_below(u32 top, const Regions& data) {
  for (const Region piece : data) {
    if (piece.start < top && top - piece.start <= megabyte) return {piece.start, top - piece.start};
  }
  const u32 size = std::min((top - 1) % megabyte + 1, megabyte / 2);
  return {top - size, size};
}

}  // namespace

std::optional<std::size_t> offset_in(const Regions& regions, u32 address, std::size_t count) {
  std::size_t offset = 0;
  for (const Region region : regions) {
    if (region.holds(address, count)) return offset + (address - region.start);
    offset += region.size;
  }
  return {};
}

MemoryMap::MemoryMap(const Elf& elf, const Regions& more_ram) : ram_regions(more_ram) {
  Region code{0x0800'0000, 0};  // a program that runs in RAM still needs a place to return to
  for (const Elf::Segment& segment : elf.segments) {
    const Region stored{segment.load_address, static_cast<u32>(segment.bytes.size())};
    if (runs_in_ram(elf, segment)) ram_regions.push_back({segment.address, segment.size});
    if (stored.size == 0 || sram.holds(stored.start)) continue;
    if (runs_in_ram(elf, segment) && segment.address == stored.start) continue;
    flash_regions.push_back(stored);
    if (segment.executable && stored.size > code.size) code = stored;
  }
  const u32 last_data = ram_regions.empty() ? sram.start : joined(ram_regions).back().end();
  stack_top = elf.stack_top.value_or(last_data + megabyte / 8) / 8 * 8;
  ram_regions.push_back(stack_below(stack_top, ram_regions));
  ram_regions = joined(ram_regions);
  bring_to_front(ram_regions, stack_top - 1);

  flash_regions.push_back({code.start, code.size + landing});
  flash_regions = joined(flash_regions);
  bring_to_front(flash_regions, code.start);
  Region& first = flash_regions.front();
  u32 room = std::max(megabyte, first.size + page);
  for (const Region other : ram_regions) {
    for (const Region region : flash_regions) {
      if (region.holds(other.start) || other.holds(region.start)) {
        throw std::runtime_error("the firmware's flash and RAM overlap");
      }
    }
    if (other.start > first.start) room = std::min(room, other.start - first.start);
  }
  first.size = room;
  return_address = first.end() - landing;

  flash = filled(flash_regions, 0xFF);  // erased
  ram = filled(ram_regions, 0);
  std::fill_n(&flash[first.size - landing], landing, 0);
  for (const Elf::Segment& segment : elf.segments) {
    if (const auto at = offset_in(flash_regions, segment.load_address, segment.bytes.size())) {
      std::ranges::copy(segment.bytes, flash.data() + *at);
    }
    if (const auto at = offset_in(ram_regions, segment.address, segment.size)) {
      std::ranges::copy(segment.bytes, ram.data() + *at);
    }
  }
}

}  // namespace emulator
