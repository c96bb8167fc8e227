// usage: tracer IMAGE [LEAK]. Runs IMAGE.elf twice in Unicorn, on different secrets, and fails if
// an instruction could take another time in the second run. It prints what the first run printed.
//
// Whatever the first run declares public is copied into the second, so rejection sampling takes one
// path in both. Each instruction must then run as often, and with the same values in its telling
// registers. So a branch on a secret is found even if both runs take it the same way.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "emulator/machine.hpp"
#include "telling.hpp"

namespace {

using namespace emulator;
using probe::Telling;

/// What passes from the first run to the second.
struct Published {
  Buffer bytes;
  std::size_t replayed = 0;
};

class Run {
 public:
  Run(Image& image, Telling& telling, Published& published, u32 seed, u32 leak) : machine_(image) {
    const bool first = published.bytes.empty();
    const u32 main = image.address_of("main");
    const u32 declassify = image.address_of("probe_declassify");
    const u32 print = image.address_of("board_print");
    const u32 exit = image.address_of("board_exit");
    const u32 keccak = image.matching({"KeccakRounds<", "::permute("}).at(0).address;
    machine_.on_code(flash_start, return_address - 1, [&](u32 address) {
      observe(address, telling);
      if (address == declassify) {
        share(published, first);
      } else if (address == keccak) {
        // Keccak is most of the instructions, so only each subject's first few calls are traced.
        if (++permutations_ > 3) machine_.permute_on_host(false);
      } else if (address == print) {
        output += text_at(machine_.get(0), image);
        permutations_ = 0;
        machine_.leave_function();
      } else if (address == main) {
        word_at(image.address_of("probe_generator"), seed);
        word_at(image.address_of("probe_leak"), leak);
      } else if (address == exit) {
        succeeded = machine_.get(0) == 0;
        machine_.stop();
      }
    });
    machine_.set(stack_pointer, image.address_of("board_stack_top"));
    machine_.run(image.address_of("board_reset"), 2'000'000'000);
  }

  /// For each instruction, a digest of its telling values and of what came next, each time it ran.
  std::vector<std::uint64_t> digests = std::vector<std::uint64_t>(flash_size / 2);
  std::uint64_t instructions = 0;
  std::string output;
  bool succeeded = false;

 private:
  static void mix(std::uint64_t& digest, u32 value) {
    digest = (std::rotl(digest, 29) + value + 1) * 0x9E37'79B9'7F4A'7C15;
  }

  void observe(u32 address, Telling& telling) {
    if (telling.selects(address)) return;
    ++instructions;
    mix(digests[last_], address);
    last_ = (address - flash_start) / 2;
    for (unsigned left = telling.at(address); left != 0; left &= left - 1) {
      mix(digests[last_], machine_.get(std::countr_zero(left)));
    }
  }

  void share(Published& published, bool first) {
    const auto bytes = machine_.memory(machine_.get(0), machine_.get(1));
    if (first) {
      published.bytes.insert(published.bytes.end(), bytes.begin(), bytes.end());
    } else {
      for (auto& byte : bytes) byte = published.bytes.at(published.replayed++);
    }
  }

  const char* text_at(u32 address, const Image& image) {
    return reinterpret_cast<const char*>(address < ram_start
                                             ? &image.flash.at(address - flash_start)
                                             : machine_.memory(address, 1).data());
  }
  void word_at(u32 address, u32 value) {
    std::memcpy(machine_.memory(address, 4).data(), &value, 4);
  }

  Machine machine_;
  std::size_t last_ = 0;
  unsigned permutations_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: tracer IMAGE [LEAK]");
  Image image(argv[1]);
  Telling telling(image);
  Published published;
  const u32 leak = argc > 2 ? static_cast<u32>(argv[2][0]) : 0;
  const Run first(image, telling, published, 1, leak);
  fmt::print("{}", first.output);
  if (!first.succeeded) throw std::runtime_error("the image failed");
  const Run second(image, telling, published, 0x5EC2'E7ED, leak);
  if (second.output == first.output) throw std::runtime_error("both runs had the same secrets");
  int status = 0;
  for (u32 i = 0; i < first.digests.size(); ++i) {
    if (first.digests[i] == second.digests[i]) continue;
    fmt::print("depends on a secret: {}\n", image.describe(flash_start + 2 * i));
    status = 1;
  }
  fmt::print("{} instructions\n", first.instructions);
  return status;
} catch (const std::exception& error) {
  fmt::print(stderr, "tracer: {}\n", error.what());
  return 2;
}
