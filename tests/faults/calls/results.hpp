// Running a row of the campaign over whole calls, and reporting all of them.
#pragma once

#include "faults/campaign.hpp"
#include "rows.hpp"

namespace faults {

struct CallResult {
  const CallRow* row;
  std::string level;
  Findings findings{};
  std::string error{};  ///< why the row could not run, or did not do as it must
};

/// Whether the options ask for this row, at their level.
bool is_chosen(const CallRow& row, const Options& options);
CallResult run_row(const CallRow& row, const Options& options);
/// Prints the tables and the slips, and says whether all is as it must be.
bool report(const std::vector<CallResult>& results, const Options& options);

}  // namespace faults
