// A firmware image: the bytes of its flash, its symbols and its instructions.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace emulator {

using u32 = std::uint32_t;
using Buffer = std::vector<std::uint8_t>;

inline constexpr u32 flash_start = 0x0800'0000;
inline constexpr u32 flash_size = 1 << 20;

struct Instruction {
  u32 size;
  std::vector<int> reads;  ///< r0 to r12, sp and lr, as 0 to 14
  u32 conditional;         ///< for IT, how many instructions it governs
  std::string text;
  std::uint64_t writes = 0;  ///< a bit for each of those numbers, and from 16 on for the FPU's
};

class Image {
 public:
  struct Symbol {
    u32 address;
    u32 size;
  };

  /// Reads `path`.elf and `path`.bin.
  explicit Image(const std::string& path);

  /// The symbols whose demangled name contains all of `parts`, or the one named exactly `name`.
  std::vector<Symbol> matching(const std::vector<std::string>& parts) const;
  u32 address_of(const std::string& name) const;

  /// The instruction at an address and the function that it is in, for a report.
  std::string describe(u32 address);
  const Instruction& instruction(u32 address);

  Buffer flash;

 private:
  std::multimap<std::string, Symbol> symbols_;
  std::unordered_map<u32, Instruction> decoded_;
};

}  // namespace emulator
