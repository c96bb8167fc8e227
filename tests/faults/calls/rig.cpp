#include "rig.hpp"

#include <random>
#include <stdexcept>
#include <utility>

namespace faults {
namespace {

constexpr u32 first_argument = ram_start + 0x200;  // after the probe's own variables
constexpr u32 largest_aside = 32 << 10;            // RAM has no room for two of a larger key

void require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("without a fault, " + what);
}

}  // namespace

Buffer noise(std::size_t size, u32 seed) {
  std::mt19937 generator(seed);
  Buffer bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(generator()); });
  return bytes;
}

Argument source_of(u32 seed, bool healthy) {
  Buffer bytes(8 + 128);
  bytes[4] = healthy ? 1 : 0;
  std::ranges::copy(noise(128, seed), bytes.begin() + 8);
  return {Argument::source, bytes};
}

Buffer output_of(Machine& machine, Region output) {
  const auto bytes = machine.memory(output.start, output.size);
  return {bytes.begin(), bytes.end()};
}

Rig::Rig(const std::string& path, std::string c_prefix)
    : image(path), c_prefix_(std::move(c_prefix)), machine_(image) {
  machine_.shortcut_keccak(image);
}

u32 Rig::size(const std::string& name) { return run(lay_out({name + "_size", {}})); }

Buffer Rig::encoding(const std::string& kind, const Buffer& key) {
  if (is_c()) return key;
  const u32 length = size(kind + "_encoding");
  return output_of(machine_, {run(lay_out({kind + "_encoding", {key_in(key)}})), length});
}

/// In C an output has no length, a key has one, and a source is a function with its state.
void Rig::pass(Call& call, const Argument& argument, Region region, bool in_c) const {
  const Argument::Role role = argument.role;
  if (in_c && role == Argument::source)
    call.arguments.push_back(image.address_of("from_source") | 1);
  const u32 number = role == Argument::one ? 1 : 0;
  call.arguments.push_back(role >= Argument::null ? number : region.start);
  if (in_c ? role == Argument::input || role == Argument::key : argument.with_size) {
    call.arguments.push_back(region.size);
  }
}

WholeCall Rig::lay_out(const Invocation& invocation, Turn turn, const Call& state) const {
  WholeCall target{state};
  Call& call = target.call;
  const bool in_c = is_c() && image.symbols().contains(c_prefix_ + invocation.entry);
  call.entry = image.address_of(in_c ? c_prefix_ + invocation.entry : invocation.entry);
  // A message that is a little longer leaves all else in its place.
  const auto room = [](const Argument& argument) {
    return static_cast<u32>(argument.bytes.size() + 255) / 128 * 128;
  };
  u32 next = first_argument;
  u32 aside = first_argument + 128;
  for (const Argument& argument : invocation.arguments) aside += room(argument);
  for (const Argument& argument : invocation.arguments) {
    const auto& [role, bytes, with_size] = argument;
    const bool written = role == Argument::output || role == Argument::scratch;
    Region region{std::exchange(next, next + room(argument)), static_cast<u32>(bytes.size())};
    if (turn == Turn::earlier && !written && region.size < largest_aside) {
      region.start = std::exchange(aside, aside + room(argument));
    }
    pass(call, argument, region, in_c);
    if (turn != Turn::later || !written) call.put(region.start, bytes);
    if (role == Argument::output) target.outputs.push_back(region);
    if (role == Argument::input) target.inputs.push_back(region);
    // A raw key counts from its first read.
    if (role == Argument::key) (is_c() ? target.inputs : target.keys).push_back(region);
    if (role == Argument::scratch || role == Argument::shares) target.scratch.push_back(region);
  }
  for (const auto& [name, symbol] : image.symbols()) {
    if (!symbol.is_function) continue;
    const Region code{symbol.address, symbol.size};
    if (name.starts_with("Source::fill") || name.find("c::Callback::fill") != std::string::npos) {
      target.sources.push_back(code);
    }
    if (name.find("caller::") != std::string::npos || name == "streamed") {
      target.callers.push_back(code);
    }
  }
  if (invocation.entry == "streamed") target.status_at = image.address_of("stream_status");
  return target;
}

u32 Rig::run(const WholeCall& target) {
  require(target.call.run(image, machine_), "a call did not return");
  for (const Regions* regions : {&target.inputs, &target.keys}) {
    for (const auto [start, size] : *regions) {
      require(std::ranges::equal(machine_.memory(start, size),
                                 std::span(target.call.ram).subspan(start - ram_start, size)),
              "the stack overran an input");
    }
  }
  return target.status_in(machine_);
}

bool Rig::succeeds(const Invocation& invocation) {
  return run(lay_out(invocation)) == RINGFENCE_OK;
}

std::vector<Buffer> Rig::outputs(const Invocation& invocation) {
  const WholeCall target = lay_out(invocation);
  require(run(target) == target.ok, invocation.entry + " failed");
  std::vector<Buffer> results;
  for (const Region output : target.outputs) results.push_back(output_of(machine_, output));
  return results;
}

WholeCall Rig::target(const Invocation& earlier, const Invocation& invocation, bool succeeds) {
  const WholeCall before = lay_out(earlier, Turn::earlier);
  Call state{};
  follow(state, before.call, image, machine_);
  require(before.status_in(machine_) == before.ok, "the earlier " + earlier.entry + " failed");
  WholeCall target = lay_out(invocation, Turn::later, state);
  require((run(target) == target.ok) == succeeds,
          invocation.entry + (succeeds ? " failed" : " succeeded"));
  return target;
}

}  // namespace faults
