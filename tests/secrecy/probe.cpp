// usage: PROGRAM [LEAK]. Runs every operation on each back end, or one that leaks on purpose.
#include "probe.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <cstring>
#include <string_view>
#include <utility>

#include <ringfence/arch/backend.hpp>
#include <ringfence/symmetric/detail/tag.hpp>

#if RINGFENCE_HOSTED
#include <cstdio>

#include "support/ceiling.hpp"
#else
#include "board.h"
#endif

extern "C" {
// The tracer sets these before `main` runs.
std::uint32_t probe_generator = 1;
std::uint32_t probe_leak = 0;

/// The tracer acts when this is called.
[[gnu::noinline]] void probe_declassify(const void* address, std::size_t size) {
  asm volatile("" : : "r"(address), "r"(size) : "memory");
}
}

namespace probe {
namespace {

namespace rf = ringfence;

void print(std::initializer_list<const char*> parts) {
#if RINGFENCE_HOSTED
  for (const char* part : parts) std::fputs(part, stdout);
#else
  for (const char* part : parts) board_print(part);
#endif
}

constexpr std::size_t stack_depth = RINGFENCE_HOSTED ? 400'000 : 32'000;

/// Byte strings one after another.
class Pool {
 public:
  void clear() { size_ = 0; }
  void add(Bytes bytes) {
    if (bytes.size() > bytes_.size() - size_) __builtin_trap();
    // Byte by byte, so that no copy of a secret passes through a register that could be spilt.
    for (const volatile std::uint8_t& byte : bytes) bytes_[size_++] = byte;
  }
  Bytes bytes() const { return Bytes(bytes_).first(size_); }
  bool contains(Bytes part) const { return !std::ranges::search(bytes(), part).empty(); }

 private:
  std::array<std::uint8_t, RINGFENCE_HOSTED ? 400'000 : 12'000> bytes_{};
  std::size_t size_ = 0;
};

Pool secrets;
Pool published;
std::array<rf::detail::Tag, 32> tags;
std::size_t tag_count = 0;
std::array<std::uint8_t, stack_depth> dead_stack;
const char* subject = "";
const char* operation = "";
unsigned calls = 0;
bool failed = false;
std::uint32_t digest = 0;

void fail(const char* what) {
  failed = true;
  if (std::string_view(subject) == "a leak") return;
  print(
      {"FAILED on ", rf::backend::Auto::name(), ": ", subject, ", ", operation, ": ", what, "\n"});
}

std::size_t distinct(Bytes bytes) {
  std::bitset<256> seen;
  for (const std::uint8_t byte : bytes) seen[byte] = true;
  return seen.count();
}

constexpr int hash_bits = RINGFENCE_HOSTED ? 18 : 14;

std::size_t hash(const std::uint8_t* eight_bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, eight_bytes, 8);
  return static_cast<std::size_t>((word * 0x9E37'79B9'7F4A'7C15) >> (64 - hash_bits));
}

void generate(std::span<std::uint8_t> out) {
  for (std::uint8_t& byte : out) {
    const std::uint32_t state = probe_generator = probe_generator * 1'664'525 + 1'013'904'223;
    byte = static_cast<std::uint8_t>(((state ^ (state >> 15)) * 0x2C1B'3C6D) >> 24);
  }
}

/// It leaves no tag in a register, for the next call to save on the stack.
[[gnu::noinline]] bool holds_a_tag() {
  const auto* wanted = reinterpret_cast<const volatile std::uint8_t*>(tags.data());
  for (std::size_t at = 0; at < stack_depth; at += 4) {
    if (rf::detail::load_as<std::uint32_t>(&dead_stack[at]) == 0) continue;
    for (std::size_t word = 0; word < 8 * tag_count; word += 4) {
      std::size_t same = 0;
      while (same < 4 && dead_stack[at + same] == wanted[word + same]) ++same;
      if (same == 4) return true;
    }
  }
  return false;
}

/// Prints a digest of all results so far, in letters that take no table and no branch.
[[maybe_unused]] void print_results() {
  std::array<char, 9> text{};
  for (std::size_t i = 0; i < 8; ++i) text[i] = static_cast<char>('a' + ((digest >> (4 * i)) & 15));
  if (calls != 0) print({subject, ": ", text.data(), "\n"});
}

/// Calls `function` on a cleared stack, and copies that out with no call that would overwrite it.
[[gnu::noinline]] rf::Status call_and_copy(rf::Status (*function)(const void*),
                                           const void* closure) {
  volatile std::uint8_t* bottom = nullptr;
#ifdef __x86_64__
  asm volatile("mov %%rsp, %0" : "=r"(bottom));
#else
  asm volatile("mov %0, sp" : "=r"(bottom));
#endif
  bottom -= stack_depth;
  std::uint8_t* copy = dead_stack.data();
  for (std::size_t i = 0; i < stack_depth; ++i) bottom[i] = 0;
  const rf::Status status = function(closure);
  for (std::size_t i = 0; i < stack_depth; ++i) copy[i] = bottom[i];
  return status;
}

}  // namespace

bool searching() {
#if defined(WITH_MSAN) || defined(WITH_TRACER)
  return false;
#elif defined(__linux__)
  return RUNNING_ON_VALGRIND == 0;
#else
  return true;
#endif
}

void begin(const char* name) {
#ifdef WITH_TRACER
  print_results();
#endif
  subject = name;
  secrets.clear();
  published.clear();
  tag_count = 0;
}

void record([[maybe_unused]] Bytes bytes) {
#ifdef WITH_TRACER
  for (const std::uint8_t byte : bytes) digest = (digest ^ (digest >> 15) ^ byte) * 0x2C1B'3C6D;
#endif
}

void hide(Bytes bytes) {
  record(bytes);
  if (searching()) secrets.add(bytes);
  PROBE_UNDEFINE(bytes.data(), bytes.size());
}

void publish(Bytes bytes) {
  record(bytes);
  RINGFENCE_DECLASSIFY(bytes.data(), bytes.size());
  if (searching()) published.add(bytes);
}

void seek(Bytes bytes) {
  if (searching()) secrets.add(bytes);
}

void seek_tag(std::initializer_list<Bytes> strings) {
  if (!searching()) return;
  if (tag_count == tags.size()) __builtin_trap();
  auto& tag = tags[tag_count++] = {};
  for (const Bytes bytes : strings) rf::detail::mix<rf::backend::Auto>(tag, bytes);
}

void call(const char* name, rf::Status (*function)(const void*), const void* closure,
          rf::Status expected) {
  operation = name;
  ++calls;
  rf::Status status = searching() ? call_and_copy(function, closure) : function(closure);
  RINGFENCE_DECLASSIFY(&status, sizeof status);
  if (status != expected) fail(to_string(status));
}

/// A find is 8 bytes that are varied enough not to match by chance, or else 32.
void search() {
  if (!searching()) return;
  static std::bitset<1 << hash_bits> filter;
  filter.reset();
  const Bytes all = secrets.bytes();
  for (std::size_t i = 0; i + 8 <= all.size(); ++i) filter[hash(&all[i])] = true;
  if (distinct(Bytes(dead_stack).first(256)) > 1) fail("it went deeper than the search does");
  if (holds_a_tag()) return fail("the tag of a secret is left");
  for (std::size_t i = 0; i + 32 <= stack_depth; ++i) {
    if (dead_stack[i] == 0 || !filter[hash(&dead_stack[i])]) continue;
    Bytes part = Bytes(dead_stack).subspan(i, 32);
    if (distinct(part.first(8)) >= 7) part = part.first(8);
    // Half that is public may be followed by a byte or two that match by chance.
    if (distinct(part) >= 3 && secrets.contains(part) &&
        !published.contains(part.first(part.size() / 2)) &&
        !published.contains(part.last(part.size() / 2))) {
      std::array<char, 48> text{"a secret is left at this depth: "};
      std::to_chars(&text[32], &text.back(), stack_depth - i);
      return fail(text.data());
    }
  }
}

bool Coins::fill(std::span<std::uint8_t> out) const {
  generate(out);
  hide(out);
  return true;
}

bool Masks::fill(std::span<std::uint8_t> out) const {
  generate(out);
  PROBE_UNDEFINE(out.data(), out.size());
  return true;
}

}  // namespace probe

#ifdef WITH_TRACER
int main() {
  if (probe_leak != 0) {
    probe::run_leaks(static_cast<char>(probe_leak));
  } else {
    probe::run_operations();
  }
  probe::print_results();
  return probe::failed ? 1 : 0;
}
#elif RINGFENCE_HOSTED
int main(int argc, char** argv) {
  if (argc > 1) {
    probe::run_leaks(argv[1][0]);
    return probe::failed ? 1 : 0;
  }
  test::on_each_backend([] {
    probe::calls = 0;
    probe::run_operations();
    std::printf("%s (%u calls) ", ringfence::backend::Auto::name(), probe::calls);
  });
  return probe::failed ? 1 : 0;
}
#else
int main() {
  for (const char kind : {'s', 't'}) {
    probe::run_leaks(kind);
    if (!std::exchange(probe::failed, false)) return 2;
  }
  probe::run_operations();
  probe::print({ringfence::backend::Auto::name()});
  return probe::failed ? 1 : 0;
}
#endif
