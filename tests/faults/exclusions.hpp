// The faults that are outside the promise, decided by what the call was measured to access.
#pragma once

#include "whole_call.hpp"

namespace faults {

class Exclusions {
 public:
  Exclusions(const WholeCall& target, const Trace& trace);

  /// Whether no code in the library could see this fault.
  bool cover(const Fault& fault) const;
  /// Whether all that is `wrong` is the flipped byte of an output, after the last access to it.
  bool after_last_check(const Fault& fault, std::span<const u32> wrong) const;
  /// Whether it flips the stack pointer, or a return address in lr or on the stack.
  bool hits_way_back(const Fault& fault) const;

 private:
  bool in_source(u32 step) const;
  bool is_callers(u32 step) const;
  bool is_uncopied_argument(u32 value, u32 step) const;
  bool hits_argument(const Fault& fault) const;
  bool hits_answer_of_source(const Fault& fault) const;
  bool hits_unread_byte(const Fault& fault) const;

  const WholeCall& target_;
  const Trace& trace_;
  std::vector<u32> arguments_;
};

}  // namespace faults
