// Verdicts, secrets and the secure boot under simulated skips, in one build of the matrix.
#include <fmt/format.h>

#include "build.hpp"

namespace faults::matrix {
namespace {

/// Prints the rows in one piece, since builds run side by side. Says whether all is as it must be.
bool report(const Build& build) {
  std::string text;
  std::string problems;
  for (const auto& [name, control, findings] : build.rows) {
    text +=
        fmt::format("| {:13} | {:50} | {}\n", build.name, name, outcome_cells(findings.totals()));
    const std::string failed = fmt::format("FAILED: {}, {}: ", build.name, name);
    if (control && findings.slips.empty()) problems += failed + "the control did not slip\n";
    for (std::size_t i = 0; !control && i < findings.slips.size(); ++i) {
      problems += failed + findings.slips[i].text() + "\n";
    }
  }
  fmt::print("{}{}", text, problems);
  return problems.empty();
}

}  // namespace
}  // namespace faults::matrix

int main(int argc, char** argv) try {
  using namespace faults::matrix;
  if (argc != 5) throw std::runtime_error("usage: faults_matrix SHARE ONLY FOLDER BUILD");
  Build build{argv[3], argv[4], argv[2], std::strtod(argv[1], nullptr)};
  if (!(build.share > 0 && build.share <= 1)) {
    throw std::runtime_error("the share must be above 0 and at most 1");
  }
  attack_callers(build);
  attack_boot(build);
  attack_secrets(build);
  attack_wrapper(build);
  return report(build) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "faults_matrix: %s\n", error.what());
  return 2;
}
