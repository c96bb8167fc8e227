#include "build.hpp"

#include <random>

namespace faults::matrix {
namespace {

constexpr unsigned kernel_sample = 32;  ///< one stretch of code in so many

/// Whether a call path ends in code that only computes on, or clears, memory that it is given.
bool is_in_kernel(const std::string& path) {
  constexpr std::array marks{"m4::", "portable::", "Keccak", "Checksum::", "NTT::", "wipe_"};
  return std::ranges::any_of(marks, [&](const char* mark) { return path.find(mark) != path.npos; });
}

}  // namespace

Findings Build::skip_through(Image& image, WholeCall target, bool control,
                             const std::function<void(Machine&)>& prepare) const {
  std::mt19937 random(1);
  target.aim = [&, aim = target.aim](const std::string& path) {
    if (aim && !aim(path)) return false;
    if (control) return std::ranges::count(path, '>') <= 4 && !is_in_kernel(path);
    return is_main() || !is_in_kernel(path) || random() % kernel_sample == 0;
  };
  const Plan plan{.edges = control ? 1 : share,
                  .skips = 0,
                  .register_flips = 0,
                  .memory_flips = 0,
                  .waiting = 0};
  return attack_whole_call(image, target, plan, prepare);
}

}  // namespace faults::matrix
