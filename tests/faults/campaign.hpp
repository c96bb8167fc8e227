// What the parts of the campaign share.
#pragma once

#include <fmt/format.h>

#include <ringfence/schemes/ml_dsa.hpp>
#include <ringfence/schemes/ml_kem.hpp>

#include "injector.hpp"

namespace faults {

namespace rf = ringfence;

inline constexpr auto status_ok = static_cast<u32>(rf::Status::ok);

inline constexpr std::array<std::string_view, 5> kinds{"edges", "skips", "registers", "memory",
                                                       "waiting"};

struct Options {
  std::string build;  ///< the folder of the images
  std::string level;  ///< their optimisation level, for the table
  double share = 1;   ///< of the skips, and of the flips in code that runs once, how many to try
  double flips = 1;   ///< the same for the flips in loops
  std::string only;   ///< run only the rows whose name contains this

  // For whole calls only.
  bool main_sets = false;   ///< leave out all but ML-KEM-768 and ML-DSA-44, and most controls
  bool first_slip = false;  ///< end each row at its first slip
  std::uint64_t seed = 1;
  std::size_t show = 10;  ///< how many slips of a row to list
  std::string replay;
  std::string row;     ///< if not empty, the whole name of the only row, without its level
  bool exact = false;  ///< emulate every instruction
  std::string kind;    ///< if not empty, the one of `kinds` to try
};

/// One row of the table.
struct Tally {
  std::string name;
  /// A control is unprotected, and must slip.
  bool control = false;
  /// Whether a spreading fault may slip by chance, as it may with one check point.
  bool chance_allowed = false;

  std::uint64_t detected = 0;
  std::uint64_t harmless = 0;
  std::uint64_t crashed = 0;
  std::uint64_t unseeable = 0;
  std::uint64_t by_chance = 0;
  std::uint64_t skips = 0;
  std::uint64_t skips_by_chance = 0;
  std::uint64_t repeatable = 0;
  std::vector<std::string> holes{};

  void show_progress() const;
};

using Table = std::vector<Tally>;

void attack_transforms(Table& table, const Options& options);
void attack_verdicts(Table& table, const Options& options);

/// A seeded choice of `share` of all faults.
inline bool sampled(const Fault& fault, double share) {
  std::uint64_t x =
      (fault.step * 512 + static_cast<std::uint64_t>(32 * (fault.reg + 1) + fault.bit));
  for (int round = 0; round < 3; ++round) x = (x ^ (x >> 29) ^ 1) * 0x9E37'79B9'7F4A'7C15;
  return static_cast<double>(x >> 11) * 0x1p-53 < share;
}

template <class T>
rf::Bytes bytes_of(const T& object) {
  return {reinterpret_cast<const std::uint8_t*>(&object), sizeof object};
}

}  // namespace faults
