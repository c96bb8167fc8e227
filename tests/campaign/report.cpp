#include "report.hpp"

#include <cstdio>
#include <cstdlib>

namespace campaign {
namespace {

constexpr std::size_t most_functions = 10;
constexpr std::size_t most_source_lines = 5000;  // to fit one command

using Slips = std::vector<const Slip*>;

void print_table(const Findings& findings) {
  constexpr std::array kinds{"Skip, first and last", "Skip, random", "Register flip", "Memory flip",
                             "Flip while waiting"};
  fmt::print("| {:20} | {}\n", "Simulated fault", outcome_heads());
  fmt::print("| {:-<20} | {}\n", "", outcome_rule());
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    fmt::print("| {:20} | {}\n", kinds[i], outcome_cells(findings.counts.at(i)));
  }
}

/// The function in which a fault fell, or the key or table that changed while it waited.
std::string heading(const Image& image, const Slip& slip) {
  const bool waited = slip.kind == Kind::waiting_flip;
  const std::string name = waited ? image.function_at(slip.fault.memory.value_or(0))
                                  : slip.path.substr(slip.path.rfind(' ') + 1);
  return fmt::format("in {}{}", name.empty() ? "a place without a name" : name,
                     waited ? ", while it waited" : "");
}

/// The file and line of each slip's instruction, where the firmware was compiled with -g.
std::map<u32, std::string> source_lines(const std::string& file, const Slips& slips) {
  std::map<u32, std::string> lines;
  std::string command = "arm-none-eabi-addr2line --basenames --exe=\"$FIRMWARE\" 2>/dev/null";
  for (const Slip* slip : slips) {
    if (lines.size() < most_source_lines) lines[slip->fault.address];
  }
  for (const auto& entry : lines) command += fmt::format(" {:x}", entry.first);
  setenv("FIRMWARE", file.c_str(), 1);
  // NOLINTNEXTLINE(bugprone-command-processor): the command holds no text of the user's
  std::FILE* const answers = lines.empty() ? nullptr : popen(command.c_str(), "r");
  if (answers == nullptr) return lines;
  std::array<char, 4096> text{};
  for (auto& [address, line] : lines) {
    if (std::fgets(text.data(), text.size(), answers) == nullptr) break;
    const std::string answer = text.data();
    if (answer.find('?') != std::string::npos) continue;
    line = ", " + printable(answer.substr(0, std::min(answer.find(" ("), answer.find('\n'))));
  }
  pclose(answers);
  return lines;
}

}  // namespace

void report(const Findings& findings, Image& image, const Options& options) {
  fmt::print("{} takes {} instructions on a Cortex-M{}, and gives {:#x}.\n\n", options.function,
             findings.steps, core_names.at(static_cast<std::size_t>(image.core)) + 1,
             findings.status);
  print_table(findings);

  std::map<std::string, Slips> by_name;
  for (const Slip& slip : findings.slips) by_name[heading(image, slip)].push_back(&slip);
  std::vector<std::pair<std::string, Slips>> groups(by_name.begin(), by_name.end());
  std::ranges::sort(groups, std::greater(), [](const auto& one) { return one.second.size(); });
  if (!options.lists_all) groups.resize(std::min(groups.size(), most_functions));
  const auto shown = [&](const Slips& slips) {
    return std::span(slips).first(options.lists_all ? slips.size() : 1);
  };
  Slips all_shown;
  for (const auto& group : groups)
    std::ranges::copy(shown(group.second), std::back_inserter(all_shown));
  auto lines = source_lines(options.file, all_shown);

  for (const auto& [name, slips] : groups) {
    fmt::print("\n{} {:.90}\n", slips.size(), name);
    for (const Slip* slip : shown(slips)) {
      fmt::print("  {}: {}\n", slip->replay, slip->result);
      if (slip->kind == Kind::waiting_flip) continue;
      const u32 address = slip->fault.address;
      fmt::print("    at {:#x} `{}`{}\n    by {}\n", address, image.instruction(address).text,
                 lines[address], slip->path);
    }
  }
  if (findings.slips.empty()) return fmt::print("\nNo fault slipped.\n");
  fmt::print("\nFAILED: {} slipped. {}--replay {} runs one again.\n", findings.slips.size(),
             all_shown.size() < findings.slips.size() ? "--all lists them all, and " : "",
             all_shown[0]->replay);
}

}  // namespace campaign
