// The leakage test: fixed-against-random t-tests on simulated traces of the Cortex-M4 code.
#include <fmt/format.h>
#include <fmt/os.h>
#include <unistd.h>

#include <atomic>
#include <charconv>
#include <cmath>
#include <future>
#include <set>

#include "statistics.hpp"
#include "targets.hpp"

namespace leakage {
namespace {

constexpr const char* usage = R"(usage: cmake/run leakage [OPTION...]

  --traces N          for each gadget, in each of two runs (20000)
  --decapsulations N  for each whole decapsulation, in each of two runs (1000)
  --controls N        for the tests that must find a leak, in each of two runs (100)
  --only TEXT         run only the rows whose name contains this; a name ends in -O2 or -Os
  --sample            of the whole decapsulations, run only three, and plot no gadget
  --images            name the images that those rows need at each level, and run nothing
  --seed N            of the masks and of the random class (1)
)";

constexpr std::array levels = {"-O2", "-Os"};

struct Options {
  /// Of the images at each of `levels`. The table for the plots goes into the first.
  std::array<std::string, 2> folders;
  bool images = false;
  bool sample = false;
  std::size_t traces = 20'000;
  std::size_t decapsulations = 1'000;
  std::size_t controls = 100;
  std::size_t seed = 1;
  std::string only;
};

Options parse(std::span<char*> arguments) {
  Options options;
  options.folders = {arguments[0], arguments[1]};
  const std::map<std::string, std::size_t*> numbers = {
      {"--traces", &options.traces},
      {"--decapsulations", &options.decapsulations},
      {"--controls", &options.controls},
      {"--seed", &options.seed}};
  for (std::size_t i = 2; i < arguments.size(); ++i) {
    const std::string name = arguments[i];
    if (name == "--images" || name == "--sample") {
      (name == "--images" ? options.images : options.sample) = true;
      continue;
    }
    if (name != "--only" && !numbers.contains(name)) {
      throw std::runtime_error(fmt::format("there is no option {}\n{}", name, usage));
    }
    if (i + 1 == arguments.size()) throw std::runtime_error(name + " needs a value");
    const std::string text = arguments[++i];
    if (name == "--only") {
      options.only = text;
      continue;
    }
    std::size_t& number = *numbers.at(name);
    // With fewer traces t has heavy tails, and two runs would agree on a leak by chance.
    const std::size_t least = name == "--seed" ? 0 : name == "--controls" ? 20 : 100;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || *end != 0 || number < least || number > most_traces) {
      throw std::runtime_error(
          fmt::format("{} takes a number from {} to {}", name, least, most_traces));
    }
  }
  return options;
}

/// A target at one of `levels`.
struct Row : Target {
  std::size_t level;
};

constexpr std::array<std::string_view, 3> sample = {"NttruSha3, checked, accepted, -O2",
                                                    "ML-KEM-768, message and verdict, -O2",
                                                    "ML-KEM-768, checked, key and verdict, -Os"};

std::vector<Row> chosen_rows(const Options& options) {
  std::vector<Row> rows;
  for (const auto& targets : {gadget_targets(), nttru_targets(), ml_kem_targets()}) {
    for (const Target& target : targets) {
      for (std::size_t level = 0; level < levels.size(); ++level) {
        Row row{target, level};
        row.name += fmt::format(", {}", levels[level]);
        const bool is_whole = row.kind == Target::Kind::decapsulation;
        if (options.sample && is_whole && std::ranges::count(sample, row.name) == 0) continue;
        if (row.name.find(options.only) != std::string::npos) rows.push_back(row);
      }
    }
  }
  if (rows.empty()) throw std::runtime_error("no row's name contains " + options.only);
  return rows;
}

/// A line for each level. The first always has the image with the planted branch.
void print_images(const Options& options) {
  std::array<std::set<std::string>, 2> images = {{{"masked_gadgets"}, {}}};
  for (const Row& row : chosen_rows(options)) images[row.level].insert(row.image);
  for (const auto& names : images) fmt::print("{}\n", fmt::join(names, " "));
}

/// One model's t in two independent runs.
struct Curves {
  std::vector<float> first;
  std::vector<float> second;
  std::size_t varying = 0;
  std::size_t leaks = 0;
  float peak = 0;  ///< of the confirmed t
  std::set<std::string> places{};
};

ByModel<std::vector<float>> run(Recorder& recorder, const Target& target, std::size_t traces,
                                std::atomic<std::size_t>& done) {
  ByModel<TTest> tests;
  for (std::size_t i = 0; i < traces; ++i, ++done) {
    const bool fixed = i % 2 == 0;
    target.trace(recorder, fixed);
    for (const Model model : models) tests[model].add(fixed, recorder.points[model]);
  }
  return {tests[weight].values(), tests[distance].values()};
}

void show_progress(const std::string& name, std::size_t done, std::size_t all, int seconds) {
  if (isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "{}: {} of {} traces\033[K\r", name, done, all);
  } else if (seconds % 30 == 0) {
    fmt::print(stderr, "{}: {} of {} traces\n", name, done, all);
  }
}

ByModel<Curves> test(const Row& target, bool masks_on, std::size_t traces, const Options& options) {
  const std::string path = options.folders[target.level] + "/" + target.image;
  Recorder one(path, 2 * options.seed, target.end);
  Recorder other(path, 2 * options.seed + 1, target.end);
  one.masks_on = other.masks_on = masks_on;
  std::atomic<std::size_t> done = 0;
  auto first = std::async(std::launch::async, [&] { return run(one, target, traces, done); });
  auto second = std::async(std::launch::async, [&] { return run(other, target, traces, done); });
  for (int seconds = 1; second.wait_for(std::chrono::seconds(1)) == std::future_status::timeout;
       ++seconds) {
    show_progress(target.name, done, 2 * traces, seconds);
  }
  std::array runs = {first.get(), second.get()};
  if (!one.lines_up_with(other)) throw std::runtime_error("the two runs do not line up");

  ByModel<Curves> results;
  for (const Model model : models) {
    Curves& curves = results[model] = {std::move(runs[0][model]), std::move(runs[1][model])};
    for (std::size_t i = 0; i < curves.first.size(); ++i) {
      if (std::isnan(curves.first[i]) && std::isnan(curves.second[i])) continue;
      ++curves.varying;
      const float t = std::abs(confirmed(curves.first[i], curves.second[i]));
      curves.peak = std::max(curves.peak, t);
      if (t > threshold && ++curves.leaks <= 20 && masks_on)
        curves.places.insert(one.describe(model, i));
    }
  }
  return results;
}

/// Writes the extremes of t in each of at most 400 stretches of the trace.
void tabulate(fmt::ostream& file, const std::string& key, const Curves& curves) {
  const std::size_t size = curves.first.size();
  const std::size_t stretch = (size + 399) / 400;
  for (std::size_t start = 0; start < size; start += stretch) {
    std::array<float, 2> low{};
    std::array<float, 2> high{};
    for (std::size_t i = start; i < std::min(size, start + stretch); ++i) {
      const std::array t = {curves.first[i], confirmed(curves.first[i], curves.second[i])};
      for (std::size_t k = 0; k < 2; ++k) {
        low[k] = std::fmin(low[k], t[k]);
        high[k] = std::fmax(high[k], t[k]);
      }
    }
    file.print("{};{};{:.2f};{:.2f};{:.2f};{:.2f}\n", key, start, low[0], high[0], low[1], high[1]);
  }
}

/// Prints the table, and says whether all is as it must be.
bool report(const Options& options) {
  const std::vector<Row> targets = chosen_rows(options);
  require_refusal_of_branches(options.folders[0]);

  auto file = fmt::output_file(options.folders[0] + "/leakage.csv");
  file.print("target;whole;masks;traces;model;point;low;high;confirmed low;confirmed high\n");
  constexpr ByModel<const char*> names = {"weight", "distance"};
  constexpr auto row = "| {:45} | {:5} | {:>7} | {:>17} | {:>13} | {:>15} |\n";
  fmt::print("Simulated traces, as weight / distance. A leak is a point past {} in both runs.\n\n",
             threshold);
  fmt::print(row, "Target", "Masks", "Traces", "Points that vary", "Confirmed t", "Leaks");
  fmt::print("| {0:-<45} | {0:-<5} | {0:-<6}: | {0:-<16}: | {0:-<12}: | {0:-<14}: |\n", "");
  std::vector<std::string> notes;
  bool passed = true;
  for (const Row& target : targets) {
    for (const bool masks_on : {false, true}) {
      const bool planted = target.kind == Target::Kind::planted;
      if (planted && !masks_on) continue;
      const std::size_t traces = planted || !masks_on                  ? options.controls
                                 : target.kind == Target::Kind::gadget ? options.traces
                                                                       : options.decapsulations;
      const auto results = test(target, masks_on, traces, options);
      const auto& [w, d] = results;
      const char* masks = masks_on ? "on" : "off";
      fmt::print(row, target.name, masks, traces, fmt::format("{} / {}", w.varying, d.varying),
                 fmt::format("{:.1f} / {:.1f}", w.peak, d.peak),
                 fmt::format("{} / {}", w.leaks, d.leaks));
      std::fflush(stdout);
      for (const Model model : models) {
        const bool whole = !target.image.ends_with("gadgets");
        if (whole || !options.sample) {  // the gadgets' plots take long to draw
          tabulate(file,
                   fmt::format("{};{:d};{};{};{}", target.name, whole, masks, traces, names[model]),
                   results[model]);
        }
        const std::string what = fmt::format("{}, masks {}, {}", target.name, masks, names[model]);
        const bool expected = !masks_on || target.leaks[model];
        passed &= expected == (results[model].leaks > 0);
        if (expected && results[model].leaks == 0)
          notes.push_back("FAILED: no leak found in " + what);
        for (const std::string& place : results[model].places) {
          notes.push_back(fmt::format("{}: {}: {}", expected ? "Found" : "FAILED", what, place));
        }
      }
    }
  }
  fmt::print("\n");
  for (const std::string& note : notes) fmt::print("{}\n", note);
  return passed;
}

}  // namespace
}  // namespace leakage

int main(int argc, char** argv) try {
  const std::span arguments(argv + 1, argv + argc);
  if (arguments.size() < 2 || std::string_view(arguments.back()) == "--help") {
    fmt::print("{}", leakage::usage);
    return arguments.size() < 2 ? 2 : 0;
  }
  const leakage::Options options = leakage::parse(arguments);
  if (options.images) leakage::print_images(options);
  return options.images || leakage::report(options) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "leakage: %s\n", error.what());
  return 2;
}
