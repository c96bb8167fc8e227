#include "target.hpp"

#include <cstring>
#include <memory>

#include <ringfence/core/status.hpp>

#include "names.hpp"

namespace campaign {
namespace {

/// The trace of a longer call would take gigabytes.
constexpr std::uint64_t most_blocks = 10'000'000;

/// Overwrites the start of FUNCTION[=VALUE] with code that returns the value.
Region stub(Image& image, const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const auto given =
      equals == std::string::npos ? std::nullopt : as_number(text.substr(equals + 1));
  const Region function = function_named(image, given ? text.substr(0, equals) : text);
  const u32 value = given.value_or(0);
  constexpr u32 movs_r0 = 0x2000, movw = 0xF240, movt = 0xF2C0, bx_lr = 0x4770;
  std::vector<u32> code{movs_r0 | value, bx_lr};
  if (value > 255) {
    code.clear();
    for (const auto& [opcode, half] : {std::pair{movw, value & 0xFFFF}, {movt, value >> 16}}) {
      code.push_back(opcode | (half >> 11 & 1) << 10 | half >> 12);
      code.push_back((half >> 8 & 7) << 12 | (half & 255));
    }
    code.push_back(bx_lr);
  }
  const Region place{function.start, static_cast<u32>(2 * code.size())};
  const auto room = image.bytes(place.start, place.size);
  if (room.empty() || (function.size != 0 && function.size < place.size)) {
    fail("--stub {}: the function is shorter than the {} bytes of a stub", text, place.size);
  }
  auto* out = const_cast<std::uint8_t*>(room.data());
  for (const u32 half : code) {
    *out++ = static_cast<std::uint8_t>(half);
    *out++ = static_cast<std::uint8_t>(half >> 8);
  }
  return place;
}

std::string where(const Image& image, u32 address) {
  const std::string function = image.function_at(address);
  return fmt::format("{:#x}{}{}", address, function.empty() ? "" : " in ", function);
}

/// Runs a call without a fault, and says why if it does not return.
void run(const Call& call, const std::string& name, const Image& image, Machine& machine) {
  if (call.run(image, machine)) return;
  const std::string at = where(image, machine.pc());
  if (machine.blocks_run > call.most_blocks) {
    fail(
        "without a fault, {} has not returned after {} basic blocks, and is at {}. If it waits "
        "for hardware, --stub replaces a function",
        name, call.most_blocks, at);
  }
  if (!machine.bad_address) {
    fail(
        "without a fault, {} stops at {}: on a breakpoint, a trap, a wait for an interrupt, or an "
        "instruction that the core lacks. See --stub and --core",
        name, at);
  }
  const u32 address = *machine.bad_address;
  const bool is_peripheral = Region{0x4000'0000, 0x2000'0000}.holds(address);
  fail("without a fault, {} crashes at {}, reaching for {:#x}. {}", name, at, address,
       is_peripheral ? "That is a peripheral, and none is emulated: --stub replaces a function"
                     : "Does it lack an argument, a --setup, or RAM that --ram would add?");
}

Regions functions(const Image& image, const Words& names) {
  Regions all;
  for (const std::string& name : names) {
    all.push_back(function_named(image, name));
    if (all.back().size == 0) fail("the file does not say where the function {} ends", name);
  }
  return all;
}

Regions places(const Image& image, const Words& names) {
  Regions all;
  for (const std::string& name : names) all.push_back(place_named(image, name));
  return all;
}

/// The call with all that the constructors and the set-up leave behind.
Call call_after_setup(const Image& image, const Options& options, Machine& machine) {
  const auto stacked = static_cast<u32>(8 * (options.arguments.size() / 2 + 8));
  Call call{0, {}, image.ram, image.stack_top - stacked};
  call.most_blocks = most_blocks;
  const auto first = [&](u32 entry, const std::string& name) {
    call.entry = entry;
    run(call, name, image, machine);
    call.ram = machine.ram;
    call.stale = machine.registers();
  };
  for (const u32 entry : image.constructors) first(entry & ~1U, "a static constructor");
  for (const std::string& name : options.setups) first(function_named(image, name).start, name);
  // The worst that a caller can leave in the registers that it expects to be preserved.
  std::fill(&call.stale[4], &call.stale[12], options.ok);
  std::fill(call.stale.end() - 16, call.stale.end(), options.ok);
  call.entry = function_named(image, options.function).start;
  for (const std::string& text : options.arguments)
    call.arguments.push_back(value_named(image, text));
  return call;
}

void locate_status(WholeCall& target, const Image& image, const std::string& text) {
  if (text == "none") {  // a word above the stack says ok, whatever happens
    const u32 word = image.stack_top - 4;
    std::memcpy(&target.call.ram.at(word - image.ram_regions[0].start), &target.ok, 4);
    target.status_at = word;
  } else if (text != "r0") {
    const Region word = place_named(image, text, 4);
    if (word.size != 4 || !offset_in(image.ram_regions, word.start)) {
      fail("--status {}: a status is 4 bytes of RAM", text);
    }
    target.status_at = word.start;
  }
}

void check_clean_run(const WholeCall& target, const Image& image, const Options& options,
                     Machine& machine) {
  run(target.call, options.function, image, machine);
  u32 status = machine.get(0);
  if (target.status_at) std::memcpy(&status, machine.memory(*target.status_at, 4).data(), 4);
  if (options.refuses && status == target.ok) {
    fail("without a fault, {} gives ok, and --refuse says that it must not", options.function);
  }
  if (!options.refuses && status != target.ok) {
    const std::string_view meaning = to_string(static_cast<ringfence::Status>(status));
    fail("without a fault, {} gives {:#x}{}, and ok is {:#x}. See --setup, --ok and --refuse",
         options.function, status,
         meaning == to_string(ringfence::Status{}) ? "" : fmt::format(" ({})", meaning), target.ok);
  }
  if (!options.refuses && target.outputs.empty()) {
    fail("nothing tells a wrong run from a right one: give --result, or --refuse");
  }
  for (std::size_t i = 0; i < target.outputs.size(); ++i) {
    const auto [start, size] = target.outputs[i];
    const auto at = offset_in(image.ram_regions, start, size);
    if (!at) fail("--result {}: that is in flash", options.results[i]);
    if (!options.refuses && std::memcmp(&target.call.ram[*at], &machine.ram[*at], size) == 0) {
      fail(
          "--result {}: the call leaves it as it was, so a fault that keeps it from being written "
          "would not show. Is it the right place, and does the set-up leave other bytes there?",
          options.results[i]);
    }
  }
}

}  // namespace

WholeCall target_of(Image& image, const Options& options) {
  Regions sources = functions(image, options.sources);
  for (const std::string& text : options.stubs) sources.push_back(stub(image, text));
  const auto machine = std::make_shared<Machine>(image);
  // Only with a hook on each instruction does the emulator know at which one it crashed.
  machine->on_code(0, ~u32{0}, [](u32) {});

  WholeCall target{call_after_setup(image, options, *machine)};
  target.ok = options.ok;
  target.outputs = places(image, options.results);
  target.inputs = places(image, options.inputs);
  target.keys = places(image, options.keys);
  target.callers = functions(image, options.callers);
  target.sources = sources;
  for (const Regions* some : {&target.outputs, &target.inputs}) {
    for (const Region& region : *some) target.arguments.push_back(region.size);
  }
  locate_status(target, image, options.status);
  check_clean_run(target, image, options, *machine);

  Regions judges;
  for (const std::string& name : options.also_right) judges.push_back(function_named(image, name));
  if (judges.empty()) return target;
  target.patience = 16;  // another right result may take much longer
  target.also_right = [=, &image, call = target.call, ok = target.ok](Machine& faulted) mutable {
    call.ram = faulted.ram;
    return std::ranges::any_of(judges, [&](Region judge) {
      call.entry = judge.start;
      return call.run(image, *machine) && machine->get(0) == ok;
    });
  };
  return target;
}

}  // namespace campaign
