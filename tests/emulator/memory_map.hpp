// Where a device has flash and RAM, as far as its firmware tells.
#pragma once

#include <span>

#include "elf.hpp"

namespace emulator {

struct Region {
  u32 start;
  u32 size;

  u32 end() const { return start + size; }
  bool holds(u32 address, std::size_t count = 1) const {
    return address - start <= size && count <= size - (address - start);
  }
};

/// Regions whose bytes lie one after another in one buffer.
using Regions = std::vector<Region>;

/// Where `count` bytes from `address` on lie in that buffer, if one region holds them all.
std::optional<std::size_t> offset_in(const Regions& regions, u32 address, std::size_t count = 1);

/// Most chips have one region of each kind.
struct MemoryMap {
  /// `more_ram` is RAM that the device has, and the file does not mention.
  MemoryMap(const Elf& elf, const Regions& more_ram);

  Regions flash_regions;  ///< the first has the code, and at least 1 MB if there is room
  Regions ram_regions;    ///< the first has the stack
  Buffer flash;
  Buffer ram;  ///< as the start-up code leaves it, with .data copied and .bss cleared
  u32 stack_top;
  u32 return_address;  ///< a call ends when it returns here, to the end of the first flash
};

}  // namespace emulator
