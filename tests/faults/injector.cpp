#include "injector.hpp"

#include <algorithm>

namespace faults {

Injector::Injector(Image& image) : guide(image), worker(image), image_(image) {
  guide.on_code(flash_start, return_address - 1, [this](u32 address) {
    if (address > it_block_.first && address < it_block_.second) return;
    u32 next = address;
    for (u32 i = 0, count = image_.instruction(address).conditional; i <= count; ++i) {
      visit_(step_++, next, address);
      next += image_.instruction(next).size;
    }
    it_block_ = {address, next};
  });
}

bool Injector::start(Machine& machine, const Call& call) {
  machine.restore(Machine::for_call(call.arguments, ram_start + ram_size - 64));
  std::ranges::copy(call.ram, machine.ram.begin());
  return machine.run(call.entry, ~std::uint64_t{0});
}

bool Injector::run_clean(const Call& call) {
  const bool returned = start(worker, call);
  block_budget_ = 2 * worker.blocks_run + 1000;
  return returned;
}

void Injector::walk(const Call& call, std::function<void(std::uint64_t, u32, u32)> visit) {
  visit_ = std::move(visit);
  step_ = 0;
  it_block_ = {};
  start(guide, call);
}

std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> Injector::first_and_last(
    const Call& call) {
  std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> steps;
  walk(call, [&](std::uint64_t step, u32 address, u32) {
    steps.try_emplace(address, step, step).first->second.second = step;
  });
  return steps;
}

void Injector::inject(const Call& call, bool with_flips, const Filter& filter, const Judge& judge) {
  run_clean(call);
  walk(call, [&](std::uint64_t step, u32 address, u32 position) {
    std::optional<Machine::Registers> registers;
    const auto attempt = [&](const Fault& fault) {
      if (!filter(fault)) return;
      if (!registers) registers = guide.registers();
      judge(fault, run_faulted(fault, position, *registers));
    };
    attempt({step, address});
    if (!with_flips) return;
    for (const int reg : image_.instruction(address).reads) {
      const u32 value = guide.get(reg);
      // The stack pointer has no bits 0 and 1.
      for (int bit = reg == 13 ? 2 : 0; bit < 32; ++bit) attempt({step, address, reg, bit, value});
    }
  });
}

bool Injector::run_faulted(const Fault& fault, u32 position, const Machine::Registers& registers) {
  std::ranges::copy(guide.ram, worker.ram.begin());
  worker.restore(registers);
  const u32 size = image_.instruction(fault.address).size;
  if (fault.reg >= 0) {
    worker.set(fault.reg, fault.value ^ (u32{1} << fault.bit));
  } else if (fault.address == position) {
    position += size;
  } else {
    // Within an IT block a write to PC is ignored. So the block runs once with a NOP patched in.
    const Buffer nop = size == 2 ? Buffer{0x00, 0xBF} : Buffer{0xAF, 0xF3, 0x00, 0x80};
    worker.patch(fault.address, nop);
    const bool returned = worker.run(position, 1);
    worker.patch(fault.address, std::span(image_.flash).subspan(fault.address - flash_start, size));
    if (returned) return true;
    position = worker.pc();
  }
  return worker.run(position, block_budget_);
}

}  // namespace faults
