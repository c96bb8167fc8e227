#include "machine.hpp"

#include <fmt/format.h>

#include <algorithm>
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

Machine::Registers Machine::for_call(const Image& image, std::span<const u32> arguments) {
  Registers values = for_call(arguments, image.stack_top);
  values[link_register] = image.return_address | 1;
  return values;
}

Machine::Machine(const Image& image, Core core)
    : ram(image.ram),
      flash_(image.flash),
      flash_regions_(image.flash_regions),
      ram_regions_(image.ram_regions),
      return_address_(image.return_address) {
  constexpr std::array models{UC_CPU_ARM_CORTEX_M3, UC_CPU_ARM_CORTEX_M4, UC_CPU_ARM_CORTEX_M7,
                              UC_CPU_ARM_CORTEX_M33};
  // UC_MODE_MCLASS would always select a Cortex-M33.
  require(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine_));
  require(uc_ctl_set_cpu_model(engine_, models.at(static_cast<std::size_t>(core))));
  const auto map = [&](const Regions& regions, std::uint8_t* bytes, u32 rights) {
    for (const Region region : regions) {
      require(uc_mem_map_ptr(engine_, region.start, region.size, rights, bytes));
      bytes += region.size;
    }
  };
  const bool code_in_ram = std::ranges::any_of(image.symbols(), [&](const auto& entry) {
    return entry.second.is_function && in_ram(entry.second.address, 2);
  });
  map(flash_regions_, flash_.data(), UC_PROT_READ | UC_PROT_EXEC);
  map(ram_regions_, ram.data(), code_in_ram ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_WRITE);
  require(uc_mem_map(engine_, 0xE000'0000, 0x1'0000, UC_PROT_READ | UC_PROT_WRITE));  // the DWT
  require(uc_context_alloc(engine_, &clean_));
  require(uc_context_save(engine_, clean_));
  uc_hook hook = 0;
  const uc_cb_hookcode_t count = [](uc_engine*, std::uint64_t address, u32, void* context) {
    auto& self = *static_cast<Machine*>(context);
    if (address == self.return_address_ || ++self.blocks_run > self.block_limit_) {
      self.stop();
    } else {
      self.last_block = static_cast<u32>(address);
      if (self.block_hook_) self.block_hook_(self.last_block);
    }
  };
  require(uc_hook_add(engine_, &hook, UC_HOOK_BLOCK, reinterpret_cast<void*>(count), this, 1, 0));
  const uc_cb_eventmem_t note = [](uc_engine*, uc_mem_type, std::uint64_t address, int,
                                   std::int64_t, void* context) {
    static_cast<Machine*>(context)->bad_address = static_cast<u32>(address);
    return false;
  };
  require(
      uc_hook_add(engine_, &hook, UC_HOOK_MEM_INVALID, reinterpret_cast<void*>(note), this, 1, 0));
  // The first hook ends runs. An exit address would cost a translation each time.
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

bool Machine::is_thumb() const {
  std::size_t mode = 0;
  uc_query(engine_, UC_QUERY_MODE, &mode);
  return (mode & UC_MODE_THUMB) != 0;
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

std::span<std::uint8_t> Machine::memory(u32 address, std::size_t size) {
  const auto at = offset_in(ram_regions_, address, size);
  if (!at) throw std::runtime_error(fmt::format("{} bytes at {:#x} are not in RAM", size, address));
  return std::span(ram).subspan(*at, size);
}

void Machine::patch(u32 address, std::span<const std::uint8_t> bytes) {
  const auto at = offset_in(flash_regions_, address, bytes.size());
  std::ranges::copy(bytes, at ? flash_.data() + *at : memory(address, bytes.size()).data());
  require(
      uc_ctl_remove_cache(engine_, std::uint64_t{address}, std::uint64_t{address + bytes.size()}));
}

bool Machine::run(u32 start, std::uint64_t blocks) {
  blocks_run = 0;
  bad_address.reset();
  block_limit_ = blocks;
  return uc_emu_start(engine_, start | 1, 0, 0, 0) == UC_ERR_OK && pc() == return_address_;
}

void Machine::jump(u32 address) { uc_reg_write(engine_, UC_ARM_REG_PC, &address); }

void Machine::on_code(u32 first, u32 last, std::function<void(u32)> hook) {
  const uc_cb_hookcode_t call = [](uc_engine*, std::uint64_t address, u32, void* context) {
    (*static_cast<std::function<void(u32)>*>(context))(static_cast<u32>(address));
  };
  uc_hook handle = 0;
  require(uc_hook_add(engine_, &handle, UC_HOOK_CODE, reinterpret_cast<void*>(call),
                      &hooks_.emplace_back(std::move(hook)), first, last));
}

void Machine::on_transfer(std::function<void(bool, u32)> hook) {
  on_access([report = std::move(hook)](bool store, u32, u32, u32 value) { report(store, value); });
}

void Machine::on_access(std::function<void(bool, u32, u32, u32)> hook) {
  const uc_cb_hookmem_t call = [](uc_engine*, uc_mem_type type, std::uint64_t address, int size,
                                  std::int64_t value, void* context) {
    const auto& report = static_cast<Machine*>(context)->access_hook_;
    const u32 lanes = size < 4 ? (1U << (8 * size)) - 1 : ~0U;
    const bool store = type == UC_MEM_WRITE;
    const auto at = static_cast<u32>(address);
    report(store, at, static_cast<u32>(std::min(size, 4)), static_cast<u32>(value) & lanes);
    if (size == 8) report(store, at + 4, 4, static_cast<u32>(value >> 32));
  };
  access_hook_ = std::move(hook);
  uc_hook handle = 0;
  require(uc_hook_add(engine_, &handle, UC_HOOK_MEM_READ_AFTER | UC_HOOK_MEM_WRITE,
                      reinterpret_cast<void*>(call), this, 1, 0));
}

void Machine::permute_on_host(bool interleaved) {
  ringfence::KeccakStates<1> state;
  if (!in_ram(get(0), sizeof state)) return;  // a stray pointer is left to crash
  const auto bytes = memory(get(0), sizeof state);
  std::memcpy(&state, bytes.data(), sizeof state);
  for (auto& word : state) word = interleaved ? ringfence::detail::deinterleave(word) : word;
  ringfence::Keccak<>::permute(state);
  for (auto& word : state) word = interleaved ? ringfence::detail::interleave(word) : word;
  std::memcpy(bytes.data(), &state, sizeof state);
  leave_function();
}

std::map<u32, bool> Machine::permutations(const Image& image) {
  std::map<u32, bool> found;
  for (const auto& [name, symbol] : image.symbols()) {
    const auto has = [&text = name](const char* part) {
      return text.find(part) != std::string::npos;
    };
    const bool interleaved = has("m4::KeccakRounds::permute(");
    if (!symbol.is_function || has(".part.") || has("{lambda")) continue;
    if (!interleaved && !(has("::KeccakRounds<") && has(">::permute("))) continue;
    found.emplace(symbol.address, interleaved);
  }
  return found;
}

void Machine::shortcut_keccak(const Image& image) {
  for (const auto& entry : permutations(image)) {
    on_code(entry.first, entry.first, [this, interleaved = entry.second](u32) {
      if (blocks_run > 1) permute_on_host(interleaved);
    });
  }
}

}  // namespace emulator
