// The rows of the campaign over whole calls.
#pragma once

#include "rig.hpp"

namespace faults {

/// A scheme, as one image of the probe has it.
struct Subject {
  std::string level;  ///< plain, checked or hardened
  std::string name;
  std::string image;
  int set = 0;             ///< the number in the name of ML-KEM or ML-DSA
  bool all_calls = false;  ///< or else only key generation and the two operations
  bool main = false;       ///< whether it has the full counts
  std::string c_prefix{};  ///< of its functions, if they are the C library's

  bool is_c() const { return !c_prefix.empty(); }
  bool signs() const { return name.starts_with("ML-DSA"); }
};

struct CallRow {
  /// The last runs each fault with and without the emulator's shortcuts.
  enum Demand : std::uint8_t { must_hold, must_slip, may_slip, must_agree };

  Subject subject;
  std::string call;
  std::function<WholeCall(Rig&)> target;
  Plan plan{};
  Demand demand = must_hold;
  std::string attack{};  ///< the name of the known attack that the row makes, if any

  std::string name() const;
};

/// A control has the ordinary calls, and tells what share of random skips gets through.
inline const Plan control_plan{
    .edges = 0, .skips = 1000, .register_flips = 0, .memory_flips = 0, .waiting = 0};

using CallRows = std::vector<CallRow>;

CallRows all_call_rows();

// What that is made of. Each gives the plans of a main set.
CallRows key_rows(const Subject& subject);
CallRows kem_rows(const Subject& subject);
CallRows dsa_rows(const Subject& subject);
CallRows attack_rows(const std::vector<Subject>& subjects);
CallRows masked_rows();

}  // namespace faults
