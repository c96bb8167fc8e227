// The *telling* registers of a Thumb instruction, whose values may show in its time: those of an
// address, a long multiply or a division, and those that decide a branch.
#pragma once

#include <array>
#include <regex>

#include "emulator/image.hpp"

namespace probe {

using emulator::flash_size;
using emulator::flash_start;
using emulator::Image;
using emulator::Instruction;
using emulator::u32;

/// Registers as bits: r0 to r12, sp and lr.
using RegisterSet = std::uint16_t;

/// Which registers of each instruction are telling.
class Telling {
 public:
  explicit Telling(Image& image) : image_(image) {}

  /// Whether it is one of a selection, whose time is the same if it is skipped.
  bool selects(u32 address) const { return selects_[(address - flash_start) / 2]; }

  RegisterSet at(u32 address) {
    int& known = known_[(address - flash_start) / 2];
    if (known < 0) known = decode(address);
    return static_cast<RegisterSet>(known);
  }

 private:
  bool is(u32 address, const std::regex& kind) {
    return std::regex_search(image_.instruction(address).text, kind);
  }
  u32 next(u32 address) { return address + image_.instruction(address).size; }

  /// Whether an IT instruction governs anything that takes longer than being skipped.
  bool branches(u32 it) {
    for (u32 left = image_.instruction(it).conditional; left > 0; --left) {
      it = next(it);
      if (is(it, slow_)) return true;
    }
    return false;
  }

  /// Whether a branch reads the flags that this instruction sets.
  bool decides(u32 address) {
    if (!is(address, sets_flags_)) return false;
    for (address = next(address); !is(address, sets_flags_) && !is(address, leaves_);
         address = next(address)) {
      if (is(address, conditional_) || branches(address)) return true;
      for (u32 left = image_.instruction(address).conditional; left > 0; --left) {
        address = next(address);
      }
    }
    return false;
  }

  RegisterSet decode(u32 address) {
    const Instruction& instruction = image_.instruction(address);
    for (u32 left = instruction.conditional, at = address; left > 0 && !branches(address); --left) {
      at = next(at);
      selects_[(at - flash_start) / 2] = true;
    }
    unsigned registers = 0;
    if (is(address, variable_) || decides(address)) {
      for (const int number : instruction.reads) registers |= 1U << number;
    } else if (std::smatch found; std::regex_search(instruction.text, found, address_)) {
      const std::string operands = found.str() + ",";
      for (unsigned number = 0; number < names_.size(); ++number) {
        for (const char* end : {",", "]"}) {
          if (operands.find(std::string(names_[number]) + end) != std::string::npos)
            registers |= 1U << number;
        }
      }
    }
    return static_cast<RegisterSet>(registers);
  }

  /// As Capstone names them. The stack pointer follows from the path.
  static constexpr std::array names_{"r0", "r1", "r2", "r3", "r4", "r5",  "r6", "r7",
                                     "r8", "sb", "sl", "fp", "ip", "r13", "lr"};
  const std::regex address_{R"(\[.*\]|^(ldm|stm)\S* \w+)"};
  const std::regex variable_{R"(^([su](mull|mlal|div)|cbn?z|bl?x|mov pc|add pc))"};
  const std::regex sets_flags_{
      R"(^(cmp|cmn|tst|teq|(adc|add|and|asr|bic|eor|ls[lr]|mov|mul|mvn|or[nr]|ror|rrx|rsb|sbc|sub)s)\b)"};
  const std::regex conditional_{R"(^b(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)\b)"};
  const std::regex leaves_{R"(^(bl?x?|tb[bh])\b|^\w+(\.w)? pc|pc\})"};
  const std::regex slow_{R"(^(bl?x?\b|ld|st|push|pop|ml[as]|[su](mull|mlal|div)))"};

  Image& image_;
  std::vector<int> known_ = std::vector<int>(flash_size / 2, -1);
  std::vector<bool> selects_ = std::vector<bool>(flash_size / 2);
};

}  // namespace probe
