// A firmware image: its memory, its symbols and its instructions.
#pragma once

#include <unordered_map>

#include "memory_map.hpp"

namespace emulator {

/// The flash of the STM32F405, for which the tests' own images are linked. Any image knows its own.
inline constexpr u32 flash_start = 0x0800'0000;
inline constexpr u32 flash_size = 1 << 20;

struct Instruction {
  u32 size;
  std::vector<int> reads;  ///< r0 to r12, sp and lr, as 0 to 14
  u32 conditional;         ///< for IT, how many instructions it governs
  std::string text;
  std::uint64_t writes = 0;  ///< a bit for each of those numbers, and from 16 on for the FPU's
  std::uint64_t names = 0;   ///< likewise, for the registers among its operands
  std::uint64_t needs = 0;   ///< and for all whose values it may depend on
};

class Image : public MemoryMap {
 public:
  using Symbol = emulator::Symbol;

  /// Reads `path`, to which it adds ".elf" if that is missing.
  explicit Image(const std::string& path);
  explicit Image(const Elf& elf, const Regions& more_ram = {});

  /// The symbols whose demangled name contains all of `parts`, or the one named exactly `name`.
  std::vector<Symbol> matching(const std::vector<std::string>& parts) const;
  u32 address_of(const std::string& name) const;
  const std::multimap<std::string, Symbol>& symbols() const { return symbols_; }

  /// What flash, or RAM at the start, holds. Empty if the bytes are not all in one of them.
  std::span<const std::uint8_t> bytes(u32 address, std::size_t size) const;

  /// The function or variable that an address is in, without template arguments, or nothing.
  std::string function_at(u32 address) const;
  /// The instruction at an address and the function that it is in, for a report.
  std::string describe(u32 address);
  const Instruction& instruction(u32 address);

  Core core;                      ///< what a Machine is, unless it is told otherwise
  std::vector<u32> constructors;  ///< the static ones, which nothing has run yet

 private:
  std::multimap<std::string, Symbol> symbols_;
  std::multimap<u32, std::pair<u32, std::string>> extents_;  ///< sizes and short names, by address
  std::unordered_map<u32, Instruction> decoded_;
};

}  // namespace emulator
