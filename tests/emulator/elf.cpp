#include "elf.hpp"

#include <cxxabi.h>
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>

namespace emulator {
namespace {

/// Reads only what is asked for, since most of a large file is debugging information.
class File {
 public:
  explicit File(const std::string& path) : path_(path) {
    std::error_code error;
    size = std::filesystem::file_size(path, error);
    if (error) refuse("cannot be read: " + error.message());
    stream_.open(path, std::ios::binary);
    if (!stream_) refuse(fmt::format("cannot be read: {}", std::strerror(errno)));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw std::runtime_error(path_ + " " + cause);
  }

  template <class T = std::uint8_t>
  std::vector<T> read(std::uint64_t offset, std::uint64_t count) {
    const std::uint64_t bytes = count * sizeof(T);
    if (count != 0 && offset + bytes > size) {
      refuse(fmt::format("is truncated or damaged: it has {} bytes, and its headers describe {}",
                         size, offset + bytes));
    }
    if (bytes > most_bytes) refuse("is too large: one of its parts has more than 64 MB");
    std::vector<T> values(count);
    stream_.seekg(static_cast<std::streamoff>(count == 0 ? 0 : offset));
    stream_.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(bytes));
    if (!stream_) refuse("cannot be read");
    return values;
  }

  template <class T = std::uint8_t>
  std::vector<T> read(const Elf32_Shdr& section) {
    return read<T>(section.sh_offset, section.sh_size / sizeof(T));
  }

  std::uint64_t size = 0;

 private:
  std::string path_;
  std::ifstream stream_;
};

Elf32_Ehdr read_header(File& file) {
  if (file.size < SELFMAG || std::memcmp(file.read(0, SELFMAG).data(), ELFMAG, SELFMAG) != 0) {
    file.refuse("is no ELF file. Give what the linker wrote, not a .bin or .hex made from it");
  }
  const auto header = file.read<Elf32_Ehdr>(0, 1)[0];
  if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
      header.e_machine != EM_ARM) {
    file.refuse("is not for a 32-bit little-endian Arm processor");
  }
  if (header.e_type != ET_EXEC) file.refuse("is an object file or a library, not linked firmware");
  if (header.e_phentsize != sizeof(Elf32_Phdr) ||
      (header.e_shnum != 0 && header.e_shentsize != sizeof(Elf32_Shdr))) {
    file.refuse("is damaged: its headers have the wrong size");
  }
  return header;
}

std::string demangle(const char* name) {
  if (!std::string_view(name).starts_with("_Z")) return name;  // `f` would become `float`
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name, nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

void read_symbols(Elf& elf, File& file, const Elf32_Shdr& table, const Elf32_Shdr& strings) {
  auto names = file.read<char>(strings);
  names.push_back(0);
  for (const Elf32_Sym& symbol : file.read<Elf32_Sym>(table)) {
    if (symbol.st_name >= names.size()) file.refuse("is damaged: a symbol has no name");
    const char* name = &names[symbol.st_name];
    const int type = ELF32_ST_TYPE(symbol.st_info);
    if (symbol.st_shndx == SHN_UNDEF || type > STT_FUNC || *name == 0 || *name == '$') continue;
    const u32 thumb_bit = type == STT_FUNC ? 1 : 0;
    elf.symbols.emplace(printable(demangle(name)), Symbol{symbol.st_value & ~thumb_bit,
                                                          symbol.st_size, type == STT_FUNC, name});
  }
}

/// The core that the build attributes ask for, as in the addenda to Arm's ABI.
Core core_of(File& file, const Buffer& attributes) {
  enum : std::uint8_t { architecture = 6, profile = 7, fpu = 10 };
  constexpr std::size_t vendor = 5;  // after a version and a length
  std::size_t at = vendor + sizeof "aeabi" + 5;
  if (attributes.size() < at || std::memcmp(&attributes[vendor], "aeabi", 6) != 0) return Core::m4;
  std::map<int, int> values;
  while (at + 1 < attributes.size() && !values.contains(fpu)) {
    const int tag = attributes[at++];
    values.try_emplace(tag, attributes[at]);
    const bool is_text = tag == 4 || tag == 5 || (tag > 32 && tag % 2 == 1);
    while (at < attributes.size() && (is_text ? attributes[at] != 0 : attributes[at] > 127)) ++at;
    ++at;
  }
  constexpr int v7 = 10, v7e_m = 13, fp_v8 = 7;
  if (values[profile] == 'A' || values[profile] == 'R' || values[architecture] < v7) {
    file.refuse("is for an Arm processor that is no Cortex-M");
  }
  if (values[architecture] == v7e_m) return values[fpu] >= fp_v8 ? Core::m7 : Core::m4;
  return values[architecture] < v7e_m ? Core::m3 : Core::m33;
}

/// A vector table begins a section with the stack's top and the address of the entry point.
std::optional<u32> stack_top_of(const Elf& elf, File& file, std::span<const Elf32_Shdr> sections,
                                u32 entry) {
  for (const Elf32_Shdr& section : sections) {
    if (section.sh_type != SHT_PROGBITS || (section.sh_flags & SHF_ALLOC) == 0) continue;
    if (section.sh_size < 8) continue;
    const auto words = file.read<u32>(section.sh_offset, 2);
    if (words[1] == (entry | 1) && words[0] != 0 && words[0] % 4 == 0) return words[0];
  }
  for (const char* name : {"board_stack_top", "_estack", "__StackTop", "__stack", "_stack"}) {
    const auto found = elf.symbols.find(name);
    if (found != elf.symbols.end()) return found->second.address;
  }
  return {};
}

/// Linker scripts may fold the list into another section, and mark its ends with symbols.
std::vector<u32> constructors_between(const Elf& elf, const char* first, const char* last) {
  if (!elf.symbols.contains(first) || !elf.symbols.contains(last)) return {};
  const u32 begin = elf.symbols.find(first)->second.address;
  const u32 size = elf.symbols.find(last)->second.address - begin;
  std::vector<u32> list;
  for (const Elf::Segment& segment : elf.segments) {
    const std::uint64_t offset = begin - segment.address;
    if (size < 4 || offset + size > segment.bytes.size()) continue;
    list.resize(size / 4);
    std::memcpy(list.data(), &segment.bytes[offset], 4 * list.size());
  }
  return list;
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < 32 || c == 127; }, '?');
  return text;
}

Elf::Elf(const std::string& path) {
  File file(path);
  const Elf32_Ehdr header = read_header(file);
  std::uint64_t total = 0;
  for (const Elf32_Phdr& part : file.read<Elf32_Phdr>(header.e_phoff, header.e_phnum)) {
    if (part.p_type != PT_LOAD || part.p_memsz == 0) continue;
    total += part.p_memsz;
    if (total > most_bytes) file.refuse("is too large: it loads more than 64 MB");
    if (part.p_filesz > part.p_memsz) file.refuse("is damaged: a segment is larger than its place");
    segments.push_back({part.p_vaddr, part.p_paddr, part.p_memsz, (part.p_flags & PF_X) != 0,
                        (part.p_flags & PF_W) != 0, file.read(part.p_offset, part.p_filesz)});
  }
  if (std::ranges::all_of(segments, [](const Segment& part) { return part.bytes.empty(); })) {
    file.refuse("holds no code. Is it only the debugging information?");
  }

  const auto sections = file.read<Elf32_Shdr>(header.e_shoff, header.e_shnum);
  for (const Elf32_Shdr& section : sections) {
    if (section.sh_type == SHT_SYMTAB && section.sh_link < sections.size()) {
      read_symbols(*this, file, section, sections[section.sh_link]);
    } else if (section.sh_type == SHT_ARM_ATTRIBUTES) {
      core = core_of(file, file.read(section));
    } else if (section.sh_type == SHT_INIT_ARRAY || section.sh_type == SHT_PREINIT_ARRAY) {
      std::ranges::copy(file.read<u32>(section), std::back_inserter(constructors));
    }
  }
  for (const auto& [first, last] : {std::pair{"__init_array_start", "__init_array_end"},
                                    {"board_constructors", "board_constructors_end"}}) {
    if (constructors.empty()) constructors = constructors_between(*this, first, last);
  }
  stack_top = stack_top_of(*this, file, sections, header.e_entry);
}

}  // namespace emulator
