#include "image.hpp"

#include <capstone/capstone.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace emulator {
namespace {

/// The identifiers with which a name begins that was too much for the demangler.
std::string leading_identifiers(std::string_view mangled) {
  std::string text;
  mangled.remove_prefix(std::min(mangled.find_first_of("123456789"), mangled.size()));
  for (std::size_t length = 0;; mangled.remove_prefix(length)) {
    const auto [name, error] =
        std::from_chars(mangled.data(), mangled.data() + mangled.size(), length);
    mangled = {name, mangled.data() + mangled.size()};
    if (error != std::errc{} || length > mangled.size()) return text;
    text.append(text.empty() ? "" : "::").append(mangled.substr(0, length));
  }
}

/// A function's name without template arguments or the library's namespaces.
std::string shortened(const std::string& name) {
  std::string text;
  int depth = 0;
  int brackets = 0;  // among template arguments, where < and > may compare
  char before = 0;
  for (const char c : name.starts_with("_Z") ? leading_identifiers(name) : name) {
    if (depth > 0) brackets += c == '(' ? 1 : c == ')' ? -1 : 0;
    const bool compares = brackets > 0 || (depth > 0 && c == '<' && before == ')');
    before = c;
    depth += c == '<' && !compares ? 1 : 0;
    if (depth == 0) text += c;
    depth -= c == '>' && !compares && depth > 0 ? 1 : 0;
    for (const std::string_view noise : {"ringfence::", "detail::"}) {
      if (text.ends_with(noise)) text.resize(text.size() - noise.size());
    }
  }
  return text;
}

int register_number(unsigned id) {
  if (id >= ARM_REG_R0 && id <= ARM_REG_R12) return static_cast<int>(id - ARM_REG_R0);
  return id == ARM_REG_SP ? 13 : id == ARM_REG_LR ? 14 : -1;
}

std::uint64_t register_bits(unsigned id) {
  if (id >= ARM_REG_S0 && id <= ARM_REG_S31) return std::uint64_t{1} << (16 + id - ARM_REG_S0);
  if (id >= ARM_REG_D0 && id <= ARM_REG_D15)
    return std::uint64_t{3} << (16 + 2 * (id - ARM_REG_D0));
  const int number = register_number(id);
  return number < 0 ? 0 : std::uint64_t{1} << number;
}

/// Capstone misses some sources, so an operand counts as one unless it stands where results do.
void note_operands(Instruction& instruction, const cs_arm& detail) {
  const auto is = [&](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names,
                               [&](auto name) { return instruction.text.starts_with(name); });
  };
  const int results = is({"vpush", "vst", "bfi", "bfc"}) ? 0
                      : is({"pop", "vpop", "ldm"})       ? detail.op_count
                      : is({"ldrd", "umull", "smull"})   ? 2
                                                         : 1;
  for (int i = 0; i < detail.op_count; ++i) {
    const cs_arm_op& operand = detail.operands[i];
    std::uint64_t bits = 0;
    if (operand.type == ARM_OP_REG) bits = register_bits(static_cast<unsigned>(operand.reg));
    if (operand.type == ARM_OP_MEM) {
      bits = register_bits(operand.mem.base) | register_bits(operand.mem.index);
    }
    const bool is_base = operand.type == ARM_OP_MEM || (i == 0 && is({"ldm", "vldm"}));
    instruction.names |= bits;
    instruction.needs |= i < results && !is_base ? bits & ~instruction.writes : bits;
  }
}

}  // namespace

Image::Image(const std::string& path) : Image(Elf(path.ends_with(".elf") ? path : path + ".elf")) {}

Image::Image(const Elf& elf, const Regions& more_ram)
    : MemoryMap(elf, more_ram),
      core(elf.core),
      constructors(elf.constructors),
      symbols_(elf.symbols) {
  for (const auto& [name, symbol] : symbols_) {
    if (symbol.size != 0) extents_.emplace(symbol.address, std::pair{symbol.size, shortened(name)});
  }
}

std::span<const std::uint8_t> Image::bytes(u32 address, std::size_t size) const {
  if (const auto at = offset_in(flash_regions, address, size)) return {flash.data() + *at, size};
  if (const auto at = offset_in(ram_regions, address, size)) return {ram.data() + *at, size};
  return {};
}

std::vector<Image::Symbol> Image::matching(const std::vector<std::string>& parts) const {
  std::vector<Symbol> found;
  for (const auto& entry : symbols_) {
    const auto has = [&](const std::string& part) {
      return entry.first.find(part) != std::string::npos;
    };
    if (std::ranges::all_of(parts, has)) found.push_back(entry.second);
  }
  if (found.empty()) throw std::runtime_error("no symbol contains " + parts.at(0));
  return found;
}

u32 Image::address_of(const std::string& name) const {
  const auto entry = symbols_.find(name);
  if (entry == symbols_.end()) throw std::runtime_error("no symbol " + name);
  return entry->second.address;
}

std::string Image::function_at(u32 address) const {
  for (auto at = extents_.upper_bound(address); at != extents_.begin();) {
    --at;
    if (address - at->first < at->second.first) return at->second.second;
  }
  return "";
}

std::string Image::describe(u32 address) {
  return fmt::format("{:#x} `{}` in {}", address, instruction(address).text,
                     function_at(address).substr(0, 70));
}

const Instruction& Image::instruction(u32 address) {
  if (const auto known = decoded_.find(address); known != decoded_.end()) return known->second;
  const int newer = core >= Core::m7 ? CS_MODE_V8 : 0;
  const auto code = bytes(address, bytes(address, 4).empty() ? 2 : 4);
  csh decoder = 0;
  cs_open(CS_ARCH_ARM, static_cast<cs_mode>(CS_MODE_THUMB | CS_MODE_MCLASS | newer), &decoder);
  cs_option(decoder, CS_OPT_DETAIL, CS_OPT_ON);
  cs_insn* found = nullptr;
  if (cs_disasm(decoder, code.data(), code.size(), address, 1, &found) != 1) {
    cs_close(&decoder);
    throw std::runtime_error(fmt::format("cannot decode the instruction at {:#x}", address));
  }
  const std::string name = found->mnemonic;
  Instruction result{found->size,
                     {},
                     found->id == ARM_INS_IT ? static_cast<u32>(name.size() - 1) : 0,
                     name + " " + found->op_str};
  cs_regs read;
  cs_regs written;
  std::uint8_t read_count = 0;
  std::uint8_t written_count = 0;
  cs_regs_access(decoder, found, read, &read_count, written, &written_count);
  std::vector<unsigned> ids(read, read + read_count);
  // Capstone leaves out what a long multiply accumulates into, and what some transfers read.
  if (name.starts_with("smlal") || name.starts_with("umlal") || name.starts_with("push") ||
      name.starts_with("st") || name.starts_with("bx") || name.starts_with("movt") ||
      name.starts_with("ssat")) {
    const cs_arm& detail = found->detail->arm;
    for (int i = name.starts_with("ssat") ? 1 : 0; i < detail.op_count; ++i) {
      if (detail.operands[i].type == ARM_OP_REG)
        ids.push_back(static_cast<unsigned>(detail.operands[i].reg));
    }
  }
  for (const unsigned id : ids) {
    const int number = register_number(id);
    if (number >= 0 && std::ranges::count(result.reads, number) == 0)
      result.reads.push_back(number);
  }
  for (const unsigned id : std::span(written, written_count)) result.writes |= register_bits(id);
  for (const int number : result.reads) result.needs |= std::uint64_t{1} << number;
  note_operands(result, found->detail->arm);
  cs_free(found, 1);
  cs_close(&decoder);
  return decoded_.emplace(address, result).first->second;
}

}  // namespace emulator
