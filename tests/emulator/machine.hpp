// An STM32F405 in Unicorn, with all of its RAM: with less, stray pointers would crash where a real
// device goes on, and the fault campaign would look better than it is.
#pragma once

#include <unicorn/unicorn.h>

#include <array>
#include <functional>
#include <list>
#include <span>

#include "image.hpp"

namespace emulator {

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

  explicit Machine(const Image& image);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  u32 get(int number) const;
  void set(int number, u32 value);
  Registers registers() const;
  /// Also clears whatever state a crash left behind.
  void restore(const Registers& values);

  std::span<std::uint8_t> memory(u32 address, std::size_t size) {
    return std::span(ram).subspan(address - ram_start, size);
  }
  void patch(u32 address, std::span<const std::uint8_t> bytes);

  /// Runs from `pc` until the call returns, and says whether it did within so many basic blocks.
  bool run(u32 pc, std::uint64_t blocks);
  u32 pc() const;
  void stop() { uc_emu_stop(engine_); }
  /// From a hook at a function's first instruction, returns to its caller.
  void leave_function();

  /// Calls `hook` before each instruction from `first` to `last`. Add hooks before the first run.
  void on_code(u32 first, u32 last, std::function<void(u32)> hook);
  /// Calls `hook` for each word or less that is loaded or stored, with whether it is a store.
  void on_transfer(std::function<void(bool, u32)> hook);

  /// From a hook at the first instruction of a Keccak permutation, has the host compute it, and
  /// returns to the caller. The Cortex-M4's own keeps its words `interleaved`.
  void permute_on_host(bool interleaved);
  /// Computes Keccak on the host once a run is under way, since it is most
  /// of a scheme's instructions. The call in which a fault falls is still emulated.
  void shortcut_keccak(const Image& image);

  Buffer ram = Buffer(ram_size);
  std::uint64_t blocks_run = 0;

 private:
  Buffer flash_;
  uc_engine* engine_ = nullptr;
  uc_context* clean_ = nullptr;
  std::uint64_t block_limit_ = 0;
  std::list<std::function<void(u32)>> hooks_;
  std::function<void(bool, u32)> transfer_hook_;
};

}  // namespace emulator
