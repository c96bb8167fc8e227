#include "injector.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace faults {

bool Call::run(const Image& image, Machine& machine) const {
  Machine::Registers registers = stale;
  const std::size_t in_registers = std::min<std::size_t>(arguments.size(), 4);
  std::copy_n(arguments.begin(), in_registers, registers.begin());
  registers[stack_pointer] = stack;
  registers[link_register] = image.return_address | 1;
  machine.restore(registers);
  std::ranges::copy(ram, machine.ram.begin());
  if (const u32 size = stacked().size; size > 0) {
    std::memcpy(machine.memory(stack, size).data(), &arguments[4], size);
  }
  return machine.run(entry, most_blocks);
}

Walker::Walker(Image& image) : guide(image), image_(image) {
  guide.on_code(0, ~u32{0}, [this](u32 address) {
    if (address > it_block_.first && address < it_block_.second) return;
    if (address - image_.return_address < 16) return;
    u32 next = address;
    for (u32 i = 0, count = instruction(address).conditional; i <= count; ++i) {
      visit_(step_++, next, address);
      next += instruction(next).size;
    }
    it_block_ = {address, next};
  });
}

const Instruction& Walker::instruction(u32 address) {
  auto& [known, decoded] = recent_[address / 2 % recent_.size()];
  if (decoded == nullptr || known != address) decoded = &image_.instruction(address);
  known = address;
  return *decoded;
}

void Walker::walk(const Call& call, Visit visit) {
  visit_ = std::move(visit);
  step_ = 0;
  it_block_ = {};
  call.run(image_, guide);
}

std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> Walker::first_and_last(
    const Call& call) {
  std::unordered_map<u32, std::pair<std::uint64_t, std::uint64_t>> steps;
  walk(call, [&](std::uint64_t step, u32 address, u32) {
    steps.try_emplace(address, step, step).first->second.second = step;
  });
  return steps;
}

bool Injector::run_clean(const Call& call) {
  const bool returned = call.run(image_, worker);
  block_budget = 2 * worker.blocks_run + 1000;
  return returned;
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
  if (fault.memory && worker.in_ram(*fault.memory, 1)) {
    worker.memory(*fault.memory, 1)[0] ^= static_cast<std::uint8_t>(1 << fault.bit);
  } else if (fault.memory) {
    const auto sound = image_.bytes(*fault.memory, 1);
    if (sound.empty()) throw std::runtime_error("a flip is aimed at neither RAM nor flash");
    worker.patch(*fault.memory, Buffer{static_cast<std::uint8_t>(sound[0] ^ 1 << fault.bit)});
    const bool returned = worker.run(position, block_budget);
    worker.patch(*fault.memory, sound);
    return returned;
  } else if (fault.reg >= 0) {
    worker.set(fault.reg, fault.value ^ (u32{1} << fault.bit));
  } else if (fault.address == position) {
    position += size;
  } else {
    // Within an IT block a write to PC is ignored. So the block runs once with a NOP patched in.
    const Buffer nop = size == 2 ? Buffer{0x00, 0xBF} : Buffer{0xAF, 0xF3, 0x00, 0x80};
    worker.patch(fault.address, nop);
    const bool returned = worker.run(position, 1);
    worker.patch(fault.address, image_.bytes(fault.address, size));
    if (returned) return true;
    position = worker.pc();
  }
  return worker.run(position, block_budget);
}

}  // namespace faults
