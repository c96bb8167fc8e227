// The fault campaign: simulated faults in the compiled Cortex-M4 firmware.
#include <unistd.h>

#include <atomic>
#include <charconv>
#include <deque>
#include <future>
#include <set>

#include "calls/results.hpp"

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
  for (const std::string& problem : problems) fmt::print("FAILED: {}\n", problem);
  return problems.empty();
}

constexpr const char* usage = R"(usage: faults [OPTION...] LEVEL FOLDER [LEVEL FOLDER]...
  --share FRACTION  a seeded share of the faults
  --flips FRACTION  the same for the flips in transforms
  --only TEXT       the rows whose name has this text
  --group NAME      one of calls, transforms and verdicts
  --jobs COUNT      how many rows run at once
For whole calls:
  --sets main       ML-KEM-768 and ML-DSA-44 only
  --row NAME        the row with just this name
  --kind NAME       one of edges, skips, registers, memory and waiting
  --seed NUMBER     other random faults
  --show COUNT      how many slips of a row to list
  --first-slip      end each row at its first slip
  --replay FAULT    try one fault, as the report of a slip names it
  --exact           emulate every instruction, with no shortcuts
  --images          name the images that the rows need, and run nothing)";

struct Command {
  explicit Command(std::vector<std::string> arguments);

  bool has(const std::string& name) const { return group.empty() || group == name; }

  std::vector<Options> builds;
  std::string group;
  unsigned jobs = std::max(std::thread::hardware_concurrency(), 1U);
  bool images = false;
};

template <class Number>
void read_positive(Number& number, const std::string& option, const std::string& text) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end || !(number > 0) || number > 1'000'000) {
    throw std::runtime_error(option + " takes a number above 0 and up to a million, not " + text);
  }
}

Command::Command(std::vector<std::string> arguments) {
  Options options;
  std::ranges::reverse(arguments);
  const auto next = [&] {
    if (arguments.empty()) throw std::runtime_error(usage);
    std::string word = arguments.back();
    arguments.pop_back();
    return word;
  };
  std::string word;
  while ((word = next()).starts_with("--")) {
    if (word == "--share") {
      read_positive(options.share, word, next());
    } else if (word == "--flips") {
      read_positive(options.flips, word, next());
    } else if (word == "--only") {
      options.only = next();
    } else if (word == "--group") {
      group = next();
    } else if (word == "--jobs") {
      read_positive(jobs, word, next());
    } else if (word == "--sets" && next() == "main") {
      options.main_sets = true;
    } else if (word == "--kind") {
      options.kind = next();
      if (std::ranges::count(kinds, options.kind) == 0) throw std::runtime_error(usage);
    } else if (word == "--row") {
      options.row = next();
      group = "calls";
    } else if (word == "--exact") {
      options.exact = true;
    } else if (word == "--seed") {
      read_positive(options.seed, word, next());
    } else if (word == "--show") {
      read_positive(options.show, word, next());
    } else if (word == "--first-slip") {
      options.first_slip = true;
    } else if (word == "--replay") {
      options.replay = next();
      group = "calls";
    } else if (word == "--images") {
      images = true;
    } else {
      throw std::runtime_error(usage);
    }
  }
  if (!has("calls") && !has("transforms") && !has("verdicts")) throw std::runtime_error(usage);
  for (arguments.push_back(word); !arguments.empty(); builds.push_back(options)) {
    options.level = next();
    options.build = next();
  }
}

/// A line for each build: the targets to build there.
void print_images(const Command& command, const CallRows& rows) {
  for (const Options& options : command.builds) {
    std::set<std::string> targets;
    if (command.group != "calls") targets.insert("fault_targets");
    for (const CallRow& row : rows) {
      if (is_chosen(row, options)) targets.insert("whole_" + row.subject.image);
    }
    fmt::print("{}\n", fmt::join(targets, " "));
  }
}

/// Each thread takes the next job that none has taken.
void work_through(const std::vector<std::function<void()>>& jobs, unsigned threads) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, jobs.size()));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < jobs.size(); i = next++) jobs[i]();
    });
  }
  for (auto& worker : workers) worker.get();
}

bool run(const Command& command) {
  const CallRows rows = command.has("calls") ? all_call_rows() : CallRows{};
  if (command.images) {
    print_images(command, rows);
    return true;
  }
  std::vector<std::function<void()>> jobs;
  std::deque<Table> tables;
  std::vector<CallResult> results;
  for (const auto& [name, attack] :
       {std::pair{"transforms", &attack_transforms}, {"verdicts", &attack_verdicts}}) {
    for (const Options& options : command.builds) {
      if (!command.has(name)) continue;
      jobs.emplace_back(
          [&options, &table = tables.emplace_back(), part = attack] { part(table, options); });
    }
  }
  for (const CallRow& row : rows) {
    for (const Options& options : command.builds) {
      if (!is_chosen(row, options)) continue;
      jobs.emplace_back([&, i = results.size()] { results[i] = run_row(row, options); });
      results.emplace_back();
    }
  }
  work_through(jobs, command.jobs);

  Table table;
  for (Table& part : tables) std::ranges::move(part, std::back_inserter(table));
  if (table.empty() && results.empty()) throw std::runtime_error("no row has that name");
  const bool parts_hold = table.empty() || report(table);
  return (results.empty() || report(results, command.builds[0])) && parts_hold;
}

}  // namespace
}  // namespace faults

int main(int argc, char** argv) try {
  return faults::run(faults::Command({argv + 1, argv + argc})) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "faults: %s\n", error.what());
  return 2;
}
