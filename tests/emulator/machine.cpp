#include "machine.hpp"

#include <stdexcept>

#include <ringfence/symmetric/keccak.hpp>

namespace emulator {
namespace {

int unicorn_id(int number) {
  if (number <= 12) return UC_ARM_REG_R0 + number;
  if (number == stack_pointer) return UC_ARM_REG_SP;
  if (number >= 16) return UC_ARM_REG_S0 + number - 16;
  return number == link_register ? UC_ARM_REG_LR : UC_ARM_REG_XPSR_NZCVQG;
}

void require(uc_err error) {
  if (error != UC_ERR_OK) throw std::runtime_error(std::string("Unicorn: ") + uc_strerror(error));
}

}  // namespace

Machine::Registers Machine::for_call(std::span<const u32> arguments, u32 stack) {
  Registers values{};
  std::ranges::copy(arguments, values.begin());
  values[stack_pointer] = stack;
  values[link_register] = return_address | 1;
  return values;
}

Machine::Machine(const Image& image) : flash_(image.flash) {
  // UC_MODE_MCLASS would select a Cortex-M33.
  require(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine_));
  require(uc_ctl_set_cpu_model(engine_, UC_CPU_ARM_CORTEX_M4));
  require(
      uc_mem_map_ptr(engine_, flash_start, flash_size, UC_PROT_READ | UC_PROT_EXEC, flash_.data()));
  require(uc_mem_map_ptr(engine_, ram_start, ram_size, UC_PROT_READ | UC_PROT_WRITE, ram.data()));
  require(uc_mem_map(engine_, 0xE000'0000, 0x1'0000, UC_PROT_READ | UC_PROT_WRITE));  // the DWT
  require(uc_context_alloc(engine_, &clean_));
  require(uc_context_save(engine_, clean_));
  uc_hook hook = 0;
  const uc_cb_hookcode_t count = [](uc_engine*, std::uint64_t address, u32, void* context) {
    auto& self = *static_cast<Machine*>(context);
    if (address == return_address || ++self.blocks_run > self.block_limit_) self.stop();
  };
  require(uc_hook_add(engine_, &hook, UC_HOOK_BLOCK, reinterpret_cast<void*>(count), this, 1, 0));
  // The hook above ends runs. An exit address would cost a translation each time.
  require(uc_ctl_exits_enable(engine_));
}

Machine::~Machine() {
  uc_context_free(clean_);
  uc_close(engine_);
}

u32 Machine::get(int number) const {
  std::uint64_t value = 0;
  uc_reg_read(engine_, unicorn_id(number), &value);
  return static_cast<u32>(value);
}

void Machine::set(int number, u32 value) {
  const std::uint64_t wide = value;
  uc_reg_write(engine_, unicorn_id(number), &wide);
}

u32 Machine::pc() const {
  u32 value = 0;
  uc_reg_read(engine_, UC_ARM_REG_PC, &value);
  return value;
}

Machine::Registers Machine::registers() const {
  Registers values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = get(static_cast<int>(i));
  return values;
}

void Machine::restore(const Registers& values) {
  uc_context_restore(engine_, clean_);
  for (std::size_t i = 0; i < values.size(); ++i) set(static_cast<int>(i), values[i]);
}

void Machine::patch(u32 address, std::span<const std::uint8_t> bytes) {
  std::ranges::copy(bytes, flash_.begin() + (address - flash_start));
  require(
      uc_ctl_remove_cache(engine_, std::uint64_t{address}, std::uint64_t{address + bytes.size()}));
}

bool Machine::run(u32 start, std::uint64_t blocks) {
  blocks_run = 0;
  block_limit_ = blocks;
  return uc_emu_start(engine_, start | 1, 0, 0, 0) == UC_ERR_OK && pc() == return_address;
}

void Machine::leave_function() {
  const u32 back = get(link_register);
  uc_reg_write(engine_, UC_ARM_REG_PC, &back);
}

void Machine::on_code(u32 first, u32 last, std::function<void(u32)> hook) {
  const uc_cb_hookcode_t call = [](uc_engine*, std::uint64_t address, u32, void* context) {
    (*static_cast<std::function<void(u32)>*>(context))(static_cast<u32>(address));
  };
  uc_hook handle = 0;
  require(uc_hook_add(engine_, &handle, UC_HOOK_CODE, reinterpret_cast<void*>(call),
                      &hooks_.emplace_back(std::move(hook)), first, last));
}

void Machine::on_transfer(std::function<void(bool, u32)> hook) {
  const uc_cb_hookmem_t call = [](uc_engine*, uc_mem_type type, std::uint64_t, int size,
                                  std::int64_t value, void* context) {
    const auto& report = static_cast<Machine*>(context)->transfer_hook_;
    const u32 lanes = size < 4 ? (1U << (8 * size)) - 1 : ~0U;
    report(type == UC_MEM_WRITE, static_cast<u32>(value) & lanes);
    if (size == 8) report(type == UC_MEM_WRITE, static_cast<u32>(value >> 32));
  };
  transfer_hook_ = std::move(hook);
  uc_hook handle = 0;
  require(uc_hook_add(engine_, &handle, UC_HOOK_MEM_READ_AFTER | UC_HOOK_MEM_WRITE,
                      reinterpret_cast<void*>(call), this, 1, 0));
}

void Machine::permute_on_host(bool interleaved) {
  ringfence::KeccakStates<1> state;
  if (get(0) - ram_start > ram_size - sizeof state) return;  // a stray pointer is left to crash
  const auto bytes = memory(get(0), sizeof state);
  std::memcpy(&state, bytes.data(), sizeof state);
  for (auto& word : state) word = interleaved ? ringfence::detail::deinterleave(word) : word;
  ringfence::Keccak<>::permute(state);
  for (auto& word : state) word = interleaved ? ringfence::detail::interleave(word) : word;
  std::memcpy(bytes.data(), &state, sizeof state);
  leave_function();
}

void Machine::shortcut_keccak(const Image& image) {
  const u32 entry = image.matching({"m4::KeccakRounds::permute"}).at(0).address;
  on_code(entry, entry, [this](u32) {
    if (blocks_run > 1) permute_on_host(true);
  });
}

}  // namespace emulator
