// The fault campaign: simulated faults in the compiled Cortex-M4 firmware.
#include <unistd.h>

#include <future>
#include <set>

#include "campaign.hpp"

namespace faults {

void Tally::show_progress() const {
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  const std::uint64_t runs = detected + harmless + crashed;
  if (runs % (terminal ? 500 : 200'000) != 1) return;
  fmt::print(stderr, terminal ? fmt::runtime("\r{}: {} runs\033[K") : fmt::runtime("{}: {} runs\n"),
             name, runs);
}

namespace {

/// Prints the table, and says whether all is as it must be.
bool report(const Table& table) {
  fmt::print("\nSimulated faults. A slip is a wrong result or an acceptance with Status::ok.\n\n");
  fmt::print("| {:56} | Detected | Harmless |  Crashed | Unseeable | By chance | Repeatable |\n",
             "Target");
  fmt::print("| {:-<56} | -------: | -------: | -------: | --------: | --------: | ---------: |\n",
             "");
  std::set<std::string> problems;
  std::uint64_t skips = 0;
  std::uint64_t skips_by_chance = 0;
  for (const Tally& row : table) {
    fmt::print("| {:56} | {:8} | {:8} | {:8} | {:9} | {:9} | {:10} |\n", row.name, row.detected,
               row.harmless, row.crashed, row.unseeable, row.by_chance, row.repeatable);
    if (row.control) {
      if (row.repeatable == 0) problems.insert(row.name + ": the control did not slip");
      continue;
    }
    for (const std::string& hole : row.holes) problems.insert(row.name + ": " + hole);
    if (!row.chance_allowed && row.by_chance > 0) problems.insert(row.name + ": slipped by chance");
    if (row.chance_allowed) {
      skips += row.skips;
      skips_by_chance += row.skips_by_chance;
    }
  }
  fmt::print("\nWith one point, {} of {} skips slipped by chance.\n", skips_by_chance, skips);
  if (skips_by_chance > (skips + 19'999) / 20'000) problems.insert("that is more than 1 in 20,000");
  if (table.empty()) problems.insert("no row has that name");
  for (const std::string& problem : problems) fmt::print("FAILED: {}\n", problem);
  return problems.empty();
}

}  // namespace
}  // namespace faults

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  faults::Options options;
  for (; arguments.size() >= 2 && arguments[0].starts_with("--");
       arguments.erase(arguments.begin(), arguments.begin() + 2)) {
    if (arguments[0] == "--share") {
      options.share = std::strtod(arguments[1].c_str(), nullptr);
    } else if (arguments[0] == "--flips") {
      options.flips = std::strtod(arguments[1].c_str(), nullptr);
    } else if (arguments[0] == "--only") {
      options.only = arguments[1];
    } else {
      throw std::runtime_error("unknown option " + arguments[0]);
    }
  }
  if (arguments.empty() || arguments.size() % 2 != 0 || !(options.share > 0 && options.flips > 0)) {
    throw std::runtime_error(
        "usage: faults [--share FRACTION] [--flips FRACTION] [--only TEXT] LEVEL FOLDER [LEVEL "
        "FOLDER]");
  }
  std::vector<std::future<faults::Table>> parts;
  for (std::size_t i = 0; i < arguments.size(); i += 2) {
    options.level = arguments[i];
    options.build = arguments[i + 1];
    parts.push_back(std::async(std::launch::async, [options] {
      faults::Table table;
      attack_transforms(table, options);
      attack_verdicts(table, options);
      return table;
    }));
  }
  faults::Table table;
  for (auto& part : parts) std::ranges::move(part.get(), std::back_inserter(table));
  return faults::report(table) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "faults: %s\n", error.what());
  return 2;
}
