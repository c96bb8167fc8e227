// Making and reading test data. It needs no framework.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include <ringfence/core/bytes.hpp>
#include <ringfence/core/status.hpp>

namespace rf = ringfence;
using rf::Status;

namespace test {

using Buffer = std::vector<std::uint8_t>;

/// A seeded random source.
class Seeded {
 public:
  explicit Seeded(std::uint64_t seed = 1) : generator_(seed) {}

  std::uint64_t operator()() { return generator_(); }
  bool fill(rf::MutableBytes out) {
    for (auto& byte : out) byte = static_cast<std::uint8_t>(generator_());
    return true;
  }
  Buffer bytes(std::size_t count) {
    Buffer out(count);
    fill(out);
    return out;
  }
  template <class Poly>
  Poly poly() {
    Poly f;
    for (auto& coefficient : f) coefficient = generator_();
    return f;
  }

 private:
  std::mt19937_64 generator_;
};

/// Gives the bytes it was made with. Asked for more, it writes what is left and fails.
class Replay {
 public:
  explicit Replay(Buffer bytes) : bytes_(std::move(bytes)) {}

  bool fill(rf::MutableBytes out) {
    for (auto& byte : out) {
      if (used_ == bytes_.size()) return false;
      byte = bytes_[used_++];
    }
    return true;
  }

 private:
  Buffer bytes_;
  std::size_t used_ = 0;
};

template <class... Ranges>
Buffer join(const Ranges&... parts) {
  Buffer all((std::size(parts) + ... + 0));
  [[maybe_unused]] std::uint8_t* next = all.data();
  ((next = std::copy(std::begin(parts), std::end(parts), next)), ...);
  return all;
}

inline bool all_zero(const auto& range) {
  return std::ranges::all_of(range, [](auto x) { return x == 0; });
}

/// Field `index` of a little-endian stream of `bits`-bit fields, read or written bit by bit.
inline std::uint32_t field(rf::Bytes bytes, std::size_t bits, std::size_t index) {
  std::uint32_t value = 0;
  for (std::size_t i = 0, at = index * bits; i < bits; ++i, ++at) {
    value |= ((std::uint32_t{bytes[at / 8]} >> (at % 8)) & 1U) << i;
  }
  return value;
}
inline void set_field(rf::MutableBytes bytes, std::size_t bits, std::size_t index,
                      std::uint32_t value) {
  const std::uint32_t change = value ^ field(bytes, bits, index);
  for (std::size_t i = 0, at = index * bits; i < bits; ++i, ++at) {
    bytes[at / 8] ^= static_cast<std::uint8_t>(((change >> i) & 1U) << (at % 8));
  }
}

/// Calls `visit` with each number as a template argument.
template <auto... Values>
void for_each(auto visit) {
  (visit.template operator()<Values>(), ...);
}

}  // namespace test
