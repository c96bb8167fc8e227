// What an emulator needs of an ELF file for a Cortex-M.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace emulator {

using u32 = std::uint32_t;
using Buffer = std::vector<std::uint8_t>;

enum class Core : std::uint8_t { m3, m4, m7, m33 };

/// The most that a file may load, and the most that its table of symbols may take.
inline constexpr u32 most_bytes = 64 << 20;

/// Text from a file, with a question mark for each character that would steer a terminal.
std::string printable(std::string text);

struct Symbol {
  u32 address;
  u32 size;
  bool is_function = false;
  std::string linker_name{};
};

struct Elf {
  struct Segment {
    u32 address;       ///< where the program finds it
    u32 load_address;  ///< where it is programmed
    u32 size;          ///< with the zeros that follow `bytes`
    bool executable;
    bool writable;
    Buffer bytes;
  };

  /// Throws, with the path and the cause, unless this is a linked program for a Cortex-M.
  explicit Elf(const std::string& path);

  std::vector<Segment> segments;
  std::multimap<std::string, Symbol> symbols;  ///< by demangled name; empty if it was stripped
  std::vector<u32> constructors;               ///< the static ones, in their order
  std::optional<u32> stack_top;                ///< from the vector table, or the usual symbols
  Core core = Core::m4;                        ///< the least that has the file's instructions
};

}  // namespace emulator
