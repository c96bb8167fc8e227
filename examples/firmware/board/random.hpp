// Random sources for firmware. Any object with `bool fill(std::span<std::uint8_t>)` will do.
#pragma once

#include <ringfence/symmetric/sha3.hpp>

#include "board.h"

/// The RNG peripheral of the STM32F405 and F407. The F401 has none. It needs the PLL's 48 MHz
/// output, which your clock set-up must provide: without that, `fill` fails.
class HardwareRandom {
 public:
  HardwareRandom() {
    at(rcc_ahb2enr) = at(rcc_ahb2enr) | 1U << 6;
    at(control) = at(control) | 1U << 2;
  }

  bool fill(std::span<std::uint8_t> out) {
    // Each word is held against the one before, so that a stuck generator is noticed.
    std::uint32_t previous = 0;
    if (!next(previous)) return false;
    for (std::size_t i = 0; i < out.size(); i += 4) {
      std::uint32_t word = 0;
      if (!next(word) || word == std::exchange(previous, word)) return false;
      std::memcpy(&out[i], &word, std::min<std::size_t>(4, out.size() - i));
    }
    return true;
  }

 private:
  static constexpr std::uintptr_t rcc_ahb2enr = 0x4002'3834;
  static constexpr std::uintptr_t control = 0x5006'0800;
  static constexpr std::uintptr_t status = 0x5006'0804;
  static constexpr std::uintptr_t data = 0x5006'0808;

  static volatile std::uint32_t& at(std::uintptr_t address) {
    return *reinterpret_cast<volatile std::uint32_t*>(address);
  }

  static bool next(std::uint32_t& word) {
    for (int wait = 0; wait < 10'000; ++wait) {
      const std::uint32_t flags = at(status);
      if ((flags & 6) != 0) return false;  // a clock or seed error
      if ((flags & 1) != 0) {
        word = at(data);
        return true;
      }
    }
    return false;
  }
};

/// For demonstrations only, and it says so.
class FixedSeed {
 public:
  FixedSeed() { board_print("This demo uses a fixed seed: its keys are not secret.\n"); }

  bool fill(std::span<std::uint8_t> out) {
    stream_.squeeze(out);
    return true;
  }

 private:
  ringfence::Shake128 stream_;
};
