// What a campaign found, as text.
#pragma once

#include "options.hpp"

namespace campaign {

/// Prints the table of outcomes, and the slips by function.
void report(const Findings& findings, Image& image, const Options& options);

}  // namespace campaign
