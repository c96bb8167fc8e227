// A Cortex-M in Unicorn, with all of an image's RAM: with less, stray pointers would crash where a
// real device goes on, and the fault campaign would look better than it is.
#pragma once

#include <unicorn/unicorn.h>

#include <array>
#include <functional>
#include <list>
#include <span>

#include "image.hpp"

namespace emulator {

/// The RAM of the STM32F405, for which the tests' own images are linked. Any image knows its own.
inline constexpr u32 ram_start = 0x2000'0000;
inline constexpr u32 ram_size = 128 << 10;
/// A call ends when it returns to this address.
inline constexpr u32 return_address = flash_start + flash_size - 16;

/// Numbers of registers.
inline constexpr int stack_pointer = 13;
inline constexpr int link_register = 14;

class Machine {
 public:
  /// r0 to r12, sp, lr, the flags, and the 32 registers of the FPU.
  using Registers = std::array<u32, 48>;

  /// The registers at the start of a call, whose stack grows down from `stack`.
  static Registers for_call(std::span<const u32> arguments, u32 stack = ram_start + ram_size);
  /// The same for any image, with its own stack and return address.
  static Registers for_call(const Image& image, std::span<const u32> arguments);

  explicit Machine(const Image& image) : Machine(image, image.core) {}
  Machine(const Image& image, Core core);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  u32 get(int number) const;
  void set(int number, u32 value);
  Registers registers() const;
  /// Also clears whatever state a crash left behind.
  void restore(const Registers& values);

  bool in_ram(u32 address, std::size_t size) const {
    return offset_in(ram_regions_, address, size).has_value();
  }
  /// Throws unless the bytes are `in_ram`.
  std::span<std::uint8_t> memory(u32 address, std::size_t size);
  /// Changes flash, or code in RAM.
  void patch(u32 address, std::span<const std::uint8_t> bytes);

  /// Runs from `pc` until the call returns, and says whether it did within so many basic blocks.
  bool run(u32 pc, std::uint64_t blocks);
  u32 pc() const;
  /// False after a jump to an even address, where the next instruction traps.
  bool is_thumb() const;
  void stop() { uc_emu_stop(engine_); }
  /// From a hook, goes on at `address`, whose lowest bit must be set for Thumb.
  void jump(u32 address);
  /// From a hook at a function's first instruction, returns to its caller.
  void leave_function() { jump(get(link_register)); }

  /// Calls `hook` before each instruction from `first` to `last`. Add hooks before the first run.
  void on_code(u32 first, u32 last, std::function<void(u32)> hook);
  /// Calls `hook` before each basic block, which is much faster. A machine has one such hook.
  void on_block(std::function<void(u32)> hook) { block_hook_ = std::move(hook); }
  /// Calls `hook` for each word or less that is loaded or stored. A machine has one such hook.
  void on_access(std::function<void(bool store, u32 address, u32 size, u32 value)> hook);
  /// The same, with only whether it is a store, and the value.
  void on_transfer(std::function<void(bool, u32)> hook);

  /// From a hook at the first instruction of a Keccak permutation, has the host compute it, and
  /// returns to the caller. The Cortex-M4's own keeps its words `interleaved`.
  void permute_on_host(bool interleaved);
  /// The image's permutations by address, each with whether it is `interleaved`.
  static std::map<u32, bool> permutations(const Image& image);
  /// Computes Keccak on the host once a run is under way, since it is most
  /// of a scheme's instructions. The call in which a fault falls is still emulated. Does nothing
  /// if the image has neither the Cortex-M4's permutation nor the portable one as a function.
  void shortcut_keccak(const Image& image);

  Buffer ram;  ///< all of the image's `ram_regions`
  /// The address that the last run reached for and could not have, if that is what ended it.
  std::optional<u32> bad_address;
  std::uint64_t blocks_run = 0;
  u32 last_block = 0;  ///< the address of the last of those

 private:
  Buffer flash_;
  Regions flash_regions_;
  Regions ram_regions_;
  u32 return_address_;
  uc_engine* engine_ = nullptr;
  uc_context* clean_ = nullptr;
  std::uint64_t block_limit_ = 0;
  std::list<std::function<void(u32)>> hooks_;
  std::function<void(bool, u32, u32, u32)> access_hook_;
  std::function<void(u32)> block_hook_;
};

}  // namespace emulator
