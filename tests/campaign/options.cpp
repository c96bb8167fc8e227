#include "options.hpp"

#include <getopt.h>

#include <charconv>

namespace campaign {

const char* const usage =
    R"(usage: cmake/run campaign FIRMWARE.elf FUNCTION [ARGUMENT...] [OPTION...]

Calls a function of Cortex-M firmware in an emulator, again and again, each time with one simulated
fault. Exits with 0 if no fault slips, with 1 if one does, and with 2 if the campaign cannot run.

An ARGUMENT is a number or a symbol, and -- goes before negative ones. A PLACE is
SYMBOL[+OFFSET][:SIZE] or ADDRESS:SIZE. Options marked * may be repeated.

What the call must do
* --result PLACE        an output: right if the status is ok, and else right or all zero
  --status r0|PLACE|none  where its 32-bit status is (r0)
  --ok VALUE            the status that means success (ringfence's)
  --refuse              it must fail, so that ok is a slip
* --also-right FUNCTION gives ok if results that differ are right too

What it works on
* --key PLACE           a key, whose bits also flip while it waits
* --input PLACE         a message or ciphertext, whose bits count once they were read
* --setup FUNCTION      runs first, without faults, after the static constructors
* --source FUNCTION     a random source: faults in it, and in what it calls, do not count
* --caller FUNCTION     faults in its own instructions do not count

The device
* --stub FUNCTION[=VALUE]  returns VALUE (0) at once, in place of a driver
* --ram ADDRESS:SIZE    RAM that the file does not mention
  --core m3|m4|m7|m33   (from the file)

The faults
  --share FRACTION      scales the five below (1)
  --edges FRACTION      of the first and last executions of each instruction, to skip (1)
  --skips COUNT         at random moments (20000)
  --register-flips COUNT  (20000)
  --memory-flips COUNT  (20000)
  --waiting FRACTION    of the bytes of keys and tables, to flip before the call (1)
  --seed NUMBER         (1)
  --replay FAULT        only this one, as a report names it: skip:1200
  --first               stop at the first slip
  --all                 list every slip

docs/own-firmware.md has an example.
)";

std::optional<u32> as_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  const int shift = text.ends_with('K') ? 10 : text.ends_with('M') ? 20 : 0;
  if (shift != 0) text.remove_suffix(1);
  u32 value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value, hex ? 16 : 10);
  if (read.ec != std::errc() || read.ptr != text.data() + text.size() || value > ~u32{0} >> shift)
    return {};
  return negative ? 0 - (value << shift) : value << shift;
}

namespace {

u32 number(const std::string& text) {
  const auto value = as_number(text);
  if (!value) fail("give a 32-bit number, such as 42 or 0x2A");
  return *value;
}

u32 count(const std::string& text) {
  const auto value = as_number(text);
  if (!value || *value > 10'000'000) fail("give a count from 0 to 10000000");
  return *value;
}

double fraction(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != 0 || !(value >= 0 && value <= 1)) {
    fail("give a fraction from 0 to 1, such as 0.05");
  }
  return value;
}

Region region(const std::string& text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) fail("give ADDRESS:SIZE, such as 0x10000000:64K");
  return {number(text.substr(0, colon)), number(text.substr(colon + 1))};
}

Core core(const std::string& text) {
  const auto* const found = std::ranges::find(core_names, text);
  if (found == core_names.end()) fail("give one of {}", fmt::join(core_names, ", "));
  return static_cast<Core>(found - core_names.begin());
}

}  // namespace

Options parse(int argc, char** argv) {
  Options o;
  double share = 1;
  using Text = const std::string&;
  struct Rule {
    const char* name;
    std::function<void(Text)> take;
    int has_value = required_argument;
  };
  const auto list = [](Words& words) { return [&words](Text text) { words.push_back(text); }; };
  const auto flag = [](bool& value) { return [&value](Text) { value = true; }; };
  const std::vector<Rule> rules{
      {"result", list(o.results)},
      {"status", [&](Text text) { o.status = text; }},
      {"ok", [&](Text text) { o.ok = number(text); }},
      {"refuse", flag(o.refuses), no_argument},
      {"also-right", list(o.also_right)},
      {"key", list(o.keys)},
      {"input", list(o.inputs)},
      {"setup", list(o.setups)},
      {"source", list(o.sources)},
      {"caller", list(o.callers)},
      {"stub", list(o.stubs)},
      {"ram", [&](Text text) { o.ram.push_back(region(text)); }},
      {"core", [&](Text text) { o.core = core(text); }},
      {"share", [&](Text text) { share = fraction(text); }},
      {"edges", [&](Text text) { o.plan.edges = fraction(text); }},
      {"skips", [&](Text text) { o.plan.skips = count(text); }},
      {"register-flips", [&](Text text) { o.plan.register_flips = count(text); }},
      {"memory-flips", [&](Text text) { o.plan.memory_flips = count(text); }},
      {"waiting", [&](Text text) { o.plan.waiting = fraction(text); }},
      {"seed", [&](Text text) { o.plan.seed = number(text); }},
      {"replay", [&](Text text) { o.plan.replay = text; }},
      {"first", flag(o.plan.stop_at_slip), no_argument},
      {"all", flag(o.lists_all), no_argument},
      {"help", flag(o.wants_help), no_argument}};

  // With equal codes, getopt would take an ambiguous abbreviation for the first that it fits.
  constexpr int first_code = 256;
  std::vector<option> table(rules.size() + 1);
  for (std::size_t i = 0; i < rules.size(); ++i) {
    table[i] = {rules[i].name, rules[i].has_value, nullptr, first_code + static_cast<int>(i)};
  }
  for (int code = 0; (code = getopt_long(argc, argv, "h", table.data(), nullptr)) != -1;) {
    if (code == '?') fail("see: cmake/run campaign --help");
    const Rule& rule = code == 'h' ? rules.back() : rules[static_cast<u32>(code - first_code)];
    const std::string text = rule.has_value == no_argument ? "" : optarg;
    try {
      rule.take(text);
    } catch (const std::runtime_error& error) {
      fail("--{} {}: {}", rule.name, text, error.what());
    }
  }
  if (o.wants_help) return o;
  if (argc - optind < 2) fail("give an ELF file and a function; see: cmake/run campaign --help");
  o.file = argv[optind];
  o.function = argv[optind + 1];
  o.arguments.assign(argv + optind + 2, argv + argc);
  o.plan = o.plan.scaled(share);
  return o;
}

}  // namespace campaign
