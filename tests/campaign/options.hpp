// The command line.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "faults/whole_call.hpp"

namespace campaign {

using namespace faults;
using Words = std::vector<std::string>;

/// What names a symbol is kept as text until the file has been read.
struct Options {
  std::string file;
  std::string function;
  Words arguments;
  Words results, inputs, keys;
  std::string status = "r0";
  u32 ok = RINGFENCE_OK;
  bool refuses = false;
  Words also_right;

  Words setups, stubs, sources, callers;
  Regions ram;
  std::optional<Core> core;

  Plan plan;
  bool lists_all = false;
  bool wants_help = false;
};

inline constexpr std::array core_names{"m3", "m4", "m7", "m33"};
extern const char* const usage;

Options parse(int argc, char** argv);

/// A 32-bit number in decimal or after 0x, which may be negative, or end in K or M.
std::optional<u32> as_number(std::string_view text);

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
  throw std::runtime_error(fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace campaign
