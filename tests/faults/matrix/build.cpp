#include "build.hpp"

#include <random>

namespace faults::matrix {
namespace {

constexpr unsigned kernel_sample = 32;  ///< one stretch of code in so many

bool is_in_kernel(const std::string& path, Focus focus) {
  const auto has = [&](const char* mark) { return path.find(mark) != path.npos; };
  constexpr std::array kernels{"m4::", "portable::", "Keccak", "Checksum::", "NTT::", "wipe_"};
  constexpr std::array sponges{"HashQueue::", "Sponge::"};
  return std::ranges::any_of(kernels, has) ||
         (focus == Focus::verdict && std::ranges::any_of(sponges, has));
}

}  // namespace

Findings Build::skip_through(Image& image, WholeCall target, Focus focus,
                             const std::function<void(Machine&)>& prepare) const {
  const bool control = focus == Focus::control;
  std::mt19937 random(1);
  target.aim = [&, aim = target.aim](const std::string& path) {
    if (aim && !aim(path)) return false;
    if (control) return std::ranges::count(path, '>') <= 4 && !is_in_kernel(path, focus);
    return is_main() || !is_in_kernel(path, focus) || random() % kernel_sample == 0;
  };
  const Plan plan{.edges = control ? 1 : share,
                  .skips = 0,
                  .register_flips = 0,
                  .memory_flips = 0,
                  .waiting = 0};
  return attack_whole_call(image, target, plan, prepare);
}

}  // namespace faults::matrix
